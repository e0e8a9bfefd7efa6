"""marks.csv and its fellows: hand marks, overrides, extensions and comments."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from grader.model.assignment import Assignment
from grader.model.errors import UsageError
from grader.model.marks import Marks
from grader.model.storage import write_atomically
from grader.platforms import tables, times
from grader.platforms.people import Student, fold, without_zeros
from grader.platforms.tables import Row, Table, figure, inert

FILE = "marks.csv"
PATTERN = "[Mm]arks*.[Cc][Ss][Vv]"
TOTAL = "(total)"
TITLES = ("id", "name", "part", "max", "mark", "comment", "extension", "version")
_ENTRIES = ("mark", "comment", "extension")
_SYNONYMS = {"comment": ["feedback"], "extension": ["deadline", "due", "due date"]}


@dataclass
class Sheet:
    """Everything entered for one student. The whole work is the part ""."""

    marks: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    extensions: dict[str, datetime] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)  # What each mark was made on.
    places: dict[str, str] = field(default_factory=dict)  # Where each mark stands.

    def for_scoring(self, student: Student) -> Marks:
        return Marks(
            parts={part: mark for part, mark in self.marks.items() if part},
            total=self.marks.get(""),
            comments=self.comments,
            due=self.extensions.get(""),
            submitted=student.submitted,
            flagged_late=student.late,
        )


def read(folder: Path, assignment: Assignment, students: Sequence[Student]) -> dict[str, Sheet]:
    """Every marks*.csv in the folder, merged, by student id."""
    sheets: dict[str, Sheet] = defaultdict(Sheet)
    first: dict[tuple[str, str, str], str] = {}
    for path in sorted(folder.glob(PATTERN)):
        file = _File(_open(path), assignment, students)
        for row in filter(file.has_entry, file.table.rows):
            where = file.table.where(row)
            try:
                id, part, mark = file.entry(row)
                due = _extension(file.cell(row, "extension"), assignment)
            except ValueError as error:
                raise UsageError(f"{where}: {error}") from None
            sheet = sheets[id]
            entries: list[tuple[str, dict[str, Any], str, object]] = [
                ("mark", sheet.marks, part, mark),
                ("extension", sheet.extensions, "", due),
            ]
            for kind, known, key, value in entries:
                other = first.setdefault((id, kind, key), where) if value is not None else ""
                if other and known.setdefault(key, value) != value:
                    raise UsageError(f"{where}: the {kind} for {id} conflicts with {other}")
            if mark is not None and not sheet.versions.get(part):
                sheet.versions[part] = file.cell(row, "version")
                sheet.places[part] = f"{path.name}, row {row.number}"
            comment, earlier = file.cell(row, "comment"), sheet.comments.get(part, "")
            if comment not in earlier:
                sheet.comments[part] = f"{earlier}\n{comment}".strip()
    return dict(sheets)


def prefill(folder: Path, assignment: Assignment, class_: Sequence[tuple[Student, str]]) -> None:
    """Add the rows that marks.csv lacks, and bring the version of unmarked rows up to date."""
    path = folder / FILE
    table = _open(path) if path.exists() else tables.new(path, TITLES)
    before = table.encode() if path.exists() else b""
    file = _File(table, assignment, [student for student, _ in class_])
    versions = {student.id: version for student, version in class_}
    present, column = set(), table.column("version")
    for row in table.rows:
        try:
            id, part = file.student(row), file.part(row)
        except ValueError:
            continue
        present.add((id, part))
        if column is not None and not file.cell(row, "mark") and row[column] != versions[id]:
            table.set(row, column, versions[id])
    for part, maximum in _rows_for(assignment):
        for student, version in class_:
            if (student.id, part) not in present and (version or not part):
                cells = {"id": inert(student.id), "name": file.name(student), "version": version}
                cells |= {"part": part or TOTAL, "max": figure(maximum)}
                table.append([cells.get(title, "") for title in table.titles])
    try:
        content = table.encode()
    except UnicodeEncodeError:  # A new student's name does not fit the encoding that Excel chose.
        table.codec = "utf_8_sig"
        content = table.encode()
    if content != before:
        write_atomically(path, content)


def _rows_for(assignment: Assignment) -> Iterable[tuple[str, float]]:
    yield from ((id, part.max_score) for id, part in assignment.parts.items() if part.manual)
    yield "", assignment.max_score


def _open(path: Path) -> Table:
    table = tables.read(path, TITLES.__contains__, "the columns id, part and mark")
    for title in ("id", "part", "mark"):
        if table.titles.count(title) != 1:
            raise UsageError(f"{table.where(table.header)}: there must be one column named {title}")
    for title in set(table.titles) - set(TITLES):  # Entries must not be passed over in silence.
        for meant, synonyms in _SYNONYMS.items():
            if meant not in table.titles and get_close_matches(title, [meant, *synonyms], 1, 0.7):
                raise UsageError(
                    f"{table.where(table.header)}: the column {title!r} would not be read; "
                    f"rename it to {meant}"
                )
    return table


class _File:
    """The rows of one file. A ValueError says what is wrong with a row."""

    def __init__(self, table: Table, assignment: Assignment, students: Sequence[Student]) -> None:
        self.table, self._assignment = table, assignment
        self._columns = {title: table.column(title) for title in TITLES}
        self._students: dict[str, list[Student]] = defaultdict(list)
        self._former: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in students:
            # Until they hand in, a student may go by one of the roster's other ids.
            for key in set(map(without_zeros, student.aliases)):
                self._former[key, inert(student.name)].append(student)
            for key in {without_zeros(student.id), without_zeros(inert(student.id))}:
                self._students[key].append(student)
        self._keeps_zeros = any(re.match(r"0\d+$", self.cell(row, "id")) for row in table.rows)

    def cell(self, row: Row, title: str) -> str:
        return row[self._columns[title]]

    def name(self, student: Student) -> str:
        """It keeps 007 and 7 apart once a spreadsheet has made both of them 7."""
        alike = len(self._students[without_zeros(student.id)]) > 1
        return inert(f"{student.name} [{student.id}]".strip() if alike else student.name)

    def has_entry(self, row: Row) -> bool:
        entered = any(self.cell(row, title) for title in _ENTRIES)
        return entered and row.cells != self.table.header.cells

    def entry(self, row: Row) -> tuple[str, str, float | None]:
        if len(row.cells) > len(self.table.header.cells):
            raise ValueError("it has more cells than the header; put quotes round 7,5 or a comment")
        id, part, text = self.student(row), self.part(row), self.cell(row, "mark")
        if not text:
            return id, part, None
        if not self.cell(row, "part"):
            raise ValueError(f"the mark names no part; write {TOTAL} to set the final score")
        mark = self.table.number(row, self._columns["mark"])
        maximum = (self._assignment.parts[part] if part else self._assignment).max_score
        if mark is None:
            raise ValueError(f"the mark {text!r} is not a number")
        if mark < 0:
            raise ValueError(f"the mark {text} is below 0")
        if mark > maximum:
            raise ValueError(f"the mark {text} is above the maximum, {figure(maximum)}")
        return id, part, mark

    def student(self, row: Row) -> str:
        id = self.cell(row, "id")
        key = without_zeros(id)
        found = self._students.get(key) or self._former.get((key, self.cell(row, "name")), [])
        if len(found) > 1:
            found = [each for each in found if self.name(each) == self.cell(row, "name")] or found
        if len(found) > 1 and self._keeps_zeros:
            found = [each for each in found if fold(each.id) == fold(id)] or found
        if len(found) > 1:
            ids = " or ".join(each.id for each in found)
            raise ValueError(f"the id {id} could be {ids}; format the column as text and retype it")
        if not found:
            shortened = re.fullmatch(r"[\d.,]+E\+\d+", id)
            fix = "correct it, or pass the --roster that has it"
            fix = "format the column as text and retype it" if shortened else fix
            raise ValueError(f"no student of this batch has the id {id!r}; {fix}")
        return found[0].id

    def part(self, row: Row) -> str:
        text, parts = self.cell(row, "part"), self._assignment.parts
        known = {"": "", "total": "", TOTAL: ""} | {id.casefold(): id for id in parts}
        if text not in parts and text.casefold() not in known:
            raise ValueError(f"there is no part {text!r}; use one of {', '.join(parts)}, {TOTAL}")
        return text if text in parts else known[text.casefold()]


def _extension(text: str, assignment: Assignment) -> datetime | None:
    """A new due date, or a number of days to add to the rubric's."""
    if days := re.fullmatch(r"\+?(\d{1,3}(?:[.,]\d+)?) *(?:d|days?)?", text, re.I):
        if assignment.late.due is None:
            raise ValueError("an extension in days needs late.due in the rubric; or give a date")
        return assignment.late.due + timedelta(days=float(days[1].replace(",", ".")))
    try:
        return times.parse(text) if text else None
    except ValueError as error:
        raise ValueError(
            f"the extension {text!r} {error}; write it as 2031-03-05T23:59, or as a number of days"
        ) from None
