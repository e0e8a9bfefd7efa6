"""The loop that answers the suite's requests. Both launchers end up here."""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from io import BytesIO
from types import ModuleType
from typing import IO, Any, NoReturn

import numpy as np

from grader.sandbox.child import arrays, data_files, surroundings
from grader.sandbox.child.displays import Displays
from grader.sandbox.child.figures import Figures
from grader.sandbox.child.forbidden import Libraries
from grader.sandbox.child.loader import Loader
from grader.sandbox.child.messages import Install, Raised, Request, Returned
from grader.sandbox.child.values import Held, plain
from grader.sandbox.child.wire import Channel, Reference

MAIN = 0  # The reference number of the student's module, whichever copy is current.


class Undefined(Exception):
    pass


class Server:
    """Made once, in the warm parent: all that it prepares is then free for every child."""

    def __init__(self) -> None:
        self.channel = Channel(BytesIO(), BytesIO(), self._export, self._restore, max_header=2**31)
        self._figures = Figures(self.channel)
        surroundings.install()
        for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
            del sys.modules[name]

    def serve(self, reader: IO[bytes], writer: IO[bytes]) -> NoReturn:
        try:
            self.channel.reader, self.channel.writer = reader, writer
            self._install()
            while True:
                self.answer(self.channel.receive())
        finally:
            os._exit(0)  # Past the student's threads and exit handlers.

    def _install(self) -> None:
        self.channel.send(Returned(os.getpid()))
        install = self.channel.receive()
        assert isinstance(install, Install)
        self._output_chars = install.output_chars
        self._output = surroundings.Output(self._output_chars)
        self._objects: list[Any] = [None]
        self._libraries = Libraries(install.forbidden)
        self._loader = Loader(install.submission, self._libraries, self.channel.send)
        sys.meta_path[:0] = [self._loader, self._libraries, Displays()]
        self.channel.send(Returned(None))

    def answer(self, request: Any) -> None:
        self._libraries.used = None
        drawing = request.pictures is not None
        try:
            with self._figures.reported(request.pictures) if drawing else nullcontext():
                value = getattr(self, f"do_{request.operation}")(*request.arguments)
            if self._libraries.used is not None:
                raise self._libraries.used
            value = plain(value, self._loader.is_students, keep=request.operation == "keep")
            self.channel.send(Returned(value, self._output.text()), limited=True)
        except BaseException as raised:
            error = self._libraries.used or raised
            text, place = self._loader.describe(error), self._loader.where(error)
            kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
            self.channel.send(Raised(kind, text, *place, self._output.text()))

    def do_begin(self, seed: int, skip: dict[str, str], fresh: bool) -> None:
        del self._objects[1:]
        self._figures.reset()
        self._output = surroundings.Output(self._output_chars)
        self.do_load(seed, skip, fresh)
        self._output.forget()

    def do_load(self, seed: int, skip: dict[str, str], fresh: bool) -> None:
        surroundings.seed(seed)
        if fresh or self._objects[MAIN] is None:
            self._objects[MAIN] = self._loader.load(skip)

    def do_get(self, owner: Any, name: str) -> Any:
        if not hasattr(owner, name):
            raise Undefined(self._loader.why_missing(owner, name))
        return getattr(owner, name)

    def do_set(self, owner: Any, name: str, value: Any) -> None:
        setattr(owner, name, value)

    def do_call(self, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        return function(*args, **kwargs)

    do_keep = do_call

    def do_watch(self, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        return function(*args, **kwargs), args

    def do_arrays(self, owner: Any) -> dict[str, np.ndarray]:
        return {path: slot.value for path, slot in self._slots(owner).items()}

    def do_write(self, owner: Any, values: dict[str, np.ndarray]) -> None:
        slots = self._slots(owner)
        for path, value in values.items():
            slots[path].write(value)

    def do_script(self, path: str, seed: int, files: list[str]) -> None:
        surroundings.seed(seed)
        data_files.redirect(files)
        self._loader.run_script(path)

    def _slots(self, owner: Any) -> dict[str, arrays.Slot]:
        root = vars(owner) if isinstance(owner, ModuleType) else owner
        return arrays.reachable(root, self._loader.is_students)

    def _export(self, held: Held) -> Reference:
        value = held.value
        self._objects.append(value)
        code = getattr(value.__init__ if isinstance(value, type) else value, "__code__", None)  # type: ignore[misc]
        path = self._loader.paths.get(getattr(code, "co_filename", ""), "")
        line = code.co_firstlineno if code and path else 0
        return Reference("student", len(self._objects) - 1, type(value).__name__, path, line)

    def _restore(self, reference: Reference) -> Any:
        if reference.owner == "student":
            return self._objects[reference.number]
        return self._callback(reference)

    def _callback(self, reference: Reference) -> Callable[..., Any]:
        """A function of the suite. It runs there, and what it did to its arrays is copied here."""

        def callback(*args: Any, **kwargs: Any) -> Any:
            given = plain([args, kwargs], self._loader.is_students)
            self.channel.send(Request("call", [reference.number, *given]), limited=True)
            reply = self.channel.receive()
            if not isinstance(reply, Returned):
                raise TypeError(getattr(reply, "text", ""))
            result, changed = reply.value
            for key, array in changed.items():
                target = kwargs[key] if isinstance(key, str) else args[key]
                if isinstance(target, np.ndarray):
                    target[...] = array
            return result

        callback.__name__ = callback.__qualname__ = reference.kind
        return callback
