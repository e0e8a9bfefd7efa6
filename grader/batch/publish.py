"""From stored runs and hand marks to each student's report and page. Nothing here runs code."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.batch import marks, overview
from grader.batch.folder import Entry, Folder, Record, Row, stamp
from grader.model.report import Report
from grader.model.storage import write_atomically
from grader.platforms.people import Student
from grader.platforms.tables import figure
from grader.reports import json_report, summary
from grader.scoring import score

MAX_PLOTS = 4


class Change(NamedTuple):
    row: Row
    earlier: float | None


def rescore(folder: Folder) -> tuple[Record, list[Change]]:
    """Bring a finished batch up to date with its marks files."""
    before = folder.finished_record()
    record = replace(before, rows=[])
    publisher = Publisher(folder, record, [row.student for row in before.rows], before)
    publisher.begin(row.student.id for row in before.rows if row.run)
    record.rows = [publisher.row(row) for row in before.rows]
    return record, publisher.finish()


class Publisher:
    """Reading the marks comes first, so a wrong row stops a batch before it changes anything."""

    def __init__(
        self, folder: Folder, record: Record, students: Sequence[Student], before: Record | None
    ) -> None:
        self._folder, self._record, self._earlier = folder, record, before
        self._sheets = marks.read(folder.path, record.assignment, students)
        self._before = {row.student.id: row for row in before.rows} if before else {}
        self._trusted = bool(before and before.finished)
        if before and before.finished:
            overview.require_unedited(folder, before)
        self._rules = stamp(record.assignment, __version__)

    def row(self, entry: Entry, just_run: bool = False) -> Row:
        """Write the student's files, unless they are up to date."""
        id = entry.student.id
        sheet, before = self._sheets.get(id, marks.Sheet()), self._before.get(id)
        row = Row(student=entry.student, sha256=entry.sha256, run=entry.run)
        row.stamp = stamp(self._rules, row, sheet)
        files = [self._folder.report(id), self._folder.feedback(id)] if entry.run else []
        current = self._trusted and not just_run and all(path.exists() for path in files)
        if before and current and before.stamp == row.stamp:
            return before
        row.review = list(entry.student.flags)
        _date_marks(row, sheet, before)
        if not entry.run:
            row.score, row.overridden = sheet.marks.get(""), "" in sheet.marks
            if sheet.marks and not row.overridden:
                row.review.append(f"Has marks but handed in nothing; only {marks.TOTAL} counts.")
            return row
        run = self._folder.run(entry.run)
        report = score(run, self._record.assignment, id, sheet.for_scoring(entry.student))
        titles = {check.id: check.title for check in summary.checks(report)}
        self._record.titles = self._record.titles | titles
        self._write(entry, report)
        _summarise(row, report)
        if run.retry and run.status == "graded":
            row.review.append(
                "It was killed or ran out of wall-clock time, also when run alone. If the machine "
                f"was to blame, delete {self._folder.link(self._folder.run_file(entry.run))} "
                "and run the batch again."
            )
        return row

    def begin(self, submitters: Iterable[str]) -> None:
        """Mark the folder unfinished, and retire the reports of those who have no work any more."""
        folder = self._folder
        folder.save(replace(self._record, finished=False, rows=list(self._before.values())))
        if not self._trusted:
            folder.sweep()
        for path in set(folder.path.glob("reports/*.json")) - set(map(folder.report, submitters)):
            with suppress(msgspec.DecodeError):
                id = msgspec.json.decode(path.read_bytes(), type=Report).submission.id
                if path == folder.report(id):
                    self._keep(id, None)
                    folder.feedback(id).unlink(missing_ok=True)
                    path.unlink()

    def finish(self) -> list[Change]:
        """Write the files about the whole class. Returns the scores that changed."""
        folder, record = self._folder, self._record
        record.rows.sort(key=lambda row: row.student.id)
        record.finished = True
        if record != self._earlier or not all(map(Path.exists, overview.pages(folder, record))):
            overview.write(folder, record)
        marks.prefill(folder.path, record.assignment, [(r.student, r.version) for r in record.rows])
        folder.save(record)
        pairs = ((self._before.get(row.student.id), row) for row in record.rows)
        changes = [Change(new, old.score) for old, new in pairs if old and old.score != new.score]
        present = {row.student.id for row in record.rows}
        gone = (old for id, old in self._before.items() if id not in present)
        return changes + [
            Change(Row(student=old.student), old.score) for old in gone if old.score is not None
        ]

    def _write(self, entry: Entry, report: Report) -> None:
        from grader.reports import html  # An unchanged rerun draws nothing.

        id = entry.student.id
        self._keep(id, report)
        write_atomically(self._folder.report(id), json_report.encode(report))
        write_atomically(self._folder.feedback(id), html.page(report).encode())
        if any(part.manual for part in report.parts):
            evidence = map(summary.evidence, summary.checks(report))
            plots = dict.fromkeys(plot for seen in evidence for plot in seen.figures)
            for number, plot in enumerate(list(plots)[:MAX_PLOTS], 1):
                write_atomically(self._folder.plots(entry) / f"{number}.png", plot)

    def _keep(self, id: str, new: Report | None) -> None:
        """Copy the present report to the history if the new one gives another grade."""
        try:
            old = self._folder.stored_report(id)
        except (FileNotFoundError, msgspec.DecodeError):
            return
        if new is None or _grade(old) != _grade(new):
            content, history = self._folder.report(id).read_bytes(), self._folder.history(id)
            count = len(list(history.glob("*.json")))
            last = history / f"{count}.json"
            if not (last.exists() and last.read_bytes() == content):  # As after a kill.
                write_atomically(history / f"{count + 1}.json", content)


def _grade(report: Report) -> object:
    return report.submission, report.status, report.score, [part.score for part in report.parts]


def _summarise(row: Row, report: Report) -> None:
    row.status, row.score, row.raw_score = report.status, report.score, report.raw_score
    row.late_penalty, row.pending_score = report.late_penalty, report.pending_score
    row.overridden = report.overridden
    row.parts = {part.id: part.score for part in report.parts if not part.pending}
    failed = [check for check in summary.checks(report) if check.outcome != "passed"]
    row.failed = [check.id for check in failed]
    row.mistakes = sorted({check.mistake for check in failed if check.mistake})
    if report.status != "graded" and not report.overridden:
        row.review.append(" ".join(report.notes[:2]) or summary.verdict(report))
    if report.status == "unreadable" and row.student.attempts > 1 and not report.overridden:
        row.review.append("There are other attempts; to grade one of them, use --replace.")
    if report.status == "graded" and failed and not report.raw_score and not report.overridden:
        row.review.append("It earned nothing: is it the template, or another assignment's work?")
    row.review += report.flags


def _date_marks(row: Row, sheet: marks.Sheet, before: Row | None) -> None:
    """A mark whose row names no version was made on the work that was there when it appeared."""
    seen = before or row
    for part, mark in sheet.marks.items():
        key = f"{part}={figure(mark)}"
        made_on = sheet.versions.get(part) or seen.marked_on.get(key, seen.version)
        row.marked_on[key] = made_on
        if row.run and made_on.casefold() != row.version:
            row.stale = True
            row.review.append(
                f"The mark in {sheet.places[part]} was made on an older submission. "
                f"Check it, then set its version to {row.version}."
            )
