"""Feeding a pool a few submissions at a time, and retrying what the machine may have spoilt."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property

from grader.model.run import Job, Run
from grader.model.submission import Files
from grader.runner.pool import Pool

BYTES_IN_FLIGHT = 64 * 2**20


class Dispatcher(ExitStack):
    """Jobs go in by key and come out as (key, run). With no job, the pool never starts."""

    def __init__(self, pool: AbstractContextManager[Pool]) -> None:
        super().__init__()
        self._unopened = pool
        self._running: dict[Future[Run], tuple[str, int]] = {}
        self._doubtful: list[str] = []

    def submit(self, key: str, files: Files) -> Iterator[tuple[str, Run]]:
        """Returns when there is room for another, with what has finished by then."""
        self._running[self._pool.submit(Job(files))] = key, sum(map(len, files.values()))
        while self._is_full():
            yield from self._collect()

    def drain(self, files_of: Callable[[str], Files]) -> Iterator[tuple[str, Run]]:
        while self._running:
            yield from self._collect()
        for key in sorted(self._doubtful):
            yield key, self._pool.submit(Job(files_of(key))).result()

    @cached_property
    def _pool(self) -> Pool:
        return self.enter_context(self._unopened)

    def _is_full(self) -> bool:
        """One job waits behind each slot, so that no slot waits for the next to be read."""
        size = sum(size for _, size in self._running.values())
        return len(self._running) >= 2 * self._pool.slots() or size > BYTES_IN_FLIGHT

    def _collect(self) -> Iterator[tuple[str, Run]]:
        for future in wait(self._running, return_when=FIRST_COMPLETED).done:
            (key, _), run = self._running.pop(future), future.result()
            if run.retry:
                self._doubtful.append(key)
            else:
                yield key, run
