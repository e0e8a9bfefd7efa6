"""`Runner.run(Job) -> Run`: every command grades through this."""

import os
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from grader.model.assignment import Assignment, Audience
from grader.model.errors import GraderError, Unconfined
from grader.model.run import Environment, Job, Run
from grader.model.submission import digest
from grader.runner import protocol
from grader.sandbox import interpreter


def allowed_cores() -> list[int]:
    """Empty where the system does not tell."""
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def cores() -> int:
    """The cores that this process may use, within a container's CPU quota."""
    count = len(allowed_cores()) or os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        count = min(count or 1, -(-quota // period))
    return count or 1


class Runner:
    """A warm checker process that has collected one suite. Use one Runner per thread.

    Entering it runs the self-test, which proves among other things that no submission can read
    `secrets`. It raises Unconfined if that fails, and GraderError if the suite is broken.
    """

    environment: Environment

    def __init__(
        self,
        assignment: Assignment,
        isolation: str = "auto",
        secrets: Iterable[Path] = (),
        audience: Audience = "staff",
        cores: Iterable[int] = (),
    ) -> None:
        paths = [Path(path).absolute() for path in secrets]
        self._setup = protocol.Setup(assignment, audience, isolation, paths, list(cores))
        self._checker: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(self, job: Job) -> Run:
        """Whatever goes wrong comes back as a Run, and the next job starts clean."""
        try:
            if self._checker is None:
                self._start()
            run = msgspec.msgpack.decode(self._exchange(job), type=Run)
        except GraderError as error:
            run = protocol.grader_error(digest(job.files), self.environment, str(error))
            run.retry = True
        if run.status == "grader_error":
            self.close()
        return run

    def close(self) -> None:
        checker, self._checker = self._checker, None
        if checker is not None:
            if os.name == "posix":  # On Windows this would leave it no time to tidy up.
                checker.terminate()
            with suppress(subprocess.TimeoutExpired, OSError, ValueError):
                checker.communicate(timeout=10)
            checker.kill()
            checker.wait()
            self._log.close()

    def _start(self) -> None:
        ours = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._checker = subprocess.Popen(
            interpreter.command("grader.runner.checker", "main"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={**ours, **interpreter.REPEATABLE, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            start_new_session=True,  # Ctrl-C is for the caller to act on.
        )
        try:
            ready = msgspec.msgpack.decode(self._exchange(self._setup), type=protocol.Ready)
            if ready.environment is None:
                raise (Unconfined if ready.unconfined else GraderError)(ready.error)
        except BaseException:
            self.close()
            raise
        self.environment = ready.environment

    def _exchange(self, message: msgspec.Struct) -> bytes:
        checker, log = self._checker, self._log
        assert checker and checker.stdin and checker.stdout
        try:
            protocol.send(checker.stdin, message)
            return protocol.receive(checker.stdout)
        except (OSError, EOFError, ValueError):
            last_words = ""
            with suppress(ValueError, IndexError):
                log.seek(0)
                last_words = f": {log.read().decode(errors='replace').splitlines()[-1]}"
            raise GraderError(f"the checker process stopped{last_words}") from None
