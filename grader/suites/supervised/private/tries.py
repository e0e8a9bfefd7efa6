"""Training is random, so each model has three tries."""

from collections.abc import Callable

from ..models import verdict


def three_tries(attempt: Callable[[], object]) -> None:
    if verdict(attempt) and verdict(attempt):
        attempt()
