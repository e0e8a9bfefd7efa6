"""A suite's fixtures, in grading and under `pytest -p grader.plugin --submission PATH`."""

from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

from grader.expect import Sandbox
from grader.plugin.grading import GRADING, Grading
from grader.sandbox.remote import Remote


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader")
    group.addoption("--submission", type=Path, help="the file or folder to run the suite against")
    group.addoption("--rubric", type=Path, help="default: the packaged rubric.yaml")
    group.addoption("--isolation", default="none", help="auto confines the submission")


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Iterator[None]:
    if session.config.option.submission is None:
        return (yield)
    from grader.plugin.standalone import attached

    with attached(session):
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Function) -> None:
    if GRADING not in item.config.stash:
        raise pytest.UsageError("name the work to check with --submission PATH")
    item.config.stash[GRADING].before(item)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Function, call: pytest.CallInfo[None]) -> None:
    if GRADING in item.config.stash:
        item.config.stash[GRADING].after(item, call)


@pytest.fixture
def student(_grading: Grading) -> Remote:
    """The submission's module, freshly imported and seeded for this check."""
    return _grading.session.student


@pytest.fixture
def sandbox(_grading: Grading) -> Sandbox:
    """Figures, scripts, replays, and the arrays inside the student's objects."""
    return Sandbox(_grading.session)


@pytest.fixture
def rng(_grading: Grading) -> np.random.Generator:
    """Seeded by the check's name, and for a hidden check by the rubric's seed as well."""
    return _grading.rng()


@pytest.fixture
def solution(_grading: Grading) -> ModuleType:
    """The reference module. A student's kit lacks it, so it is for hidden checks only."""
    return _grading.solution()


@pytest.fixture(scope="session")
def template(request: pytest.FixtureRequest) -> Path:
    """The folder of the handout and its data."""
    return request.config.stash[GRADING].assignment.template


@pytest.fixture
def _grading(request: pytest.FixtureRequest) -> Grading:
    return request.config.stash[GRADING]
