import shutil

import pytest

from grader import rubric
from grader.authoring import kit as kit_files
from tests.authoring.helpers import EXAMPLE, write


@pytest.fixture
def course(tmp_path):
    """A copy of the k-means example, to change at will."""
    return shutil.copytree(EXAMPLE, tmp_path / "kmeans")


@pytest.fixture
def kit(tmp_path):
    """The k-means kit, without the rehearsal that a release spends seconds on."""
    assignment = rubric.load(EXAMPLE / "rubric.yaml").assignment("kmeans")
    return write(kit_files.files(assignment), tmp_path / "my kit é")
