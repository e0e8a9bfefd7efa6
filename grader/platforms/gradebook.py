"""One column of an LMS's own gradebook export, to be filled in place."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.model.errors import UsageError
from grader.platforms import tables
from grader.platforms.people import ID_TITLE, Person, Platform, is_heading, is_worksheet, people
from grader.platforms.tables import Row, Table, number, plain

# What Canvas, Blackboard and Brightspace add to an assignment's title.
_SUFFIX = re.compile(r" \(\d+\)$| ?\[[^\[\]]*\] ?\|\w+$| ?\|\d+$| points grade( <.*>)?$| <.*>$")
_MAXIMUM = re.compile(r"maxpoints: ?([\d.,]+)|\[[^\[\]]*?(\d[\d.,]*)[^\[\]]*\] ?(?:\|\w+)?$")
_NO_GRADE = ("", "-", "needs grading", "in progress")
_NOT_GRADES = ("student", "name", "full name", "first name", "last name", "section", "status")


@dataclass
class Column:
    table: Table
    index: int
    people: list[Person]

    @property
    def title(self) -> str:
        return self.table.header[self.index]

    @cached_property
    def maximum(self) -> float | None:
        """The points possible, wherever this LMS states them."""
        table = self.table
        if stated := _MAXIMUM.search(plain(self.title)):
            # Blackboard prints no zeros at the end of decimals, so 1,000 is a thousand.
            return number(stated[1] or re.sub(r"[.,](?=\d\d0$)", "", stated[2]))
        beside = table.column("maximum grade")
        if beside is None and is_worksheet(table):
            beside = self.index + 1
        if self.people and beside is not None:
            return self._stated(self.people[0].row, beside)
        # Canvas's Points Possible is the labelled row above the first student.
        first = self.people[0].row.number if self.people else 0
        labelled = [row for row in table.rows if row.number < first and row[0]]
        return self._stated(labelled[-1], self.index) if labelled else None

    def _stated(self, row: Row, column: int) -> float | None:
        maximum = self.table.number(row, column)
        if maximum is None and row[column]:
            raise UsageError(
                f"{self.table.where(row)}: the maximum of {self.title} is {row[column]!r}, "
                "not a number; name an assignment that is graded in points"
            )
        return maximum

    def differs(self, row: Row, grade: float) -> bool:
        """The cell holds another grade, or a word such as EX."""
        if plain(row[self.index]) in _NO_GRADE:
            return False
        existing = number(row[self.index])
        return existing is None or abs(existing - grade) > 0.00501

    def fill(self, row: Row, grade: float) -> None:
        if number(row[self.index]) != round(grade, 2):
            self.table.set(row, self.index, f"{grade:.2f}".replace(".", self._decimal_mark))

    def is_locked(self, row: Row) -> bool:
        """Moodle passes over such a row without a word."""
        return plain(row[self.table.column("grade can be changed")]) == "no"

    @cached_property
    def _decimal_mark(self) -> str:
        cells = (cell for row in self.table.rows for cell in row.cells)
        marks = (match[1] for cell in cells if (match := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        return next(marks, ".")


def open_column(path: Path, title: str, platform: Platform) -> Column:
    table = tables.read(path, is_heading, "an id column; use the LMS's own export")
    titles = {
        index: own
        for index, own in enumerate(table.titles)
        if own and own not in _NOT_GRADES and not ID_TITLE.fullmatch(own)
    }
    found = [index for index, own in titles.items() if own == plain(title)] or [
        index
        for index, own in titles.items()
        if plain(title) in (_SUFFIX.sub("", own), own.partition(" <")[0])
    ]
    if len(found) != 1:
        problem = "several columns" if found else "no grade column"
        choices = "; ".join(table.header[index] for index in found or titles) or "none"
        raise UsageError(f"{path} has {problem} named {title!r}; the choices are: {choices}")
    for row in table.rows:
        if any(row.cells[len(table.titles) :]):
            raise UsageError(f"{table.where(row)} has more cells than the header; export it again")
    return Column(table, found[0], people(table, platform))
