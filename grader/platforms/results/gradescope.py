"""Gradescope's results.json.

Hidden checks wait until grades are published, and nothing visible gives away their outcome:
otherwise each resubmission would be a free guess at them.
"""

from typing import Any

from grader.model.report import Report
from grader.platforms.results import common
from grader.reports import summary

# The top level's output is HTML unless it says otherwise.
PLAIN = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def write(report: Report, limit: int) -> bytes:
    public = [check for check in summary.checks(report) if not check.hidden]
    passed = sum(check.outcome == "passed" for check in public)
    tally = f"{passed} of {summary.count(len(public), 'public check')} passed."
    results: dict[str, Any] = {
        "output": common.paragraph(summary.verdict(report) or tally, *report.notes),
        **PLAIN,
        "stdout_visibility": "hidden",
        "extra_data": {"status": report.status, "sha256": report.submission.sha256},
    }
    if report.score is not None:  # With no score, Gradescope sees a failed run, not a zero.
        results |= {"score": report.score, "tests": _tests(report, limit)}
    return common.as_json(results)


def _tests(report: Report, limit: int) -> list[dict[str, Any]]:
    rows = common.rows(report, limit)
    tests = [
        {
            "name": row.name,
            "score": row.score,
            "max_score": row.max_score,
            "status": "passed" if row.outcome == "passed" else "failed",
            "output": row.text,
            "visibility": _visibility(row.hidden),
        }
        for row in rows
    ]
    extras = [
        (
            "About this score",
            common.paragraph(*summary.remarks(report), common.labelled(summary.comments(report))),
            _visibility(any(row.hidden for row in rows)),
        ),
        ("For staff", common.paragraph(*report.flags), "hidden"),
    ]
    return tests + [
        {"name": name, "score": 0, "max_score": 0, "output": text, "visibility": visibility}
        for name, text, visibility in extras
        if text
    ]


def _visibility(hidden: bool) -> str:
    return "after_published" if hidden else "visible"
