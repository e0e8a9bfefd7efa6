"""Shapes first, then values: broadcasting and zip would hide an empty or misshapen answer."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from grader.model.failure import Failure
from grader.model.run import Curve
from grader.sandbox.remote import Remote, brief

# Room for float32, which handouts allow. The absolute part is relative to the largest entry.
RTOL, ATOL = 1e-4, 1e-5
CURVE_POINTS = 120

Shape = tuple[int | None, ...]


def that(condition: object, message: str, *, expected: str = "", actual: str = "") -> None:
    """Fail with `message` unless `condition` holds."""
    if not condition:
        raise Failure(message, expected=expected, actual=actual)


def array(value: Any, shape: Shape, what: str, *, finite: bool = True) -> np.ndarray:
    """`value` as a float64 array of `shape`, where None is any length.

    One value per row may come as `(n,)` or `(n, 1)`, and a lone number as any array of size one.
    """
    try:
        result = np.asarray(value)
    except ValueError:  # Rows of different lengths.
        result = np.asarray(None)
    if result.dtype.kind not in "biuf":
        kind = "a number" if shape == () else "an array of numbers"
        expected = kind if shape == () else f"an array of {_in_words(shape)}"
        raise Failure(f"{_capital(what)} is not {kind}.", expected=expected, actual=brief(value))
    given = result.shape
    if shape == () and result.size == 1:
        result = result.reshape(())
    elif len(shape) == 1 and result.shape[1:] == (1,):
        result = result[:, 0]
    elif shape[1:] == (1,) and result.ndim == 1:
        result = result[:, None]
    if result.shape != shape and not _fits(result.shape, shape):
        message = f"{_capital(what)} has the wrong shape."
        raise Failure(message, expected=_in_words(shape), actual=f"shape {given}")
    if finite and not np.isfinite(result).all():
        raise Failure(f"{_capital(what)} holds NaN or infinity.", actual=brief(result))
    return result.astype(float)


def number(value: Any, what: str, *, finite: bool = True) -> float:
    return float(array(value, (), what, finite=finite))


def sequence(value: Any, length: int | None, what: str) -> list[Any]:
    """`value` as a list of `length` items. Tuples arrive as lists."""
    items = list(value) if isinstance(value, np.ndarray) and value.ndim else value
    expected = "a list or tuple" + ("" if length is None else f" of {length} items")
    if not isinstance(items, list):
        raise Failure(
            f"{_capital(what)} is not a list or tuple.", expected=expected, actual=brief(value)
        )
    if length not in (None, len(items)):
        message = f"{_capital(what)} has the wrong number of items."
        raise Failure(message, expected=expected, actual=f"{len(items)} items")
    return items


def mapping(value: Any, keys: Iterable[Any], what: str) -> dict[Any, Any]:
    """The entries of the dict `value` for `keys`. A float key may have been rounded to float32."""
    that(isinstance(value, dict), f"{_capital(what)} is not a dict.", actual=brief(value))
    found = {}
    for key in keys:
        near = (
            k for k in value if type(k) is type(key) is float and abs(k - key) <= 1e-6 * abs(key)
        )
        if (given := key if key in value else next(near, None)) is None:
            raise Failure(
                f"{_capital(what)} lacks a key.",
                expected=f"the key {key!r}",
                actual=brief(list(value)),
            )
        found[key] = value[given]
    return found


def instance(value: Any, what: str) -> Any:
    """`value` is an object of the student's, so its methods can be called."""
    that(isinstance(value, Remote), f"{_capital(what)} is not an object.", actual=brief(value))
    return value


def is_close(
    actual: Any, expected: ArrayLike, *, rtol: float = RTOL, atol: float | None = None
) -> bool:
    """Whether `close` would pass."""
    target = np.asarray(expected, dtype=float)
    try:
        return bool((_excess(array(actual, target.shape, ""), target, rtol, atol) <= 0).all())
    except Failure:
        return False


def close(
    actual: Any, expected: ArrayLike, what: str, *, rtol: float = RTOL, atol: float | None = None
) -> np.ndarray:
    """`actual` has the shape and values of `expected`. A failure names the worst entry."""
    target = np.asarray(expected, dtype=float)
    result = array(actual, target.shape, what)
    excess = _excess(result, target, rtol, atol)
    if (excess <= 0).all():
        return result
    message = f"{_capital(what)} is wrong."
    if target.size <= 6:
        raise Failure(message, expected=brief(target), actual=brief(result))
    worst = np.unravel_index(np.argmax(excess), target.shape)
    index, count = [int(i) for i in worst], int((~(excess <= 0)).sum())
    raise Failure(
        message,
        expected=f"{target[worst]:.6g} at {index}",
        actual=f"{result[worst]:.6g} at {index}; {count} of {target.size} entries differ",
    )


def close_curve(
    actual: Any, expected: ArrayLike, what: str, *, rtol: float = RTOL, atol: float | None = None
) -> np.ndarray:
    """Like `close`, for one value per step. A failure names the first wrong step and draws both."""
    target = np.asarray(expected, dtype=float)
    result = array(actual, target.shape, what, finite=False)
    wrong = np.flatnonzero(~(_excess(result, target, rtol, atol) <= 0))
    if wrong.size:
        raise Failure(
            f"{_capital(what)} is wrong.",
            expected=f"{target[wrong[0]]:.6g} at step {wrong[0] + 1}",
            actual=f"{result[wrong[0]]:.6g} at step {wrong[0] + 1}, the first that differs",
            curve=curve(_capital(what), result, target),
        )
    return result


def curve(title: str, actual: np.ndarray, expected: np.ndarray) -> Curve:
    """Two learning curves for a Failure, thinned out to fit a report."""
    length = max(len(actual), len(expected))
    steps = range(0, length, length // CURVE_POINTS | 1)  # An odd stride keeps a zigzag visible.

    def thinned(values: np.ndarray) -> list[float | None]:
        picked = [float(values[i]) if i < len(values) else np.nan for i in steps]
        return [float(f"{value:.5g}") if abs(value) < 1e300 else None for value in picked]

    return Curve(title, [i + 1.0 for i in steps], thinned(actual), thinned(expected))


def _fits(given: Shape, shape: Shape) -> bool:
    pairs = zip(shape, given, strict=False)
    return len(given) == len(shape) and all(length in (None, actual) for length, actual in pairs)


def _in_words(shape: Shape) -> str:
    return f"shape {shape}".replace("None", "any") if shape else "one number"


def _excess(result: np.ndarray, target: np.ndarray, rtol: float, atol: float | None) -> np.ndarray:
    size, finite = np.abs(target), np.isfinite(target)
    if atol is None:
        atol = ATOL * size.max(initial=0, where=finite) + 1e-9
    return np.where(finite, np.abs(result - target) - rtol * size - atol, np.inf)


def _capital(what: str) -> str:
    """Capitalise a phrase, but not a name from the code."""
    starts_with_article = what.partition(" ")[0] in ("the", "a", "an", "each", "what", "your")
    return what[:1].upper() + what[1:] if starts_with_article else what
