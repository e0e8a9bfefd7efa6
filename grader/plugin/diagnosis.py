"""Naming mistakes. It runs after the last check, so it can never change a grade."""

from fnmatch import fnmatchcase
from typing import NoReturn

from grader.expect.mistakes import Diagnosis
from grader.model.errors import GraderError
from grader.model.failure import Failure, Forbidden, Missing, Mistake
from grader.model.run import HINT_FAULT
from grader.plugin import suite
from grader.plugin.grading import Grading


def name_mistakes(grading: Grading) -> tuple[dict[str, Mistake], list[str]]:
    """The mistake behind each failed check that has a known one, and any faults on the way."""
    named = {key: each.mistake for key, each in grading.failures.items() if each.mistake}
    wrong = [
        check_id
        for check_id, failure in grading.failures.items()
        if failure.outcome == "failed" and not isinstance(failure, Missing | Forbidden)
    ]
    if not wrong or not (grading.assignment.suite / "private" / "mistakes.py").exists():
        return named, []
    faults = []
    for diagnosis in vars(suite.import_from(grading.assignment.suite, "private.mistakes")).values():
        if not isinstance(diagnosis, Diagnosis):
            continue
        covered = [c for c in wrong if any(fnmatchcase(c, each) for each in diagnosis.checks)]
        if not (unnamed := [check_id for check_id in covered if check_id not in named]):
            continue
        grading.session.start_check(max(map(grading.cpu_limit, unnamed)))
        try:
            if mistake := grading.call(diagnosis.function, False, _no_fixture):
                named.update(dict.fromkeys(unnamed, mistake))
        except Failure:
            pass  # No evidence, so no hint.
        except Exception as error:
            name = diagnosis.function.__name__
            faults.append(f"{HINT_FAULT}: {grading.fault(error, name)}")
        grading.session.end_check()
    return named, faults


def _no_fixture(name: str) -> NoReturn:
    raise GraderError(f"a diagnosis takes student, sandbox, rng and solution, but not {name}")
