"""Running a suite under plain pytest, for its author."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import pytest

from grader import intake, rubric
from grader.model.errors import GraderError, Unreadable, UsageError
from grader.plugin import suite
from grader.plugin.grading import GRADING, Grading
from grader.sandbox import launchers, selftest
from grader.sandbox.session import Session


@contextmanager
def attached(session: pytest.Session) -> Iterator[None]:
    option = session.config.option
    if not session.items:
        yield
        return
    try:
        course = rubric.load(option.rubric)
        tests = session.items[0].path
        owners = [each for each in course.assignments.values() if tests.is_relative_to(each.suite)]
        if not owners:
            raise UsageError(f"the rubric has no assignment whose suite holds {tests}")
        assignment = owners[0]
        suite.match(assignment, session.items)
        submission = intake.prepare(intake.read(option.submission), assignment)
        with closing(launchers.launcher(assignment.limits)) as launcher:
            selftest.confine(launcher, assignment, option.isolation, course.paths)
            with closing(Session(launcher, submission, assignment)) as sandbox:
                session.config.stash[GRADING] = Grading(assignment, sandbox)
                yield
    except (UsageError, GraderError, Unreadable) as error:
        raise pytest.UsageError(str(error)) from None
