"""One child process, with a watchdog that ends it when it passes a limit."""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from grader.model.errors import GraderError
from grader.model.failure import Crashed, Failure, TimedOut
from grader.model.submission import Files
from grader.sandbox.child import scratch
from grader.sandbox.child.messages import AnyMessage, Message, Returned
from grader.sandbox.child.wire import Channel, Garbled, Reference
from grader.sandbox.launchers import Launcher

TICK = 0.05
MAX_FILES = 2000


def wall_limit(cpu: float) -> float:
    """A backstop so generous that only a starved machine reaches it."""
    return 20 * cpu + 30


class Stopped(Exception):
    """The process is gone. `machine` says that its code may not be to blame."""

    def __init__(self, kind: type[Failure], reason: str, machine: bool = False) -> None:
        self.kind, self.reason, self.machine = kind, reason, machine


class Process:
    def __init__(
        self,
        launcher: Launcher,
        files: Files,
        preload: list[str],
        export: Callable[[Any], Reference],
        restore: Callable[[Reference], Any],
    ) -> None:
        self._scratch, self._limits = launcher.scratch, launcher.limits
        self._disk_limit = (self._limits.disk_mb << 20) + sum(map(len, files.values()))
        self._file_limit = MAX_FILES + 2 * len(files)
        self._child, self._clock = launcher.start(preload), launcher.cpu
        self.channel = Channel(self._child.reader, self._child.writer, export, restore)
        self._status: int | None = None
        self._closing = threading.Event()
        self._verdict: Stopped | None = None
        self._exchange, self._waiting = 0, False
        _write(self._scratch, files)
        try:
            hello = self.channel.receive()  # Sent before any student code has run.
        except EOFError:
            raise GraderError(f"the sandbox did not start (status {self._child.reap()})") from None
        assert isinstance(hello, Returned)
        self._process = psutil.Process(hello.value)
        self._threads = self._process.num_threads()
        self._memory = self._process.memory_info().vms
        self._last_cpu = self._clock(self._process)  # Without a clock there would be no limit.
        self.allow(self._limits.setup_cpu)
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def allow(self, seconds: float) -> None:
        """Start a new allowance. Sleeping counts as CPU time; waiting for a core does not."""
        self._slept = 0.0
        self._allowance = (self.cpu(), seconds, time.monotonic() + wall_limit(seconds))

    def used(self) -> float:
        return self.cpu() - self._allowance[0] + self._slept

    def cpu(self) -> float:
        if self._status is None:
            with suppress(psutil.Error, OSError):
                self._last_cpu = self._clock(self._process)
        return self._last_cpu

    def exchange(self, message: Message | None) -> AnyMessage:
        """Send `message`, if there is one, and wait for the child's next."""
        self._exchange += 1
        self._waiting = True
        try:
            if message is not None:
                self.channel.send(message)
            return self.channel.receive()
        except Garbled:
            raise self.garbled() from None
        except (EOFError, OSError):
            self.close()
            raise self._verdict or _ending(self._status or 0) from None
        finally:
            self._waiting = False

    def garbled(self) -> Stopped:
        self.close()
        return Stopped(Crashed, "wrote to the grader's own channel")

    def reusable(self) -> bool:
        """Whether the next check is safe from what this one left behind."""
        try:
            alone = self._status is None and self._process.num_threads() <= self._threads
            kept = self._process.memory_info().vms - self._memory
        except psutil.Error:
            return False
        lean = kept < self._limits.memory_mb << 18  # A quarter of the limit.
        # Just past its time, the watchdog could still strike during the next check.
        in_time = self._last_cpu - self._allowance[0] + self._slept <= self._allowance[1]
        return alone and lean and in_time and not (self._verdict or self._disk_is_full(share=0.5))

    def close(self) -> None:
        if self._status is not None:
            return
        self._closing.set()
        self._watchdog.join()
        self.cpu()
        self._status = self._child.reap()
        for pipe in (self._child.reader, self._child.writer):
            with suppress(OSError):
                pipe.close()
        with suppress(PermissionError):  # Windows may still hold a file of the dead process.
            scratch.empty(self._scratch)

    def _watch(self) -> None:
        exchange, cpu = -1, 0.0
        while not self._closing.wait(TICK):
            with suppress(psutil.Error, ProcessLookupError):
                if self._waiting and exchange == self._exchange and self._is_asleep():
                    self._slept += max(0.0, TICK - (self.cpu() - cpu))
                exchange, cpu = self._exchange, self.cpu()
                if verdict := self._passed_limit():
                    self._verdict = verdict
                    self._child.kill(self._process.pid)
                    return

    def _is_asleep(self) -> bool:
        return self._process.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)

    def _passed_limit(self) -> Stopped | None:
        start, seconds, deadline = self._allowance
        if self.cpu() - start + self._slept > seconds:
            return Stopped(TimedOut, "was still running at the time limit")
        if self._waiting and time.monotonic() > deadline:
            return Stopped(TimedOut, "was still running at the time limit", machine=True)
        # Linux also refuses the allocation itself; elsewhere this is the only guard.
        if self._process.memory_info().rss > (self._limits.memory_mb + 256) << 20:
            return Stopped(Crashed, f"used more than {self._limits.memory_mb} MB of memory")
        if self._disk_is_full():
            return Stopped(
                Crashed, f"wrote more than {self._limits.disk_mb} MB or {MAX_FILES} files"
            )
        return None

    def _disk_is_full(self, share: float = 1.0) -> bool:
        space = self._disk_limit - (1 - share) * (self._limits.disk_mb << 20)
        count = self._file_limit - (1 - share) * MAX_FILES
        folders = [str(self._scratch)]
        try:
            while folders and space >= 0 and count >= 0:
                with suppress(FileNotFoundError), os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        space -= entry.stat(follow_symlinks=False).st_size
                        count -= 1
                        folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
        except OSError:  # A folder that cannot be measured is one made to hide in.
            return True
        return space < 0 or count < 0


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        if ".." in path.parts or not path.is_relative_to(folder):
            raise GraderError(f"{name!r} would lie outside the scratch folder")
        # A name that this file system cannot hold costs only the code that opens it.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError, ValueError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _ending(status: int) -> Stopped:
    if status >= 0:
        return Stopped(Crashed, "ended the Python process")
    if -status == signal.SIGKILL:  # Not ours: most likely the kernel, short of memory.
        return Stopped(Crashed, "was killed", machine=True)
    return Stopped(Crashed, f"crashed Python ({signal.strsignal(-status)})")
