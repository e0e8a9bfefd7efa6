"""`Model.train` against finite differences of the model's own predictions."""

from itertools import product
from typing import NamedTuple

import numpy as np

from grader import expect

from .model import ROWS, Net
from .weights import Weights

NUDGE = 2e-3  # Large enough for float32.
# A row counts 1 in a sum, and 1/n in the mean of a batch of n. A pass may have several batches.
SHARES = 1 / np.array(
    [s for s in product(range(1, ROWS + 1), repeat=ROWS) if all(s.count(n) % n == 0 for n in s)]
)


class Point(NamedTuple):
    """Weights and examples at which the error is smooth and every layer matters."""

    weights: Weights
    at: np.ndarray
    X: np.ndarray
    slopes: np.ndarray  # (rows, weights)
    doubt: np.ndarray


def descends(net: Net, draws: int = 1) -> None:
    """On one example every kind of descent takes the same step, however large."""
    for point in filter(None, (find_point(net) for _ in range(draws))):
        for row, slopes, doubt in zip(point.X, point.slopes, point.doubt, strict=True):
            size = round(net.rng.uniform(0.3, 0.9), 2)
            taken = step(net, point, row[None], size)
            excess = abs(taken - slopes) - doubt - 0.005 * abs(slopes) - 1e-3
            if excess.max() > 0:
                raise _wrong_step(point, excess, slopes * size, taken * size)


def combines_rows(net: Net) -> None:
    """A small step on several examples adds up, or averages, the steps on each."""
    misses = 0
    while misses < 2:  # Once may be chance: a pass of small steps can cross a ReLU's kink.
        if (point := find_point(net)) is None:
            return
        alone = np.array([step(net, point, row[None], 0.01) for row in point.X])
        largest = abs(alone).max()
        expect.that(largest > 0, "`train` does not change the weights.")
        together = step(net, point, point.X, 2e-4 / largest)
        allowed = 0.02 * SHARES @ abs(alone) + 0.015 * largest * SHARES.max(axis=1, keepdims=True)
        if (abs(together - SHARES @ alone) <= allowed).all(axis=1).any():
            return
        misses += 1
    raise expect.Failure(
        "A step on several examples must follow the sum or the mean of their own gradients, "
        "in the same way for every weight and bias."
    )


def step(net: Net, point: Point, X: np.ndarray, size: float) -> np.ndarray:
    """The gradient that one iteration on `X` followed."""
    net.model.setInput(X)
    point.weights.write(point.at)
    net.model.train(1, float(size))
    net.predict(point.X)  # A cache may still refer to the arrays from before the step.
    return np.asarray((point.at - point.weights.flatten(net.arrays())) / size)


def find_point(net: Net) -> Point | None:
    if (weights := net.weights) is None:
        return None
    centre, spread = {"R": (0.3, 1.0), "S": (0, 2.2), "L": (0, 0.9)}[net.shape.activation]
    kinks = 0
    for _ in range(150):
        X = net.examples(ROWS)
        X[1, :2] = (
            -X[0, :2] * 0.8
        )  # What switches a unit on for one row switches it off for another.
        weights.write(net.rng.normal(centre, spread, weights.size) / np.sqrt(net.shape.width))
        predicted = net.predict(X)
        if abs(predicted - 0.5).max() > 0.47 or np.ptp(predicted, axis=0).max() < 0.05:
            continue
        at, middle = weights.flatten(net.arrays()), net.errors(X)
        above, below = (
            _nudged(net, weights, at, X, by) - middle[:, None] for by in (NUDGE, -NUDGE)
        )
        slopes, doubt = (above - below) / (2 * NUDGE), abs(above + below) / NUDGE
        kinks += 1
        if (doubt <= 0.03 * abs(slopes).max() + 2e-3).all() or kinks == 4:
            return Point(weights, at, X, slopes, doubt)
    return None


def _nudged(net: Net, weights: Weights, at: np.ndarray, X: np.ndarray, by: float) -> np.ndarray:
    """Each row's error with each weight in turn moved."""
    errors = []
    for path, values in weights.split(at).items():
        for unit in np.eye(values.size):
            weights.store({path: np.asarray(values + by * unit.reshape(values.shape))})
            errors.append(net.errors(X))
        weights.store({path: values})
    return np.transpose(errors)


def _wrong_step(
    point: Point, excess: np.ndarray, wanted: np.ndarray, taken: np.ndarray
) -> expect.Failure:
    worst, split = int(excess.argmax()), point.weights.split(excess)
    names = [f"self{p}{list(i) or ''}" for p, a in split.items() for i in np.ndindex(a.shape)]
    wrong = [f"self{path}" for path, values in split.items() if values.max() > 0]
    return expect.Failure(
        "On one example, an iteration must move every weight by `stepSize` times the gradient of "
        "the cross-entropy, downhill.",
        expected=f"{names[worst]} changes by {-wanted[worst] + 0:.4g}",
        actual=f"it changes by {-taken[worst] + 0:.4g}; wrong steps in {', '.join(wrong[:8])}",
    )
