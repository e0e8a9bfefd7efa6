"""The tiny assignment in samples/course, and ways to grade code against it."""

import functools
import os
import textwrap
from pathlib import Path

import pytest

from grader import rubric
from grader.model.errors import Unconfined
from grader.model.run import Job
from grader.runner import Runner

COURSE = Path(__file__).parent / "samples" / "course"
RUBRIC = COURSE / "rubric.yaml"
CORRECT = (COURSE / "solution" / "stats.py").read_text()


def assignment():
    return rubric.load(RUBRIC).assignment("stats")


@functools.cache
def best_isolation():
    """Our own code needs no confinement, so the tests also pass on a machine that offers none."""
    try:
        with Runner(assignment(), "landlock"):
            return "landlock"
    except Unconfined:
        return "none"


def require(isolation):
    if isolation == "landlock" and best_isolation() != "landlock":
        pytest.skip("this machine has no Landlock or no libseccomp")
    if isolation == "user" and getattr(os, "geteuid", lambda: 1)() != 0:
        pytest.skip("only root can confine by user")


def grade(runner, extra="", **options):
    """Grade the correct file with `extra` appended, so that its definitions win."""
    return runner.run(Job({"stats.py": f"{CORRECT}\n{textwrap.dedent(extra)}".encode()}, **options))


def outcomes(run):
    assert run.status == "graded", run.notes
    return {check: result.outcome for check, result in run.results.items()}
