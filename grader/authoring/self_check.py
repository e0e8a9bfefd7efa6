"""The public checks on a student's own machine, for `grader check` and for notebooks."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec

from grader.model.assignment import Assignment
from grader.model.errors import Unconfined, UsageError
from grader.model.run import Run
from grader.rubric.tree import suggest
from grader.runner import Runner


def start(assignment: Assignment) -> Runner:
    """A running Runner, for the caller to close. Where it can, it confines as grading does."""
    if sys.platform == "linux" and find_spec("pyseccomp"):
        with suppress(Unconfined):  # Not "auto", which may change the modes of a student's files.
            return Runner(assignment, "landlock", audience="student").__enter__()
    return Runner(assignment, "none", audience="student").__enter__()


def checkable(assignment: Assignment, parts: Iterable[str]) -> list[str]:
    """The ids of these parts, provided that each has a public check."""
    known = {part_id.lower(): part_id for part_id in assignment.parts}
    found = [each if each in assignment.parts else known.get(each.lower(), each) for each in parts]
    for part_id in found:
        if (part := assignment.parts.get(part_id)) is None:
            fix = suggest(part_id, assignment.parts)
            raise UsageError(f"{assignment.name} has no part {part_id!r}; {fix}")
        if all(check.hidden for check in part.checks.values()):
            why = "is marked by hand" if part.manual else "has only hidden checks"
            raise UsageError(f"part {part_id} {why}, so there is nothing to run here")
    return found


def reminders(run: Run, assignment: Assignment) -> list[str]:
    """Which files to hand in, and which questions still lack an answer."""
    if run.status != "graded":
        return []
    questions = [part_id for part_id, part in assignment.parts.items() if part.manual]
    written = ["your written answers"] if any(map(run.answers.get, questions)) else []
    notes = [f"Hand in what was found here: {', '.join([*run.code, *written])}."]
    if unanswered := [part_id for part_id in questions if not run.answers.get(part_id)]:
        notes.append(f"No written answer was found for: {', '.join(unanswered)}.")
    return notes
