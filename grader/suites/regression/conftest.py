from typing import Any

import pytest

from grader import expect

from .fairness import Fairly


@pytest.fixture
def fairly(student: Any, sandbox: expect.Sandbox) -> Fairly:
    return Fairly(student, sandbox)
