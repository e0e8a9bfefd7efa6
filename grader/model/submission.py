"""A student's work, from the files as they were handed in to code that is ready to load."""

import hashlib
from typing import Literal

from msgspec import Struct

# Relative POSIX path -> content, exactly as handed in: archives are still packed.
Files = dict[str, bytes]

# Which value code gets of a global that changes after that code has run.
Reading = Literal["likely", "last", "first"]


def digest(files: Files) -> str:
    """One SHA-256 over the files' names and contents."""
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(name.encode(errors="replace") + b"\0" + hashlib.sha256(files[name]).digest())
    return total.hexdigest()


class Step(Struct, frozen=True):
    """One top-level statement. Steps run one by one, so a failure costs only what it binds."""

    source: str
    line: int  # Where `source` starts in its module's text, from 1.
    binds: list[str] = []


class Module(Struct, frozen=True, kw_only=True):
    """A script or a notebook as Python source."""

    origin: str  # The file's name as the student knows it.
    text: str
    steps: list[Step]  # What an import runs: definitions and their set-up, no experiments.
    cells: list[tuple[int, int]] = []  # For a notebook: (first line in `text`, cell number).

    def place(self, line: int) -> str:
        """Where the student finds this line of `text`."""
        for first, number in reversed(self.cells):
            if first <= line:
                return f"{self.origin}, cell {number}, line {line - first + 1}"
        return f"{self.origin}, line {line}"


class Submission(Struct, frozen=True, kw_only=True):
    """Keys are safe relative POSIX paths. Code runs in the folder of the file being run."""

    main: str | None  # The module that holds the graded names; None if there are only scripts.
    modules: dict[str, Module]  # By the path that imports them, such as "utils/helper.py".
    scripts: dict[str, list[Step]] = {}  # Every statement of the modules that may run as scripts.
    data: Files = {}  # Other files that the code may open, the template's included.
    broken: dict[str, str] = {}  # Name -> why its definition was lost, such as a syntax error.
    other_readings: list[Reading] = []  # Those that would give some code another value.
    answers: dict[str, str] = {}  # Hand-marked part's id -> the student's text.
    notes: list[str] = []  # For the student: what the grader skipped or decided.
    flags: list[str] = []  # For the instructor: what needs a person's eye.
