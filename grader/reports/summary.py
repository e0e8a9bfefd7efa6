"""What every view of a report says, so that they all say the same."""

from base64 import b64encode
from typing import NamedTuple

from grader.model.report import CheckReport, PartReport, Report
from grader.model.run import Evidence
from grader.model.text import printable

OUTCOMES = {
    "passed": "passed",
    "failed": "failed",
    "timeout": "ran out of time",
    "crashed": "crashed",
    "blocked": "not run",
}


class Failure(NamedTuple):
    """A check that failed, and the later ones that failed in just the same way."""

    check: CheckReport
    alike: list[CheckReport]


def as_text(text: str, limit: int = 2000) -> str:
    """Printable text. A Windows line ending, as in a spreadsheet's cell, is a line break."""
    return printable(text.replace("\r\n", "\n"), limit)


def png_uri(picture: bytes) -> str:
    return "data:image/png;base64," + b64encode(picture).decode()


def points(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def out_of(score: float, maximum: float) -> str:
    return f"{points(score)} / {points(maximum)}"


def part_score(part: PartReport) -> str:
    return f"{'?' if part.pending else points(part.score)} / {points(part.max_score)}"


def count(number: float, noun: str) -> str:
    shown = points(number)
    return f"{shown} {noun}" + "s" * (shown != "1")


def checks(report: Report) -> list[CheckReport]:
    return [check for part in report.parts for check in part.checks]


def lost(group: list[CheckReport]) -> float:
    return sum(check.max_score - check.score for check in group)


def blocked(group: list[CheckReport]) -> list[CheckReport]:
    return [check for check in group if check.outcome == "blocked"]


def failures(group: list[CheckReport]) -> list[Failure]:
    """The checks that ran and did not pass, in order, with one entry for each cause."""
    found: dict[tuple[str, ...], Failure] = {}
    for check in group:
        if check.outcome in ("passed", "blocked"):
            continue
        seen = evidence(check)
        cause = (check.outcome, check.message or check.id, check.hint, seen.error, seen.place)
        if cause in found:
            found[cause].alike.append(check)
        else:
            found[cause] = Failure(check, [])
    return list(found.values())


def evidence(check: CheckReport) -> Evidence:
    """What may be shown. A hidden check has nothing, whatever the report holds."""
    return Evidence() if check.hidden or check.evidence is None else check.evidence


def details(check: CheckReport) -> list[tuple[str, str]]:
    """A check's evidence as labelled text."""
    seen = evidence(check)
    rows = [
        ("Called", seen.call),
        ("Expected", seen.expected),
        ("Got", seen.actual),
        ("Error", "" if seen.error in check.message else seen.error),
        ("Your code", f"{seen.place}\n{seen.source_line.strip()}"),
        ("Printed", seen.output),
    ]
    return [(label, value.strip("\n")) for label, value in rows if value.strip()]


def heading(report: Report) -> str:
    return f"{report.title or report.assignment}: {report.submission.id}"


def standing(part: PartReport) -> str:
    """A few words on how a part came by its score."""
    if part.pending:
        return "still to be marked by hand"
    if part.manual:
        return "marked by hand"
    passed = sum(check.outcome == "passed" for check in part.checks)
    tally = f"{passed} of {count(len(part.checks), 'check')} passed"
    return f"{tally}; score set by hand" if part.overridden else tally


def verdict(report: Report) -> str:
    """Why there is no ordinary score, or nothing if there is one."""
    return {
        "graded": "",
        "unreadable": "Nothing that could be graded was found in this submission.",
        "grader_error": "The grader failed, so there is no score. This is not a zero.",
    }[report.status]


def comments(report: Report) -> list[tuple[str, str]]:
    """The marker's comments, labelled."""
    rows = [(f"Comment on {part.id}", part.comment) for part in report.parts]
    return [(label, text) for label, text in [*rows, ("Comment", report.comment)] if text]


def remarks(report: Report) -> list[str]:
    """What the score alone does not say."""
    if report.score is None:
        return []
    lines = []
    if report.late_penalty and report.raw_score is not None:
        penalty = count(report.late_penalty, "point")
        lines.append(f"Raw score {points(report.raw_score)}, late penalty {penalty}.")
    if report.overridden:
        lines.append("The final score was set by hand.")
    if report.pending_score:
        lines.append(f"Still to be marked by hand: {count(report.pending_score, 'point')}.")
    if report.withheld_score:
        more = count(report.withheld_score, "more point")
        lines.append(f"Not checked here: {more}, for hidden checks or hand-marked parts.")
    return lines
