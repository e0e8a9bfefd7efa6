"""One submission across all its checks: loading, restarting, and what each check saw."""

import re
from pathlib import PurePosixPath
from typing import Any

from grader.model.assignment import Assignment
from grader.model.failure import Failure, Missing, StudentError
from grader.model.figure import Figure
from grader.model.submission import Files, Submission
from grader.model.text import printable
from grader.sandbox import causes
from grader.sandbox.child.messages import Raised, Request
from grader.sandbox.child.wire import Reference
from grader.sandbox.connection import Connection, StepId
from grader.sandbox.launchers import Launcher
from grader.sandbox.process import Stopped
from grader.sandbox.remote import Origin, Remote, in_a_call, in_full

SETUP_ATTEMPTS = 5
SLOW_SETUP = 0.25  # Seconds. A slower set-up runs once, not before every check.
RENDERS_PER_CALL = 10  # A figure that is saved as it grows is rendered each time.
PICTURES_PER_CALL = 4  # Those with the most named curves are kept.
MAX_NOTES = 10


class Session:
    def __init__(self, launcher: Launcher, submission: Submission, assignment: Assignment) -> None:
        self._launcher, self.submission, self._assignment = launcher, submission, assignment
        self.student = Remote(Reference("student", 0, "module"), Origin(), self._get)
        self.flags: set[str] = set()
        self.retry = False
        self.total_cpu = 0.0
        self._connection: Connection | None = None
        self._fatal_steps: dict[StepId, str] = {}
        self._skipped: dict[StepId, str] = {}
        self._setup_stops: list[Stopped] = []
        self._fresh = True
        self._timing = False
        self._functions: dict[str, Remote] = {}
        self.start_check(assignment.limits.cpu)

    def start_check(self, cpu: float, stated: str = "") -> None:
        """`stated` is the limit in words. `cpu` is what is left of it, and differs between runs."""
        self._cpu, self._stated, self.spent = cpu, stated or f"{cpu:g} s", 0.0
        self.begin(seed=0, pictures=False)

    def begin(self, seed: int, pictures: bool) -> None:
        """From here on the student's code is freshly imported and seeded. The clock runs on."""
        self._stop_clock()
        self._seed, self._pictures = seed, pictures
        self.pictures: list[bytes] = []
        self._origin = self._last_call = Origin()
        self._output = ""
        self._fatal: Failure | None = None

    def end_check(self) -> None:
        self._stop_clock()
        if self._connection is not None and not self._connection.process.reusable():
            self.close()

    def close(self) -> None:
        self._stop_clock()
        if self._connection is not None:
            connection, self._connection = self._connection, None
            connection.process.close()
            self.total_cpu += connection.process.cpu()

    @property
    def notes(self) -> list[str]:
        """The set-up steps that were skipped. They ran before any check's inputs existed."""
        notes = []
        for (path, index), reason in list(self._skipped.items())[:MAX_NOTES]:
            module = self.submission.modules[path]
            place = module.place(module.steps[index].line)
            notes.append(printable(f"{place} was skipped: {causes.explained(reason)}", 400))
        return notes

    def perform(
        self,
        origin: Origin,
        operation: str,
        arguments: list[Any],
        figures: list[Figure] | None = None,
    ) -> Any:
        """Do one of the child's operations. Figures that it draws are added to `figures`."""
        if self._fatal is not None:
            raise self._fatal
        self._origin = origin
        self._last_call = origin if origin.args is not None else self._last_call
        try:
            connection = self._connection if self._timing and self._connection else self._ready()
            return self._request(connection, operation, arguments, figures)
        except Stopped as stop:
            self._fatal = self._stopped(stop, f"`{origin.name}`" if origin.name else "Your code")
        except StudentError:
            raise
        except Failure as failure:
            self._fatal = failure
        self.close()
        raise self._fatal

    def reload(self, seed: int) -> None:
        self._functions.clear()
        self.perform(Origin(), "load", [seed, self._skip(), True])

    def replace(self, owner: Any, name: str, value: Any) -> None:
        self._functions.pop(name, None)
        self.perform(Origin(), "set", [owner, name, value])
        if owner is self.student and isinstance(value, Remote) and value._origin.attribute == name:
            self._remember(name, value)  # It was put back.

    def run_script(self, path: str, files: Files, cpu: float, figures: list[Figure]) -> None:
        """Each script has a process and a folder of its own."""
        self.close()
        self._origin = self._last_call = Origin()
        beside = {str(PurePosixPath(path).parent / name): data for name, data in files.items()}
        connection = self._connect(beside)
        self._start_clock(connection, cpu)
        try:
            self._request(connection, "script", [path, self._seed, list(beside)], figures)
        except Stopped as stop:
            raise self._stopped(stop, "The script", f"{cpu:g} s") from None
        finally:
            self.close()

    def describe(self, failure: Failure) -> Failure:
        """Add the last call, the student's own line and their output to a failure, once."""
        evidence, call = failure.evidence, self._last_call
        if failure.described:
            return failure
        failure.described = True
        if isinstance(failure, Missing) and not evidence.place:
            return failure
        evidence.call, failure.inputs = call.text(in_a_call), call.text(in_full)
        evidence.output = re.sub(r" at 0x[0-9a-fA-F]+", "", self._output)
        if call.owner is not None and not evidence.place:
            self._locate(failure, call.owner._reference.path, call.owner._reference.line)
        return failure

    def uncallable(self, error: TypeError) -> str:
        """The name that the suite just fetched, if it then tried to call it and it was data."""
        return self._origin.attribute if str(error).endswith("object is not callable") else ""

    def _get(self, origin: Origin, operation: str, arguments: list[Any]) -> Any:
        """A name of the student's module. Its functions are looked up once per import."""
        if origin.attribute in self._functions:
            return self._functions[origin.attribute]
        value = self.perform(origin, operation, arguments)
        self._remember(origin.attribute, value)
        return value

    def _remember(self, name: str, value: Any) -> None:
        if isinstance(value, Remote) and value._reference.kind == "function":
            self._functions[name] = value

    def _request(
        self,
        connection: Connection,
        operation: str,
        arguments: list[Any],
        figures: list[Figure] | None,
    ) -> Any:
        pictures = None if figures is None else RENDERS_PER_CALL * self._pictures
        try:
            reply = connection.request(Request(operation, arguments, pictures))
        finally:
            if figures is not None:
                figures += connection.figures
                drawn = {figure.number: figure for figure in figures if figure.png}
                ranked = sorted(drawn.values(), key=lambda figure: -figure.named_series)
                self.pictures += [figure.png for figure in ranked[:PICTURES_PER_CALL]]
        self._output = reply.output[: self._assignment.limits.output_chars]
        if not isinstance(reply, Raised):
            return reply.value
        if causes.is_version_difference(reply.text):
            self.flags.add(causes.VERSION_FLAG)
        failure = causes.failure(reply, self._origin.name, self._assignment)
        self._locate(failure, reply.path, reply.line)
        raise self.describe(failure)

    def _ready(self) -> Connection:
        """A process with a fresh import. Set-up is not on the check's clock."""
        while len(self._setup_stops) < SETUP_ATTEMPTS:
            first_time = self._connection is None
            connection = self._connection or self._connect({})
            try:
                self._set_up(connection, first_time)
            except Stopped as stop:
                self.close()
                self.retry |= stop.machine
                self._setup_stops.append(stop)
                if first_time and connection.step is not None:
                    self._fatal_steps[connection.step] = f"it {stop.reason}"
                self._fresh = self._fresh and first_time
            else:
                self._start_clock(connection, self._cpu)
                return connection
        last = self._setup_stops[-1]
        raise last.kind(f"The file's top-level code {last.reason}, so it could not be imported.")

    def _set_up(self, connection: Connection, first_time: bool) -> None:
        if first_time:
            connection.process.allow(self._assignment.limits.setup_cpu)
            connection.request(Request("load", [0, self._skip(), True]))
            self._skipped = dict(connection.skipped)
        connection.callbacks.clear()
        connection.process.allow(self._assignment.limits.setup_cpu)
        connection.request(Request("begin", [self._seed, self._skip(), self._fresh]))
        self._fresh = self._fresh and connection.process.used() < SLOW_SETUP

    def _connect(self, files: Files) -> Connection:
        def restore(reference: Reference) -> Remote:
            return Remote(reference, self._origin, self.perform)

        self._connection = Connection(
            self._launcher, self.submission, self._assignment, restore, files
        )
        return self._connection

    def _skip(self) -> dict[str, str]:
        return {f"{path}:{index}": reason for (path, index), reason in self._fatal_steps.items()}

    def _start_clock(self, connection: Connection, cpu: float) -> None:
        connection.process.allow(min(cpu, self._cpu - self.spent))
        self._timing = True

    def _stop_clock(self) -> None:
        if self._timing and self._connection is not None:
            self.spent += self._connection.process.used()
        self._timing = False
        self._functions.clear()

    def _stopped(self, stop: Stopped, subject: str, stated: str = "") -> Failure:
        self.retry |= stop.machine
        limit = f" ({stated or self._stated})" if stop.kind.outcome == "timeout" else ""
        return self.describe(stop.kind(f"{subject} {stop.reason}{limit}."))

    def _locate(self, failure: Failure, path: str, line: int) -> None:
        module = self.submission.modules.get(path)
        if module is not None and 0 < line <= len(lines := module.text.split("\n")):
            failure.evidence.place = module.place(line)
            failure.evidence.source_line = lines[line - 1].strip()
