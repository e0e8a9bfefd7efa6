"""A pool on a Dask cluster. Workers share no files with us: the assignment travels to them."""

import tempfile
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker
from msgspec.structs import replace

from grader import rubric
from grader.model.assignment import Assignment
from grader.model.errors import GraderError, UsageError
from grader.model.run import Job, Run
from grader.model.storage import write_atomically
from grader.model.submission import Files, digest
from grader.pack import pack, run_key
from grader.runner.pool import Pool, Runners, not_run

PATIENCE = 30  # Seconds to wait for the scheduler, and then for a first worker.


class Kit(WorkerPlugin):
    """The scheduler hands this to every worker, also to one that joins later."""

    def __init__(self, files: Files, assignment: str, key: str, isolation: str) -> None:
        self.name = f"grader-{uuid.uuid4().hex}"
        self._files, self._assignment, self._key, self._isolation = (
            files,
            assignment,
            key,
            isolation,
        )

    def setup(self, worker: Any) -> None:
        self._stack, self._lock = ExitStack(), threading.Lock()
        self._runners: Runners | None = None
        self._scratch = Path(worker.local_directory)

    def teardown(self, worker: Any) -> None:
        self._stack.close()

    def run(self, job: Job) -> Run:
        with self._lock:
            self._runners = self._runners or self._unpack()
        return self._runners.run(job)

    def _unpack(self) -> Runners:
        home = Path(self._stack.enter_context(tempfile.TemporaryDirectory(dir=self._scratch)))
        for name, content in self._files.items():
            write_atomically(home / name, content)
        assignment = rubric.load(home / "rubric.yaml").assignment(self._assignment)
        if run_key(assignment) != self._key:
            raise GraderError(
                "it has another version of the grader, Python or a library; "
                "install the same as on this machine"
            )
        runners = Runners(assignment, self._isolation, [home, self._scratch])
        return self._stack.enter_context(closing(runners))


def _run_on_worker(kit: str, job: Job) -> Run:
    worker = get_worker()
    try:
        plugin = worker.plugins[kit]
        assert isinstance(plugin, Kit)
        return plugin.run(job)
    except GraderError as error:  # Not Unconfined: a container on our side would not help.
        raise GraderError(f"the worker at {worker.address} refuses to grade: {error}") from None


@contextmanager
def remote(assignment: Assignment, isolation: str, address: str) -> Iterator[Pool]:
    try:
        client: Any = Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None
    kit = Kit(pack(assignment, "staff"), assignment.name, run_key(assignment), isolation)
    with client, client.get_executor(pure=False) as executor, ExitStack() as stack:
        stack.callback(_withdraw, client, kit.name)
        stack.callback(executor.shutdown, wait=False)
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
            client.register_plugin(kit)
        except TimeoutError:
            raise GraderError(f"the scheduler at {address} has no workers; start some") from None
        except Exception as error:
            raise GraderError(
                f"a worker cannot load the grader ({error!r}); install the same version on each"
            ) from None

        def submit(job: Job) -> Future[Run]:
            return _surviving(executor.submit(_run_on_worker, kit.name, job), job)

        yield Pool(submit, lambda: sum(client.nthreads().values()) or 1)


def _surviving(task: Future[Run], job: Job) -> Future[Run]:
    """Dask gives up on a task that several workers died under. That costs only this job."""
    outer: Future[Run] = Future()

    def settle(_: object) -> None:
        try:
            outer.set_result(task.result())
        except KilledWorker:
            outer.set_result(
                replace(not_run("its workers kept dying", digest(job.files)), retry=True)
            )
        except GraderError as error:
            outer.set_exception(error)
        except BaseException as error:
            outer.set_exception(GraderError(f"the cluster failed ({error!r}); run the batch again"))

    task.add_done_callback(settle)
    return outer


def _withdraw(client: Any, kit: str) -> None:
    with suppress(Exception):  # The scheduler may be gone, or may never have had it.
        client.unregister_worker_plugin(kit)
