"""Diagnoses, which a suite keeps in `private/mistakes.py`, out of the student's kit."""

from collections.abc import Callable
from typing import NamedTuple

from grader.model.failure import Mistake

Probe = Callable[..., Mistake | None]


class Diagnosis(NamedTuple):
    checks: tuple[str, ...]
    function: Probe


def diagnoses(*checks: str) -> Callable[[Probe], Diagnosis]:
    """Run this function if a check that matches one of these patterns, such as "cost.*", failed.

    It takes any of `student`, `sandbox`, `rng` and `solution`, probes the code afresh, and returns
    a Mistake only if that mistake reproduces the student's answer.
    """
    return lambda function: Diagnosis(checks, function)
