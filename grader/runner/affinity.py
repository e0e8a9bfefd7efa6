"""Keeping a checker and its submission on one core.

They take turns, hundreds of times a job, and waking another core for each turn costs more CPU time
than the turn itself.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from grader.runner import allowed_cores


def shares(jobs: int) -> list[list[int]]:
    """Cores for each job that no other job has. Where there are too few, none is given."""
    allowed = allowed_cores()
    return [allowed[first::jobs] for first in range(jobs)] if jobs <= len(allowed) else []


class Affinity:
    """Made in the checker, once its warm parent runs. Each child inherits the parent's core."""

    def __init__(self, share: list[int]) -> None:
        self._share, self._checker = share, psutil.Process()
        self._family = [self._checker, *self._checker.children()] if share else []

    @contextmanager
    def one_core(self) -> Iterator[None]:
        """Between jobs, the system may move them to a quieter core of the share."""
        if self._share:
            here = self._checker.cpu_num()
            self._allow([here] if here in self._share else self._share[:1])
        try:
            yield
        finally:
            self._allow(self._share)

    def _allow(self, cores: list[int]) -> None:
        for process in self._family:
            with suppress(OSError):  # A container's cores may have changed.
                os.sched_setaffinity(process.pid, cores)
