from typing import Any

import pytest

from grader import expect

from . import basics


@expect.shared()
def wrong_basics(student: Any) -> list[str]:
    """Those that fail `basics.example`, which asks first and so pays for one that hangs."""
    wrong = []
    for name in basics.OPERATIONS:
        try:
            basics.judge(student, name)
        except expect.Failure:
            wrong.append(name)
    return wrong


@pytest.fixture
def repaired(wrong_basics: list[str], student: Any, sandbox: expect.Sandbox) -> Any:
    """The student's module, with working basics."""
    basics.repair(sandbox, student, wrong_basics)
    return student
