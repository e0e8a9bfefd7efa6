"""The pytest session of a checker process. Its test loop is a loop over jobs."""

import gc
import os
import platform
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
import numpy as np
import pytest

from grader import __version__, intake
from grader.model.errors import GraderError, Unconfined, Unreadable
from grader.model.run import Environment, Job, Result, Run
from grader.model.submission import Reading, digest
from grader.plugin import suite
from grader.runner import protocol
from grader.runner.affinity import Affinity
from grader.runner.checks import Checks
from grader.sandbox import interpreter, selftest
from grader.sandbox.launchers import Launcher

_OPTIONS = """
    -p grader.plugin -p pytest_jsonreport.plugin --assert=plain --capture=no --tb=no -qq
    --import-mode=prepend -o norecursedirs=variants --json-report-file=none
    --json-report-omit collectors log traceback streams warnings keywords
"""
_UNUSED_PLUGINS = """
    cacheprovider doctest faulthandler junitxml logging pastebin setuponly setupplan stepwise
    subtests threadexception unittest unraisableexception warnings
"""
SUITE_CPU = 300  # Seconds of the suite's own work on one submission.
OTHER_READINGS_CPU = 30  # Slower work is not run again, which would multiply its budget.


@contextmanager
def _own_time_limited() -> Iterator[None]:
    """A suite that loops for ever is a grader error, and must not hold up a class."""

    def expire(*_: object) -> None:
        raise GraderError(f"the suite itself ran for more than {SUITE_CPU} s")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGPROF, expire)
    signal.setitimer(signal.ITIMER_PROF, SUITE_CPU, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


class JobLoop:
    def __init__(
        self, setup: protocol.Setup, launcher: Launcher, reader: IO[bytes], writer: IO[bytes]
    ) -> None:
        self._setup, self._launcher, self._reader, self._writer = setup, launcher, reader, writer
        self._assignment = setup.assignment
        self._collection_errors: list[str] = []

    def main(self) -> None:
        folder = self._assignment.suite
        arguments = [
            str(folder),
            *_OPTIONS.split(),
            f"--rootdir={folder}",
            f"--confcutdir={folder}",
        ]
        arguments += ["-c", os.devnull, *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split())]
        if self._setup.audience == "student":
            arguments.append(f"--ignore={folder / 'private'}")
        np.seterr(all="ignore")  # Students return NaN and infinity; checks compare them anyway.
        pytest.main(arguments, plugins=[self])

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = report.longreprtext.strip().splitlines()[-1].removeprefix("E").strip()
            self._collection_errors.append(f"{self._assignment.suite / report.nodeid}: {cause}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            if self._collection_errors:
                raise GraderError(self._collection_errors[0])
            tests = suite.match(self._assignment, session.items)
            checks = Checks(session, tests, self._setup, self._launcher)
            selftest.confine(
                self._launcher, self._assignment, self._setup.isolation, self._secrets()
            )
        except GraderError as error:
            refusal = protocol.Ready(error=str(error), unconfined=isinstance(error, Unconfined))
            protocol.send(self._writer, refusal)
            return True
        environment = Environment(
            grader=__version__,
            python=platform.python_version(),
            numpy=np.__version__,
            isolation=self._launcher.isolation,
        )
        protocol.send(self._writer, protocol.Ready(environment))
        # It would keep every test's report until the batch ends.
        session.config.pluginmanager.unregister(name="terminalreporter")
        affinity = Affinity(self._setup.cores)
        gc.freeze()
        while True:
            try:
                job = msgspec.msgpack.decode(protocol.receive(self._reader), type=Job)
                with affinity.one_core():
                    run = self._run(job, checks, environment)
                protocol.send(self._writer, run)
            except (EOFError, BrokenPipeError):
                return True

    def _run(self, job: Job, checks: Checks, environment: Environment) -> Run:
        run = Run(status="graded", sha256=digest(job.files), environment=environment)
        try:
            with _own_time_limited():
                submission = intake.prepare(job.files, self._assignment)
                checks.run(job, submission, run)
                if run.student_cpu < OTHER_READINGS_CPU:
                    for reading in submission.other_readings:
                        run = self._better(run, reading, job, checks)
        except Unreadable as error:
            run.status, run.notes = "unreadable", [str(error)]
            run.results = {
                check_id: Result(title=checks.titles[check_id], outcome="blocked")
                for check_id in checks.selected(job)
            }
        except Exception as error:
            if sys.flags.dev_mode:
                raise
            reason = str(error) if isinstance(error, GraderError) else repr(error)
            return protocol.grader_error(run.sha256, environment, reason)
        return run

    def _better(self, first: Run, reading: Reading, job: Job, checks: Checks) -> Run:
        """A change to a global may be an experiment or a correction. Only a run can tell."""

        def merit(run: Run) -> tuple[int, int]:
            """Public checks come first, so that a self-check makes the same choice."""
            passed = [key for key, result in run.results.items() if result.outcome == "passed"]
            return sum(not self._assignment.checks[key].hidden for key in passed), len(passed)

        if merit(first)[1] == len(first.results):
            return first
        second = Run(status="graded", sha256=first.sha256, environment=first.environment)
        checks.run(job, intake.prepare(job.files, self._assignment, reading), second)
        return max(first, second, key=merit)

    def _secrets(self) -> list[Path]:
        # The packaged answers are secret even when a course brings its own.
        secrets = [interpreter.ROOT / name for name in ("grader", "solution", "rubric.yaml")]
        secrets += [self._assignment.suite, *self._setup.secrets]
        if self._assignment.solution is not None:
            secrets += [self._assignment.solution, self._assignment.solution.parent]
        return secrets
