"""Running a collected suite against one submission."""

from contextlib import closing
from itertools import pairwise

import msgspec
import pytest
from pytest_jsonreport.plugin import JSONReport

from grader.model.errors import GraderError
from grader.model.run import Job, Run
from grader.model.submission import Submission
from grader.plugin import suite
from grader.plugin.diagnosis import name_mistakes
from grader.plugin.grading import GRADING, Grading
from grader.runner import results
from grader.runner.protocol import Setup
from grader.sandbox.launchers import Launcher
from grader.sandbox.session import Session

MACHINE_FLAG = "A check was killed or ran out of wall-clock time; the machine may be the cause."


class Checks:
    def __init__(
        self,
        session: pytest.Session,
        tests: dict[str, list[pytest.Function]],
        setup: Setup,
        launcher: Launcher,
    ) -> None:
        self._pytest, self._tests, self._launcher = session, tests, launcher
        self._assignment = setup.assignment
        self._record = JSONReport(session.config)
        session.config.pluginmanager.register(self._record)
        # Hidden checks run last, so that nothing they pass in can come out in a public one.
        ordered = sorted(setup.assignment.checks.items(), key=lambda pair: pair[1].hidden)
        self._checks = {
            key: check for key, check in ordered if setup.audience == "staff" or not check.hidden
        }
        if missing := [check_id for check_id in self._checks if check_id not in tests]:
            kit = self._checks[missing[0]].hidden and self._assignment.solution is None
            advice = "; a kit lacks the hidden checks, so use `grader check` there" if kit else ""
            raise GraderError(
                f"{self._assignment.suite}: the rubric's check {missing[0]} "
                f"has no test named {suite.function_name(missing[0])}{advice}"
            )
        self.titles = {key: suite.title(tests[key][0]) for key in self._checks}

    def selected(self, job: Job) -> list[str]:
        wanted = {key for key in self._checks if not job.parts or key.split(".")[0] in job.parts}
        for key in reversed(self._checks):
            wanted.update(self._checks[key].needs if key in wanted else ())
        return [key for key in self._checks if key in wanted]

    def run(self, job: Job, submission: Submission, run: Run) -> None:
        assignment = self._assignment
        if job.seed is not None:
            assignment = msgspec.structs.replace(assignment, seed=job.seed)
        with closing(Session(self._launcher, submission, assignment)) as session:
            grading = Grading(assignment, session, job.pictures)
            outcomes = self._outcomes(job, grading)
            if grading.faults:
                raise GraderError(grading.faults[0])
            run.retry = session.retry
            mistakes, faults = name_mistakes(grading)
        for key in self.selected(job):
            passed = all(outcomes.get(item.nodeid) == "passed" for item in self._tests[key])
            if blocker := grading.blockers.get(key):
                run.results[key] = results.blocked(self.titles[key], self.titles[blocker])
            elif passed or key in grading.failures:
                failure = None if passed else grading.failures[key]
                run.results[key] = results.result(self.titles[key], failure, mistakes.get(key))
            else:
                raise GraderError(f"{suite.place(self._tests[key][0])} neither passed nor failed")
        results.add_pictures(run.results, grading.pictures)
        run.answers, run.student_cpu = submission.answers, session.total_cpu
        run.code = {module.origin: module.text for module in submission.modules.values()}
        run.notes = [*submission.notes, *session.notes]
        run.flags = [*submission.flags, *sorted(session.flags), *faults]
        run.flags += [MACHINE_FLAG] if run.retry else []

    def _outcomes(self, job: Job, grading: Grading) -> dict[str, str]:
        """Run the tests, and give the outcome that pytest-json-report recorded for each."""
        session, record = self._pytest, self._record
        session.config.stash[GRADING] = grading
        JSONReport.__init__(record, session.config)  # It can be registered only once.
        record.pytest_sessionstart(session)
        items = [item for key in self.selected(job) for item in self._tests[key]]
        # With the session after the last test, its fixtures last the whole batch.
        for item, following in pairwise([*items, session]):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        record.pytest_sessionfinish(session)
        return {test["nodeid"]: test["outcome"] for test in record.report["tests"]}
