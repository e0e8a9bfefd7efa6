"""The array type, and the argument checks that every assignment shares."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def require(condition: bool, message: str) -> None:
    """Refuse a bad argument now, before broadcasting turns it into a wrong answer."""
    if not condition:
        raise ValueError(message)


def require_count(name: str, value: int, minimum: int = 1) -> None:
    """Refuse anything but a whole number of at least `minimum`."""
    require(
        isinstance(value, int | np.integer) and value >= minimum,
        f"{name} must be a whole number, {minimum} or more, not {value!r}",
    )


def floats(name: str, values: ArrayLike, *shape: int | str) -> Array:
    """Return `values` as floats after checking their shape, where a word stands for any length.

    For example, `floats("points", points, "n", 2)` accepts any matrix with two columns.
    Single precision is kept, because it halves the time that training takes.
    """
    array = np.asarray(values)
    fits = array.ndim == len(shape) and all(
        isinstance(wanted, str) or wanted == length
        for wanted, length in zip(shape, array.shape, strict=True)
    )
    require(fits, f"{name} must have shape {shape}, not {array.shape}".replace("'", ""))
    return array if array.dtype == np.float32 else array.astype(float, copy=False)


def one_hot(labels: ArrayLike, n_classes: int) -> Array:
    """Return a row per label, with a one in the label's column and zeros elsewhere."""
    rows: Array = np.reshape(labels, (-1, 1)) == np.arange(n_classes)
    require(bool(rows.any(axis=1).all()), f"labels must be whole numbers from 0 to {n_classes - 1}")
    return rows.astype(float)


def spread(X: Array) -> Array:
    """Return each column's standard deviation, or 1 for a constant column: safe to divide by."""
    # Rounding can leave a constant column with a tiny deviation, so look at its range instead.
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)
