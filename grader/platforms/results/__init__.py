"""A score report as another system's results file. Each format is a module with `write`."""

from importlib import import_module
from typing import TYPE_CHECKING

from grader.model.errors import UsageError

if TYPE_CHECKING:
    from grader.model.report import Report

FORMATS = ("gradescope", "prairielearn", "autolab", "classroom50", "junit", "markdown")
MAX_BYTES = 1_000_000  # PrairieLearn and GitHub's job summary drop anything much larger.
TEXT_LIMITS = (8000, 2000, 500, 100, 0)  # Characters for each check, tried until the file fits.


def convert(report: "Report", format: str) -> bytes:
    """The file's content. GraderError if it could only show a grader's fault as a score."""
    if format not in FORMATS:
        raise UsageError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    for limit in TEXT_LIMITS:
        content: bytes = import_module(f"{__name__}.{format}").write(report, limit)
        if len(content) < MAX_BYTES:
            return content
    raise UsageError(f"this report does not fit in {MAX_BYTES:,} bytes; it has too many checks")
