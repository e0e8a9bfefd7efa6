"""Training is random, so each model has three tries."""

from collections.abc import Callable

from grader import expect


def verdict(check: Callable[[], object]) -> expect.Failure | None:
    """How `check` failed, if it did. A timeout, crash or forbidden library ends everything."""
    try:
        check()
    except expect.Failure as failure:
        if failure.outcome != "failed" or isinstance(failure, expect.Forbidden):
            raise
        return failure
    return None


def three_tries(attempt: Callable[[], object]) -> None:
    if verdict(attempt) and verdict(attempt):
        attempt()
