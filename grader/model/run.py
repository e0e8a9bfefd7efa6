"""What is asked of the runner and what it observed. Neither holds points or local paths."""

from typing import Literal

from msgspec import Struct

from grader.model.submission import Files

Status = Literal["graded", "unreadable", "grader_error"]
Outcome = Literal["passed", "failed", "timeout", "crashed", "blocked"]

HINT_FAULT = "A hint could not be worked out"  # Starts a flag. The grade stands all the same.


class Job(Struct, frozen=True):
    files: Files
    parts: list[str] = []  # Run only these parts and the checks that they need.
    seed: str | None = None  # Replaces the rubric's seed.
    pictures: bool = True


class Curve(Struct, frozen=True):
    """A learning curve beside the expected one. None stands for a value that is not finite."""

    title: str
    x: list[float]
    actual: list[float | None]
    expected: list[float | None]


class Evidence(Struct, kw_only=True, omit_defaults=True):
    """Everything that came from, or went to, student code. It is withheld for hidden checks."""

    call: str = ""
    expected: str = ""
    actual: str = ""
    error: str = ""
    place: str = ""
    source_line: str = ""
    output: str = ""
    figures: list[bytes] = []  # PNG
    curves: list[Curve] = []


class Result(Struct, kw_only=True):
    """One check's outcome. Apart from `evidence`, it holds only text that the suite wrote."""

    title: str
    outcome: Outcome
    message: str = ""
    hint: str = ""
    mistake: str = ""  # Completes "41 students ...", as in "left out the tanh derivative".
    evidence: Evidence | None = None
    inputs: str = ""  # The last call's arguments in full, for an appeal.


class Environment(Struct, frozen=True, kw_only=True):
    grader: str
    python: str
    numpy: str
    rubric_sha256: str = ""
    isolation: str


class Run(Struct, kw_only=True):
    status: Status
    sha256: str
    environment: Environment
    results: dict[str, Result] = {}  # By check id. Empty after a grader error.
    answers: dict[str, str] = {}
    code: dict[str, str] = {}  # The student's own source that was graded, by file name.
    notes: list[str] = []
    flags: list[str] = []
    retry: bool = False  # The machine, not the code, may have caused a kill or a timeout.
    student_cpu: float = 0.0  # Seconds spent inside the sandbox.
