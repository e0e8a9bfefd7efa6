"""PrairieLearn's results.json."""

from typing import Any

from grader.model.report import Report
from grader.platforms.results import MAX_BYTES, common
from grader.reports import summary


def write(report: Report, limit: int) -> bytes:
    if report.score is None or (report.status == "unreadable" and not report.overridden):
        # Work that is not gradable gets no score and costs no attempt.
        reason = common.paragraph(summary.verdict(report), *report.notes)
        return common.as_json({"gradable": False, "format_errors": [reason]})
    maximum = common.marked_maximum(report)
    return common.as_json(
        {
            "gradable": True,
            "score": min(max(report.score / maximum, 0.0), 1.0) if maximum > 0 else 0.0,
            "message": common.overview(report),
            "tests": _tests(report, limit),
        }
    )


def _tests(report: Report, limit: int) -> list[dict[str, Any]]:
    room = MAX_BYTES // 2  # For figures; those that do not fit are left out.
    tests = []
    for row in common.rows(report, limit):
        images = []
        for url in map(summary.png_uri, row.figures):
            if len(url) <= room:
                room -= len(url)
                images.append({"label": "Your figure", "url": url})
        test = {"name": row.name, "points": row.score, "max_points": row.max_score}
        tests.append(test | {"message": row.text, "images": images})
    return tests
