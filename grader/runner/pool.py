"""Where jobs run. The local pool and a Dask worker both lend out the same warm Runners."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import psutil

from grader import __version__
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.run import Environment, Job, Run
from grader.runner import Runner, affinity, cores
from grader.runner.protocol import grader_error

_MB = 2**20
_PARENT_MB = 300
_RUNNER_MB = 200  # A checker and its warm parent, apart from what the submission may use.
_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class Pool(NamedTuple):
    submit: Callable[[Job], Future[Run]]
    slots: Callable[[], int]


class Runners:
    """One Runner for each job that is running, started when it is first needed."""

    def __init__(
        self, assignment: Assignment, isolation: str, secrets: Sequence[Path], jobs: int = 0
    ) -> None:
        self._shares = iter(affinity.shares(jobs))
        self._arguments = assignment, isolation, secrets
        self._idle: SimpleQueue[Runner] = SimpleQueue()
        self._all: list[Runner] = []
        self._closed = False

    def run(self, job: Job) -> Run:
        try:
            runner = self._idle.get_nowait()
        except Empty:
            runner = Runner(*self._arguments, cores=next(self._shares, ())).__enter__()
            self._all.append(runner)
        if self._closed:
            runner.close()
            raise GraderError("the batch was stopped")
        try:
            return runner.run(job)
        finally:
            self._idle.put(runner)

    def close(self) -> None:
        """Also ends the jobs that are running."""
        self._closed = True
        for runner in self._all:
            runner.close()


@contextmanager
def local(
    assignment: Assignment, isolation: str, secrets: Sequence[Path], jobs: int | None
) -> Iterator[Pool]:
    size = jobs or affordable_jobs(assignment.limits.memory_mb)
    with (
        ThreadPoolExecutor(size) as threads,
        closing(Runners(assignment, isolation, secrets, size)) as runners,
    ):
        try:
            yield Pool(lambda job: threads.submit(runners.run, job), lambda: size)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def not_run(reason: str, sha256: str) -> Run:
    """The grader error of a job that no Runner saw to its end."""
    nowhere = Environment(grader=__version__, python="", numpy="", isolation="none")
    return grader_error(sha256, nowhere, reason)


def affordable_jobs(memory_mb: int) -> int:
    """Every core, if there is memory for every job to reach its limit at once."""
    allowed: int = psutil.virtual_memory().available
    for path in _CGROUP_LIMITS:
        with suppress(OSError, ValueError):
            allowed = min(allowed, int(Path(path).read_text()))
    return max(1, min(cores(), (allowed // _MB - _PARENT_MB) // (memory_mb + _RUNNER_MB)))
