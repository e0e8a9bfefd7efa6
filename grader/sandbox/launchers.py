"""Two ways to get a child process: a confined fork on Linux, or a plain subprocess anywhere."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
import psutil

from grader.model.assignment import Limits
from grader.model.errors import GraderError, Unconfined
from grader.sandbox import interpreter
from grader.sandbox.child import scratch

_START = "grader.sandbox.child.start"


class Child(NamedTuple):
    reader: IO[bytes]
    writer: IO[bytes]
    kill: Callable[[int], None]  # Takes the pid. Safe to call from another thread.
    reap: Callable[[], int]  # Kills it if need be, and gives its exit status.


class Launcher(ABC):
    """Runs one child at a time, in a scratch folder that is emptied for each."""

    isolation = "none"

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._home = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self._home.chmod(0o711)  # A throwaway user may pass through it, but not list it.
        self.scratch = Path(tempfile.mkdtemp(dir=self._home))

    @abstractmethod
    def confine(self, isolation: str, secrets: list[Path]) -> None:
        """Choose how children are confined, or raise Unconfined."""

    @abstractmethod
    def start(self, preload: list[str]) -> Child: ...

    def cpu(self, child: psutil.Process) -> float:
        return sum(child.cpu_times()[:2])

    def close(self) -> None:
        with suppress(OSError):
            scratch.empty(self._home)
        shutil.rmtree(self._home, ignore_errors=True)

    def _spawn(
        self, function: str, *arguments: object, stdin: int, stdout: int
    ) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            interpreter.command(_START, function, interpreter.libraries(), *arguments),
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch,
            env=interpreter.clean_environment(self.scratch),
            start_new_session=True,
        )


def launcher(limits: Limits) -> Launcher:
    """Returns at once: the warm parent imports its libraries while the caller goes on."""
    return Forking(limits) if sys.platform == "linux" and hasattr(os, "fork") else Portable(limits)


class Portable(Launcher):
    def confine(self, isolation: str, secrets: list[Path]) -> None:
        if isolation != "none":
            raise Unconfined("confinement needs Linux")

    def start(self, preload: list[str]) -> Child:
        process = self._spawn("portable", preload, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout

        def reap() -> int:
            process.kill()
            return process.wait()

        return Child(process.stdout, process.stdin, lambda _: process.kill(), reap)


class Forking(Launcher):
    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._parent = self._spawn(
                "warm_parent", stdin=theirs.fileno(), stdout=subprocess.DEVNULL
            )

    def confine(self, isolation: str, secrets: list[Path]) -> None:
        refusals = []
        for self.isolation in ("landlock", "user") if isolation == "auto" else (isolation,):
            settings = {
                "isolation": self.isolation,
                "scratch": str(self.scratch),
                "secrets": [str(path) for path in secrets],
                "memory_mb": self.limits.memory_mb,
                "disk_mb": self.limits.disk_mb,
            }
            if (answer := self._ask(msgspec.json.encode(settings))) == "ready":
                return
            refusals.append(answer)
        raise Unconfined(", and ".join(dict.fromkeys(refusals)))

    def start(self, preload: list[str]) -> Child:
        (their_input, writer), (reader, their_output) = os.pipe(), os.pipe()
        try:
            request = [msgspec.json.encode(preload)]
            socket.send_fds(self._control, request, [their_input, their_output])
        finally:
            os.close(their_input)
            os.close(their_output)
        return Child(
            os.fdopen(reader, "rb"),
            os.fdopen(writer, "wb"),
            lambda pid: os.killpg(pid, signal.SIGKILL),
            lambda: int(self._ask(b"r")),
        )

    def cpu(self, child: psutil.Process) -> float:
        """From the clock that clock_getcpuclockid(3) names: finer than /proc, and far cheaper."""
        return time.clock_gettime(~child.pid << 3 | 2)

    def close(self) -> None:
        self._control.close()
        self._parent.kill()  # Its child dies with it.
        self._parent.wait()
        super().close()

    def _ask(self, request: bytes) -> str:
        with suppress(ConnectionError):
            self._control.send(request)
            if answer := self._control.recv(4096):
                return answer.decode()
        raise GraderError("the process that starts submissions has stopped")
