"""Everything that is known about one student's grade, hidden checks included."""

import textwrap
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from grader.batch.folder import Folder, Row
from grader.model.report import CheckReport, PartReport, Report
from grader.model.run import Result, Run
from grader.model.text import printable
from grader.platforms.people import find
from grader.reports import summary

_MAX_LINE = 30_000


def explain(folder: Folder, id: str) -> str:
    rows = folder.finished_record().rows
    student = find(id, [row.student for row in rows])
    row = next(row for row in rows if row.student is student)
    if not row.run:
        return printable(f"{student.label} handed in nothing.")
    report, run = folder.stored_report(student.id), folder.run(row.run)
    lines = [f"{report.title}: {student.label}", "For staff only: this shows hidden checks."]
    lines += _code(run)
    for part in report.parts:
        lines += _part(part, run)
    lines += _total(row, report)
    lines += _fields(
        ("Earlier", str(path)) for path in sorted(folder.history(student.id).glob("*"))
    )
    return "\n".join(printable(line, _MAX_LINE) for line in lines)


def _code(run: Run) -> Iterator[str]:
    for name, text in run.code.items():
        yield f"\n== The code that was graded: {name}"
        lines = enumerate(text.rstrip().split("\n"), 1)
        yield from (f"{number:5}  {line}".rstrip() for number, line in lines)


def _part(part: PartReport, run: Run) -> Iterator[str]:
    yield f"\n== {part.title}: {summary.part_score(part)} ({summary.standing(part)})"
    yield from _fields([("Answer", part.answer), ("Comment", part.comment)])
    for check in part.checks:
        yield from _check(check, run.results.get(check.id))


def _check(check: CheckReport, result: Result | None) -> Iterator[str]:
    outcome = summary.OUTCOMES[check.outcome] + " (hidden)" * check.hidden
    yield f"{check.id} {outcome}, {summary.out_of(check.score, check.max_score)}: {check.title}"
    if result:
        unveiled = replace(check, hidden=False, evidence=result.evidence, message=result.message)
        fields = {"Why": result.message, "Inputs": result.inputs, **dict(summary.details(unveiled))}
        if result.inputs:
            fields.pop("Called", None)  # The same call, shortened.
        yield from _fields([*fields.items(), ("Hint", result.hint)])


def _total(row: Row, report: Report) -> Iterator[str]:
    score = "none" if report.score is None else summary.out_of(report.score, report.max_score)
    yield f"\n== Score: {score}"
    student, where = row.student, report.environment
    yield from _fields(
        [
            *(("Remark", text) for text in [summary.verdict(report), *summary.remarks(report)]),
            *(("Note", note) for note in report.notes),
            *(("To review", flag) for flag in row.review),
            ("Comment", report.comment),
            ("Handed in", str(student.submitted or "") + " flagged late" * student.late),
            ("Attempts", str(student.attempts) if student.attempts > 1 else ""),
            ("SHA-256", report.submission.sha256),
            ("Graded by", f"grader {where.grader}, Python {where.python}, numpy {where.numpy}"),
        ]
    )


def _fields(fields: Iterable[tuple[str, str]]) -> Iterator[str]:
    for label, text in fields:
        if text.strip():
            yield f"    {label:<11}" + textwrap.indent(text.strip(), " " * 15).lstrip()
