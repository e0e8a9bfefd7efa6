"""Allowed conventions and known mistakes are both named candidates for an answer."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from grader.expect.arrays import RTOL, close, is_close

Name = TypeVar("Name")


def match(
    actual: Any, candidates: Mapping[Name, Any], *, rtol: float = RTOL, atol: float | None = None
) -> list[Name]:
    """The names of the candidates that reproduce `actual`. A candidate may be a list of arrays."""
    return [name for name, value in candidates.items() if _same(actual, value, rtol, atol)]


def first_match(actual: Any, candidates: Iterable[tuple[Name, Any]]) -> Name | None:
    """Like `match` for (name, value) pairs, where a name may repeat and the earliest wins."""
    return next((name for name, value in candidates if _same(actual, value, RTOL, None)), None)


def one_of(
    actual: Any,
    candidates: Mapping[Name, Any],
    what: str,
    *,
    rtol: float = RTOL,
    atol: float | None = None,
) -> list[Name]:
    """Like `match` for arrays, but with no match it fails against the nearest candidate."""
    if names := match(actual, candidates, rtol=rtol, atol=atol):
        return names

    def distance(value: Any) -> float:
        try:
            return float(np.abs(np.asarray(actual, float).ravel() - np.ravel(value)).sum())
        except (TypeError, ValueError):
            return np.inf

    close(actual, min(candidates.values(), key=distance), what, rtol=rtol, atol=atol)
    raise ValueError("one_of takes arrays as candidates")


def _same(actual: Any, value: Any, rtol: float, atol: float | None) -> bool:
    if isinstance(value, list | tuple) and any(isinstance(item, np.ndarray) for item in value):
        return (
            isinstance(actual, list | tuple)
            and len(actual) == len(value)
            and all(_same(a, v, rtol, atol) for a, v in zip(actual, value, strict=True))
        )
    return is_close(actual, value, rtol=rtol, atol=atol)
