"""Trying a check without failing, to find a spelling or to charge a bug only once."""

from collections.abc import Callable
from typing import Any

from grader import expect


def holds(check: Callable[..., object], *arguments: Any) -> bool:
    try:
        check(*arguments)
    except expect.Failure as failure:
        if failure.outcome != "failed" or isinstance(failure, expect.Forbidden):
            raise
        return False
    return True


def spelling(names: tuple[str, ...], *checks: Callable[[str], object]) -> str:
    """The name that passes the first of `checks` that any name passes."""
    return next((name for check in checks for name in names if holds(check, name)), names[0])
