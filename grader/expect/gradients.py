"""Gradients against finite differences, which need no solution."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.expect.arrays import array, close, is_close, sequence
from grader.model.failure import Failure

Loss = Callable[[list[np.ndarray]], float]


def numeric_gradient(of: Loss, at: Sequence[np.ndarray], step: float = 1e-6) -> list[np.ndarray]:
    """Central differences of `of` for every entry of every array in `at`."""
    point = [np.array(each, dtype=float) for each in at]
    gradients = [np.zeros_like(each) for each in point]
    for values, slopes in zip(point, gradients, strict=True):
        for index in np.ndindex(values.shape):
            middle = values[index]
            values[index] = middle + step
            above = of(point)
            values[index] = middle - step
            slopes[index] = (above - of(point)) / (2 * step)
            values[index] = middle
    return gradients


def gradient(
    actual: Any,
    *,
    of: Loss,
    at: Sequence[np.ndarray],
    scales: Sequence[float] = (1.0,),
    names: Sequence[str] = (),
) -> float:
    """`actual` is the gradient of `of` for each array in `at`, all at one of `scales`.

    Returns that scale. A failure names the last wrong array, where backpropagation first departs.
    """
    names = names or [f"the gradient for array {i + 1}" for i in range(len(at))]
    items = sequence(actual, len(at), "the list of gradients")
    given = [array(g, x.shape, name) for g, x, name in zip(items, at, names, strict=True)]
    true = numeric_gradient(of, at)

    def wrong(scale: float) -> list[int]:
        return [i for i in range(len(at)) if not is_close(given[i], scale * true[i])]

    scale = min(scales, key=lambda s: (len(wrong(s)), np.abs(given[-1] - s * true[-1]).sum()))
    for index in wrong(scale)[-1:]:
        try:
            close(given[index], scale * true[index], names[index])
        except Failure as failure:
            failure.message += " Those after it are right." if index < len(at) - 1 else ""
            raise
    return scale
