"""The checker process: one pytest session that collects a suite once and runs job after job."""

import os
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from grader.runner import protocol
from grader.sandbox import launchers


def main() -> None:
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A suite's print must not reach the protocol.
    os.umask(0o022)  # A throwaway user must be able to read its own files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    setup = msgspec.msgpack.decode(
        protocol.receive(reader), type=protocol.Setup, dec_hook=lambda _, text: Path(text)
    )
    with (
        suppress(KeyboardInterrupt),
        closing(launchers.launcher(setup.assignment.limits)) as launcher,
    ):
        try:
            from grader.runner.loop import JobLoop  # Imported while the warm parent warms up.

            JobLoop(setup, launcher, reader, writer).main()
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.stdout.flush()
    os._exit(0)
