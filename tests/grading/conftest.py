import shutil

import pytest

from grader.runner import Runner
from tests import tiny


@pytest.fixture(scope="package")
def runner():
    with Runner(tiny.assignment(), tiny.best_isolation()) as runner:
        yield runner


@pytest.fixture
def course(tmp_path):
    """A copy of the tiny course that a test may break."""
    return shutil.copytree(tiny.COURSE, tmp_path / "course", ignore=shutil.ignore_patterns("__py*"))
