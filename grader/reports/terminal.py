"""The report in a terminal. All text goes through `_text`, so none of it is markup."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from grader.model.report import CheckReport, PartReport, Report
from grader.reports import summary

SHOWN_IN_FULL = 3  # In a self-check, later failures get one line each.
MAX_BRIEFS = 8
MAX_LINES = 12  # Of what a check printed.
MAX_IDS = 6


def render(report: Report, *, first_fix: bool = False) -> RenderableType:
    """With `first_fix`, as in a self-check, the first thing to fix comes before all else."""
    blocks = [block for block in _blocks(report, first_fix) if block is not None]
    return Group(*[item for block in blocks for item in (Text(), block)][1:])


def _blocks(report: Report, first_fix: bool) -> Iterator[RenderableType | None]:
    yield _text(summary.heading(report), "bold")
    if report.status != "graded":
        yield _text(summary.verdict(report), "bold red")
    else:
        yield from _results(report, first_fix)
    yield _rows([("Note", note) for note in report.notes])
    yield _rows(summary.comments(report))
    if not first_fix:
        yield _rows([("For staff", flag) for flag in report.flags])
    if report.score is not None:
        total = _text(f"Score: {summary.out_of(report.score, report.max_score)}", "bold")
        yield Group(total, *map(_text, summary.remarks(report)))


def _results(report: Report, first_fix: bool) -> Iterator[RenderableType | None]:
    checks = summary.checks(report)
    failures = summary.failures(checks)
    if first_fix and failures:
        yield Group(_text("Fix this first", "bold reverse"), _failure(failures.pop(0)))
    yield _scores(report.parts)
    cut = SHOWN_IN_FULL - 1 if first_fix else len(failures)
    yield from map(_failure, failures[:cut])
    briefs = [_in_brief(failure) for failure in failures[cut:]]
    if len(briefs) > MAX_BRIEFS:
        briefs[MAX_BRIEFS - 1 :] = [("", f"and {len(briefs) - MAX_BRIEFS + 1} more problems")]
    if later := _rows(briefs):
        yield Group(_text("Then", "bold"), later)
    if blocked := summary.blocked(checks):
        amount = f"{summary.count(len(blocked), 'check')}, {_worth(blocked)}"
        yield _text(f"Not run until an earlier check passes ({amount}): {_ids(blocked)}", "yellow")


def _scores(parts: list[PartReport]) -> Table:
    score_column = Column(justify="right", no_wrap=True)
    table = Table.grid(Column(no_wrap=True), Column(), score_column, Column(), padding=(0, 2))
    for part in parts:
        colour = "green" if part.score >= part.max_score else "yellow" if part.score else "red"
        table.add_row(
            _text(part.id, "dim"),
            _text(part.title),
            _text(summary.part_score(part), "" if part.pending else colour),
            _text(summary.standing(part), "dim"),
        )
    return table


def _failure(failure: summary.Failure) -> RenderableType:
    check = failure.check
    outcome = summary.OUTCOMES[check.outcome]
    aside = ", ".join(["hidden"] * check.hidden + [_worth([check])])
    heading = Text(" ").join(
        [_text(f"{check.id} {outcome}", "bold red"), _text(f"({aside})", "dim")]
    )
    rows = summary.details(check) + [("Hint", check.hint)] * bool(check.hint)
    if failure.alike:
        rows.append(("Same in", f"{_ids(failure.alike)} ({_worth(failure.alike)})"))
    body = [_text(check.title, "italic"), check.message and _text(check.message), _rows(rows)]
    return Group(heading, Padding(Group(*filter(None, body)), (0, 0, 0, 2), expand=False))


def _in_brief(failure: summary.Failure) -> tuple[str, str]:
    more = f" (and {summary.count(len(failure.alike), 'more check')})" * bool(failure.alike)
    check = failure.check
    return check.id, (check.message or check.title).partition("\n")[0] + more


def _rows(rows: list[tuple[str, str]]) -> Table | None:
    table = Table.grid(Column(style="cyan", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for label, value in rows:
        lines = value.split("\n")
        if len(lines) > MAX_LINES and label == "Printed":
            lines[MAX_LINES // 2 : -MAX_LINES // 2] = ["..."]
        table.add_row(_text(label), _text("\n".join(lines), "green" if label == "Hint" else ""))
    return table if rows else None


def _ids(checks: list[CheckReport]) -> str:
    more = f" and {len(checks) - MAX_IDS} more" * (len(checks) > MAX_IDS)
    return ", ".join(check.id for check in checks[:MAX_IDS]) + more


def _worth(checks: list[CheckReport]) -> str:
    return summary.count(summary.lost(checks), "point")


def _text(text: str, style: str = "") -> Text:
    return Text(summary.as_text(text), style)
