"""Who is who: the students of a download, the people of a roster or gradebook, and their join."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from grader.model.errors import UsageError
from grader.platforms.tables import Row, Table

Platform = Literal["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]

ID_TITLE = re.compile(
    r"((student|user|login|sis|sis user|sis login|canvas( user)?|lms|net|integration|org ?defined)"
    r" ?)?id|sid|identif\w+|(student|id) ?(number|no\.?)|user ?name|login|e-?mail( address)?"
)
_NAME_TITLES = ("name", "full name", "student", "student name")
_GROUP_TITLES = ("group", "group name", "team", "gruppe", "groupe", "grupo", "gruppo", "groep")
_BLACKBOARD_TITLE = re.compile(r".*\] ?\|\d+")
# Their downloads number people in a way that no other table shares, so a number can be met by luck.
_OWN_NUMBERS = ("moodle", "brightspace")


class Student(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str = ""
    aliases: list[str] = []  # Other ids, by which a gradebook may know them.
    team: str = ""  # Shared by those who handed in together.
    attempts: int = 1
    submitted: datetime | None = None
    late: bool = False
    return_as: str = ""  # Their feedback's name in the zip that the LMS takes back.
    flags: list[str] = []

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}".strip()


@dataclass(eq=False)
class Person:
    row: Row
    ids: dict[int, str]  # By column.
    name: str
    group: str

    def is_in(self, team: Student) -> bool:
        """The work was handed in under the name of this person's group."""
        return bool(self.group) and _letters(self.group) == _letters(team.name or team.id)


def is_heading(title: str) -> bool:
    """Only the header of a roster or a gradebook has this cell."""
    return bool(ID_TITLE.fullmatch(title) or _BLACKBOARD_TITLE.fullmatch(title))


def people(table: Table, platform: Platform) -> list[Person]:
    columns, group = _columns(table, platform), table.column(*_GROUP_TITLES)
    # Brightspace writes #00412, and Moodle "Participant 7731" in the instructor's language.
    numbered = platform == "moodle" or table.titles[0].startswith("identif")
    found = []
    for row in table.rows:
        ids = {column: row[column].removeprefix("#") for column in columns.ids if row[column]}
        if numbered and 0 in ids:
            ids[0] = re.sub(r"^\D+(?=\d+$)" if platform == "moodle" else r"^\D+ ", "", ids[0])
        if ids and row.cells != table.header.cells:
            name = row[columns.full] or f"{row[columns.first]} {row[columns.last]}".strip()
            found.append(Person(row, ids, name, row[group]))
    return found


class _Columns(NamedTuple):
    ids: list[int]
    full: int | None
    first: int | None
    last: int | None


def _columns(table: Table, platform: Platform) -> _Columns:
    """Where ids and names are. In another language, the LMS's order tells what titles do not."""
    ids = [index for index, title in enumerate(table.titles) if ID_TITLE.fullmatch(title)]
    full = table.column(*_NAME_TITLES)
    first = table.column("first name", "firstname", "given name")
    last = table.column("last name", "lastname", "surname", "family name")
    grades = [n for n, title in enumerate(table.titles) if _BLACKBOARD_TITLE.fullmatch(title)]
    if "username" not in table.titles and min(grades, default=0) > 2:
        return _Columns(sorted({2, *ids}), full, first=1, last=0)
    if platform == "moodle" and {full, first, last} == {None} and is_worksheet(table):
        # Blind marking leaves out the names, and then the second column is the status.
        varied = len({row[1] for row in table.rows}) > len(table.rows) / 2
        full = 1 if varied and 1 not in ids and table.titles[0] != "identifier" else None
    return _Columns(ids, full, first, last)


def is_worksheet(table: Table) -> bool:
    """Moodle's worksheet starts each row with "Participant 7731", in the instructor's language."""
    numbered = (re.fullmatch(r"[^\d#]+\d+", row[0]) for row in table.rows)
    return bool(re.fullmatch(r"id|identif\w+", table.titles[0])) and all(numbered)


def no_match(path: Path, students: Sequence[Student], platform: Platform) -> UsageError:
    """Why nobody in this table could be joined, and what to do."""
    fix = "give grader batch a --roster that has them in a column named id, beside the other ids"
    if platform == "brightspace":
        fix = "export the gradebook with first and last names, and give it to batch as --roster"
    elif platform == "moodle":
        fix = "use this assignment's grading worksheet, which for groups needs a column named group"
    elif platform == "canvas" and not any(student.name for student in students):
        fix = "an anonymous download names nobody, so download it again once names are shown"
    return UsageError(f"{path} has none of the download's ids, such as {students[0].id}; {fix}")


def fold(id: str) -> str:
    """An id without differences of case and Unicode form."""
    return unicodedata.normalize("NFC", id).casefold()


def without_zeros(id: str) -> str:
    """What is left of an id once a spreadsheet has taken it for a number."""
    return re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", fold(id))


def find(id: str, students: Sequence[Student]) -> Student:
    """The one student whom an instructor means by this id."""
    for form in (fold, without_zeros):
        for found in (
            [each for each in students if form(each.id) == form(id)],
            [each for each in students if form(id) in map(form, each.aliases)],
        ):
            if len(found) == 1:
                return found[0]
    raise UsageError(f"no one student of this batch has the id {id!r}; see grades.csv")


def main_column(ids: Iterable[str], roll: Sequence[Person]) -> int:
    """The column that holds most of these ids."""
    wanted = set(map(without_zeros, ids))
    hits = Counter[int]()
    for person in roll:
        hits.update({column: int(without_zeros(id) in wanted) for column, id in person.ids.items()})
    return max(sorted(hits), key=hits.__getitem__, default=0)


def join(
    students: Sequence[Student], roll: Sequence[Person], platform: Platform
) -> dict[Person, Student]:
    """Each person's work, where that is beyond doubt. Members of a group share one Student."""
    groups: dict[str, list[Person]] = defaultdict(list)
    for person in roll:
        groups[_letters(person.group)].append(person)
    groups.pop("", None)
    listed = {without_zeros(id) for person in roll for id in person.ids.values()}
    teams, singles = list[Student](), list[Student]()
    for each in students:
        label = each.name or ("" if without_zeros(each.id) in listed else each.id)
        (teams if _letters(label) in groups else singles).append(each)
    joined: dict[Person, Student] = {}
    _pair_ids(singles, roll, joined, lambda student: [student.id], platform)
    _pair_ids(singles, roll, joined, lambda student: student.aliases, "plain")
    if platform == "brightspace":  # Its download and its gradebook have no id in common.
        _pair(singles, roll, joined, lambda s: [s.name], lambda p: [p.name], _sorted, "plain")
    for team in teams:
        for person in groups[_letters(team.name or team.id)]:
            joined.setdefault(person, team)
    return joined


def _pair_ids(
    students: Sequence[Student],
    roll: Sequence[Person],
    joined: dict[Person, Student],
    ids: Callable[[Student], Iterable[str]],
    platform: Platform,
) -> None:
    """Numbers from different columns collide, so only one column's count. Usernames do not."""
    numbers = main_column((id for each in students for id in ids(each) if id.isdigit()), roll)

    def own(person: Person) -> list[str]:
        return [id for column, id in person.ids.items() if column == numbers or not id.isdigit()]

    for form in (fold, without_zeros):
        _pair(students, roll, joined, ids, own, form, platform)


def _pair(
    students: Sequence[Student],
    roll: Sequence[Person],
    joined: dict[Person, Student],
    student_keys: Callable[[Student], Iterable[str]],
    person_keys: Callable[[Person], Iterable[str]],
    form: Callable[[str], str],
    platform: Platform,
) -> None:
    """Join those not yet joined who share a key that nobody else among them has."""
    taken = {student.id for student in joined.values()}
    theirs: dict[str, set[Person]] = defaultdict(set)
    ours: dict[str, dict[str, Student]] = defaultdict(dict)
    for person in roll:
        for key in person_keys(person) if person not in joined else ():
            theirs[form(key)].add(person)
    for student in students:
        for key in student_keys(student) if student.id not in taken else ():
            ours[form(key)][student.id] = student
    for key, owners in ours.items():
        if key and len(owners) == 1 == len(theirs[key]):
            (person,), (student,) = theirs[key], owners.values()
            if person in joined or student.id in taken:
                continue
            if platform not in _OWN_NUMBERS or _may_be(student, person):
                joined[person] = student
                taken.add(student.id)


def _may_be(student: Student, person: Person) -> bool:
    """The row shows the student's name, or has no name to go against it."""
    if not person.name:  # Brightspace's own ids start with #, and are not those of its download.
        return not any(person.row[column].startswith("#") for column in person.ids)
    blind = person.row[0].rstrip("0123456789")  # Blind marking names all "Participant".
    shown = set(_words(f"{person.name} {blind}"))
    return not _words(student.name) or bool(shown & set(_words(student.name)))


def has_namesake(student: Student, roll: Sequence[Person]) -> bool:
    return any(person.name and _sorted(person.name) == _sorted(student.name) for person in roll)


def _words(name: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare.casefold())


def _letters(name: str) -> str:
    return "".join(_words(name))


def _sorted(name: str) -> str:
    return " ".join(sorted(_words(name)))
