"""What the formats share: a report as a flat list of tests, in plain text."""

from textwrap import indent
from typing import NamedTuple

import msgspec

from grader.model.report import CheckReport, PartReport, Report
from grader.reports import summary

MAX_NAME = 200
MAX_OVERVIEW = 20_000


class Row(NamedTuple):
    id: str
    name: str
    outcome: str
    score: float
    max_score: float
    hidden: bool
    text: str
    figures: list[bytes]


def rows(report: Report, limit: int) -> list[Row]:
    return [row for part in report.parts for row in part_rows(part, limit)]


def part_rows(part: PartReport, limit: int) -> list[Row]:
    """Rows that add up to the part's score. A mark still to come has none, rather than a zero."""
    if part.pending:
        return []
    if not (part.manual or part.overridden):
        return [check_row(check, limit) for check in part.checks]
    outcome = "passed" if part.score >= part.max_score else "failed"
    hidden = any(check.hidden for check in part.checks)
    title = name(f"{part.id}: {part.title}")
    return [Row(part.id, title, outcome, part.score, part.max_score, hidden, "Marked by hand.", [])]


def marked_maximum(report: Report) -> float:
    """What the score is out of. Platforms do their own hand marking, so pending parts stay out."""
    return report.max_score if report.overridden else report.max_score - report.pending_score


def headline(report: Report) -> str:
    if report.score is None:
        return summary.verdict(report)
    return f"Score: {summary.out_of(report.score, report.max_score)}. {summary.verdict(report)}"


def overview(report: Report) -> str:
    """Everything for the student that belongs to no one check."""
    comments = labelled(summary.comments(report))
    return paragraph(headline(report), *summary.remarks(report), *report.notes, comments)


def paragraph(*lines: str) -> str:
    return summary.as_text("\n".join(line.rstrip() for line in lines if line), MAX_OVERVIEW)


def labelled(pairs: list[tuple[str, str]]) -> str:
    return "\n".join(f"{label}: {indent(text, '    ').lstrip()}" for label, text in pairs)


def name(text: str) -> str:
    return summary.as_text(" ".join(text.split()), MAX_NAME)


def as_json(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"


def check_row(check: CheckReport, limit: int) -> Row:
    text = ""
    if check.outcome != "passed":
        # The hint comes before the evidence, so that a cut takes the evidence first.
        pairs = [("Hint", check.hint)] * bool(check.hint) + summary.details(check)
        message = check.message or f"{summary.OUTCOMES[check.outcome].capitalize()}."
        text = summary.as_text(f"{message}\n{labelled(pairs)}".strip(), limit)
    title, figures = name(f"{check.id}: {check.title}"), summary.evidence(check).figures
    return Row(
        check.id, title, check.outcome, check.score, check.max_score, check.hidden, text, figures
    )
