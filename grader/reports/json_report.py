"""The score report as JSON."""

from pathlib import Path
from typing import Any

import msgspec

from grader.model import text
from grader.model.errors import UsageError
from grader.model.report import Report

SCHEMA_FILE = Path(__file__).with_name("report.schema.json")


def encode(report: Report) -> bytes:
    return msgspec.json.format(msgspec.json.encode(report), indent=2) + b"\n"


def decode(data: bytes) -> Report:
    """The report in `data`. A shell's `>` may have saved it as UTF-16."""
    try:
        report = msgspec.json.decode(text.decode(data)[0], type=Report)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise UsageError(f"not a score report that this grader can read: {error}") from None
    if (report.score is None) != (report.status == "grader_error"):
        raise UsageError("not a score report: score is null after a grader_error, and only then")
    if min(report.score or 0, report.pending_score, report.max_score) < 0:
        raise UsageError("not a score report: a score is negative")
    return report


def schema() -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **msgspec.json.schema(Report)}
