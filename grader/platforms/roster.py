"""A roster adds names, group members and those who handed in nothing to a download."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader.model.errors import UsageError
from grader.platforms import tables, times
from grader.platforms.layouts import moodle_feedback
from grader.platforms.people import (
    Person,
    Platform,
    Student,
    fold,
    has_namesake,
    is_heading,
    join,
    main_column,
    no_match,
    people,
)

STRANGER = "Not on the roster."
NAMESAKE = (
    "The roster has this name but not this id, so they may be listed as missing too. "
    "If it is the same person, add the id to their row, in a column named id."
)


def enrol(path: Path, students: list[Student], platform: Platform) -> list[tuple[Student, str]]:
    """Everyone, each with the download's id for their work, or "" if they handed in nothing."""
    table = tables.read(path, is_heading, "an id column, such as id, username or email")
    roll = _without_repeats(people(table, platform))
    joined = join(students, roll, platform)
    main = main_column((student.id for student in students), roll)
    if students and not joined:
        raise no_match(path, students, platform)
    handed_in = table.column("last modified (submission)")  # Moodle's only record of the time.
    known = {student.id for student in joined.values()}
    absent = [person for person in roll if person not in joined]
    enrolled = [
        (_flagged(each, NAMESAKE if has_namesake(each, absent) else STRANGER), each.id)
        for each in students
        if each.id not in known
    ]
    taken = {fold(student.id): "the download" for student, _ in enrolled}
    for person in sorted(roll, key=lambda person: person not in joined):
        work = joined.get(person)
        student = _student(person, work, main, platform)
        if work and not student.submitted:
            with suppress(ValueError):
                student.submitted = times.parse(person.row[handed_in])
        status = person.row[table.column("status")]
        if work and platform == "moodle" and re.search("draft|extension", status, re.I):
            student = _flagged(student, f"Moodle's status is not applied to the score: {status}.")
        if other := taken.get(fold(student.id)):
            raise UsageError(
                f"{table.where(person.row)}: the id {student.id} is also someone else's in "
                f"{other}; check its name and group"
            )
        taken[fold(student.id)] = f"row {person.row.number}"
        enrolled.append((student, work.id if work else ""))
    return enrolled


def feedback_name(person: Person, work: Student, platform: Platform) -> str:
    """Moodle would take a group's number for a participant's, so each member gets a copy."""
    if platform == "moodle" and person.is_in(work):
        return moodle_feedback(person.name, next(iter(person.ids.values())))
    return work.return_as


def _flagged(student: Student, flag: str) -> Student:
    return replace(student, flags=[*student.flags, flag])


def _student(person: Person, work: Student | None, main: int, platform: Platform) -> Student:
    ids = list(person.ids.values())
    own = person.ids.get(main, ids[0])
    if work is None:
        return Student(id=own, name=person.name, aliases=ids)
    if not person.is_in(work):
        return replace(work, name=person.name or work.name, aliases=[*work.aliases, *ids])
    # Canvas takes a group's feedback back once, under the member whom the download names.
    named = platform == "moodle" or (platform == "canvas" and own == work.id)
    return_as = feedback_name(person, work, platform) if named else ""
    return replace(work, id=own, name=person.name, aliases=ids, team=work.id, return_as=return_as)


def _without_repeats(roll: list[Person]) -> list[Person]:
    """A student in two sections may be listed twice."""
    return list({(*person.ids.items(), person.name): person for person in roll}.values())
