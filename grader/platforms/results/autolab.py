"""What an Autolab job prints: feedback, then a last line with a score for each part's id."""

import json
from textwrap import indent

from grader.model.report import Report
from grader.platforms.results import common
from grader.reports import summary


def write(report: Report, limit: int) -> bytes:
    lines = [common.overview(report), ""]
    for row in common.rows(report, limit):
        lines.append(f"[{summary.out_of(row.score, row.max_score)}] {row.name}")
        lines += [indent(row.text, "    ")] * bool(row.text)
    return "\n".join([*lines, json.dumps({"scores": _scores(report)}), ""]).encode()


def _scores(report: Report) -> dict[str, float]:
    """Autolab adds these up, so a late penalty or a total set by hand is spread over them."""
    if report.score is None:
        return {}
    parts = [part for part in report.parts if not part.pending]
    change = report.score - sum(part.score for part in parts)
    room = [part.score if change < 0 else max(part.max_score - part.score, 0) for part in parts]
    shares = room if any(room) else [1.0] * len(parts)
    return {
        part.id: round(part.score + change * share / sum(shares), 6)
        for part, share in zip(parts, shares, strict=True)
    }
