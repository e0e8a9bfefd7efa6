"""Fixtures that several checks share, such as the conventions that a submission follows."""

from collections.abc import Callable
from typing import Any

import pytest


def shared(*, hidden: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Make a fixture that runs once per submission, with an import and seeds of its own.

    Its value, or its failure, is the same whichever check asks first, and that check's time limit
    pays for it. It must return plain data, since the student's objects do not outlive it. If it is
    `hidden`, its `rng` uses the rubric's seed and only hidden checks may ask for it.
    """

    def declare(function: Callable[..., Any]) -> Any:
        def fixture(request: pytest.FixtureRequest, _grading: Any) -> Any:
            return _grading.shared(function, hidden, request.getfixturevalue)

        fixture.__doc__ = function.__doc__
        return pytest.fixture(name=function.__name__)(fixture)

    return declare
