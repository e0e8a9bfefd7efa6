"""How a check says that the student's work is wrong."""

from typing import NamedTuple

from grader.model.run import Curve, Evidence, Outcome


class Mistake(NamedTuple):
    """A known mistake. `name` completes "41 students ..."; `hint` gives the idea, not the code."""

    name: str
    hint: str


class Failure(AssertionError):
    """Fails a check.

    Students read `message` even for a hidden check, so it must hold no input, no expected value
    and nothing that their code returned. Those go in `expected`, `actual` and `curve`.
    """

    outcome: Outcome = "failed"

    def __init__(
        self,
        message: str,
        *,
        expected: str = "",
        actual: str = "",
        curve: Curve | None = None,
        mistake: Mistake | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.mistake = mistake
        self.evidence = Evidence(expected=expected, actual=actual, curves=[curve] if curve else [])
        self.inputs = ""
        self.described = False

    def __str__(self) -> str:
        shown = ("call", "expected", "actual", "error", "place")
        details = [f"{key}: {text}" for key in shown if (text := getattr(self.evidence, key))]
        return "\n".join([self.message, *details])


class StudentError(Failure):
    """The student's code raised an exception."""


class Missing(StudentError):
    """The name is not defined, or is still the template's stub."""


class Forbidden(Failure):
    """The student's code used a library that the assignment forbids."""


class TimedOut(Failure):
    outcome = "timeout"


class Crashed(Failure):
    outcome = "crashed"
