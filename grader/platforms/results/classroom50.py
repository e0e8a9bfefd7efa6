"""Classroom 50's result.json. Its scores are integers, so a test is a whole part, not a check."""

import math
import os
from datetime import UTC, datetime

from grader.model.errors import GraderError
from grader.model.report import Report
from grader.platforms.results import common

# The fields that its runner gives in the environment.
VARIABLES = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
    "review": "REVIEW_URL",
}


def write(report: Report, limit: int) -> bytes:
    if report.score is None:
        raise GraderError("the grader failed and classroom50 needs a score; grade this work again")
    given = {field: os.environ.get(variable, "") for field, variable in VARIABLES.items()}
    given["assignment"] = given["assignment"] or report.assignment
    given["review"] = given["review"] or given["commit"]
    tests = [
        {
            "test-name": common.name(f"{part.id}: {part.title}"),
            "passed": all(row.outcome == "passed" for row in common.part_rows(part, limit)),
            **_whole(part.score, part.max_score),
        }
        for part in report.parts
        if not part.pending
    ]
    return common.as_json(
        {
            "schema": "classroom50/result/v1",
            **given,
            "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            **_whole(report.score, common.marked_maximum(report)),
            "tests": tests,
        }
    )


def _whole(score: float, maximum: float) -> dict[str, int]:
    """The same share of a whole maximum. Halves round up, but never to full marks."""
    top = math.ceil(round(maximum, 6))
    share = round(score / maximum, 9) if top else 1.0
    nearest = math.floor(round(share * top, 4) + 0.5)
    return {"score": top if share >= 1 else max(0, min(nearest, top - 1)), "max-score": top}
