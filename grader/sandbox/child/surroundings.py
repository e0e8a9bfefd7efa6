"""What student code finds around it: seeded randomness, bounded output and no keyboard."""

import argparse
import builtins
import io
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import numpy as np

from grader.sandbox.child.displays import Inert

_entropy = random.Random()


def install() -> None:
    seed_generator = random.Random.seed

    def seed_or_draw(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_generator(self, _entropy.getrandbits(64) if a is None else a, version)

    # Unseeded generators draw from the check's seed instead of the operating system.
    vars(np.random.bit_generator)["randbits"] = _entropy.getrandbits
    random.Random.seed = seed_or_draw  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed
    vars(builtins).update(input=_no_keyboard, display=Inert(), get_ipython=Inert())
    vars(builtins).update(exit=sys.exit, quit=sys.exit)


def seed(value: int) -> None:
    _entropy.seed(value)
    random.seed(value + 1)
    np.random.seed(value % 2**32)


@contextmanager
def optional_arguments() -> Iterator[None]:
    """Set-up has no command line, and a required argument must not cost the others' defaults."""
    parser: Any = argparse.ArgumentParser
    before, parser.error = parser.error, Inert()
    try:
        yield
    finally:
        parser.error = before


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise EOFError("input() has no keyboard to read during grading")


class Output(io.RawIOBase):
    """Takes over stdout and stderr. Printing is free, so all but the tail is dropped."""

    def __init__(self, limit: int) -> None:
        self._limit, self._tail = limit, b""
        self._stream = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace", "\n")
        sys.stdout = sys.stderr = self._stream
        warnings.simplefilter("ignore")
        np.seterr(all="ignore")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._tail = (self._tail + bytes(data[-self._limit :]))[-self._limit :]
        return len(data)

    def text(self) -> str:
        with suppress(ValueError):  # The student closed it.
            self._stream.flush()
        return self._tail.decode(errors="replace") if self._limit else ""

    def forget(self) -> None:
        self.text()
        self._tail = b""
