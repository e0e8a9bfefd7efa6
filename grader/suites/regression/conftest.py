import pytest

from .fairness import Fairly


@pytest.fixture
def fairly(student, sandbox):
    return Fairly(student, sandbox)
