"""The conversation with one process that holds a submission."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.model.assignment import Assignment
from grader.model.failure import Crashed, Failure
from grader.model.figure import Figure
from grader.model.submission import Files, Submission
from grader.sandbox.child import messages
from grader.sandbox.child.messages import Raised, Request, Returned
from grader.sandbox.child.wire import Reference
from grader.sandbox.launchers import Launcher
from grader.sandbox.process import Process, Stopped
from grader.sandbox.remote import Remote

MAX_FIGURES = 200
MAX_FIGURE_BYTES = 32 << 20
MAX_CALL_BYTES = 128 << 20  # A suite's callback may keep all that it is given.

# Slow imports that the warm parent does once for all the submissions that want them.
_PRELOADS = {
    "pandas": re.compile(r"\bpandas\b"),
    "scipy.special": re.compile(r"\bscipy\b"),
    "scipy.stats": re.compile(r"\bscipy\b.*\bstats\b"),
}

StepId = tuple[str, int]


class Connection:
    def __init__(
        self,
        launcher: Launcher,
        submission: Submission,
        assignment: Assignment,
        restore: Callable[[Reference], Remote],
        extra_files: Files,
    ) -> None:
        self._submission, self._restore_remote = submission, restore
        self.callbacks: list[Callable[..., Any]] = []
        self.figures: list[Figure] = []
        self.skipped: dict[StepId, str] = {}
        self.step: StepId | None = None  # The set-up step that was started last.
        self._objection: Failure | None = None
        self._bytes_before = 0
        code = {path: module.text.encode() for path, module in submission.modules.items()}
        steps = [
            *(each.steps for each in submission.modules.values()),
            *submission.scripts.values(),
        ]
        imports = "\n".join(s.source for each in steps for s in each if "import" in s.source)
        preload = [name for name, pattern in _PRELOADS.items() if pattern.search(imports)]
        files = {**submission.data, **code, **extra_files}
        self.process = Process(launcher, files, preload, self._export, self._restore)
        runnable = Submission(
            main=submission.main,
            modules=submission.modules,
            scripts=submission.scripts,
            broken=submission.broken,
        )
        install = messages.Install(runnable, assignment.forbidden, assignment.limits.output_chars)
        self.process.exchange(install)

    def request(self, request: Request) -> Returned | Raised:
        """The reply, once the child's own requests and notices on the way are dealt with."""
        self.figures, self._objection = [], None
        self._bytes_before = self.process.channel.received_bytes
        message = self.process.exchange(request)
        while not isinstance(message, Returned | Raised):
            message = self.process.exchange(self._handle(message))
        if self._objection is not None:
            raise self._objection
        return message

    def _handle(self, message: messages.Message) -> messages.Message | None:
        received = self.process.channel.received_bytes - self._bytes_before
        if received > MAX_CALL_BYTES:
            raise Stopped(Crashed, "sent the grader more data than any answer needs")
        match message:
            case messages.Starting(path, index) if self._is_step(path, index):
                self.step = (path, index)
            case messages.Skipped(path, index, reason) if self._is_step(path, index):
                self.skipped[path, index] = reason[:2000]
            case messages.Drawn(figure):
                if received < MAX_FIGURE_BYTES and len(self.figures) < MAX_FIGURES:
                    self.figures.append(figure)
            case Request("call", [int(number), list(args), dict(kwargs)]):
                return self._call_back(number, args, kwargs)
            case _:
                raise self.process.garbled()
        return None

    def _is_step(self, path: str, index: int) -> bool:
        module = self._submission.modules.get(path)
        return module is not None and 0 <= index < len(module.steps)

    def _call_back(self, number: int, args: list[Any], kwargs: dict[str, Any]) -> Returned | Raised:
        given: dict[Any, Any] = {**dict(enumerate(args)), **kwargs}
        before = {key: a.tobytes() for key, a in given.items() if isinstance(a, np.ndarray)}
        try:
            result = self.callbacks[number](*args, **kwargs)
        except Exception as error:  # The student called it wrongly, so it is theirs to see.
            self._objection = error if isinstance(error, Failure) else self._objection
            return Raised(type(error).__name__, str(error))
        changed = {key: given[key] for key in before if given[key].tobytes() != before[key]}
        return Returned([result, changed])

    def _export(self, value: Any) -> Reference:
        if isinstance(value, Remote):
            return value._reference
        if not callable(value):
            raise TypeError(f"a {type(value).__name__} cannot be passed to student code")
        self.callbacks.append(value)
        return Reference("suite", len(self.callbacks) - 1, getattr(value, "__name__", "function"))

    def _restore(self, reference: Reference) -> Remote:
        if reference.owner != "student":
            raise ValueError("not the student's object")
        return self._restore_remote(reference)
