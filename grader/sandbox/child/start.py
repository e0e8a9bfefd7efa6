"""Entry points: the warm parent that forks a child per submission, and the portable child.

Neither ever loads a suite, the rubric or the solution, since a fork inherits all memory.
"""

import gc
import importlib
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.sandbox.child import figures, scratch, values
from grader.sandbox.child.serve import Server


def portable(libraries: list[str], preload: list[str]) -> None:
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    server = _prepare(libraries)
    _preload(preload)
    _silence()
    server.serve(reader, writer)


def warm_parent(libraries: list[str]) -> None:
    """Answer on the socket that is standard input: settings, then a fork and a reap in turn."""
    from grader.sandbox.child.confinement import Confinement, Settings

    control = socket.socket(fileno=os.dup(0))
    server = _prepare(libraries)
    while True:
        if not (request := control.recv(1 << 20)):
            return
        settings = msgspec.json.decode(request, type=Settings)
        try:
            confinement = Confinement(settings)
            break
        except OSError as error:
            control.send(str(error).encode())
    control.send(b"ready")
    _silence()
    with suppress(ConnectionError):
        while (received := socket.recv_fds(control, 1 << 16, 2))[0]:
            _preload(msgspec.json.decode(received[0]))
            values.warm_up()  # Any import may have undone it.
            gc.freeze()  # A collection in the child would copy every page that it looks at.
            pipes = received[1]
            if (pid := os.fork()) == 0:
                try:
                    confinement.apply(keep=pipes)
                    server.serve(os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"))
                finally:
                    os._exit(1)
            for pipe in pipes:
                os.close(pipe)
            _reap(pid, control)
    # The grader may have been killed, so the last process to know of the folder removes it.
    with suppress(OSError):
        scratch.empty(Path(settings.scratch).parent)
        Path(settings.scratch).parent.rmdir()


def _reap(pid: int, control: socket.socket) -> None:
    try:
        control.recv(1)
    finally:
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    control.send(str(status).encode())


def _prepare(libraries: list[str]) -> Server:
    figures.warm_up()
    sys.path[:] = libraries
    return Server()


def _preload(modules: list[str]) -> None:
    for name in modules:
        with suppress(ImportError):
            importlib.import_module(name)


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
