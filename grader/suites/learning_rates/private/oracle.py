"""The right answers, written apart from the solution, and the hidden data."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

EPSILON = 1e-5  # The most that may guard a logarithm.


def points(rng: np.random.Generator, n: int) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Unsorted x and noisy y, and a start that is far from their line."""
    x = rng.permutation(np.linspace(2.5, -1.5, n)) + rng.uniform(-0.2, 0.2, n)
    y = 1.5 * x + 2 + rng.choice([-1, 1], n) * rng.uniform(0.3, 1, n)
    return x, y, float(rng.uniform(-2, -1)), float(rng.uniform(-1, -0.5))


def line_cost(x: np.ndarray, y: np.ndarray, w: float, b: float) -> float:
    return float(np.sum((w * x + b - y) ** 2) / (2 * len(x)))


def line(
    x: np.ndarray, y: np.ndarray, w: float, b: float, rate: float, epochs: int
) -> tuple[float, float, np.ndarray]:
    path = []
    for _ in range(epochs):
        for x_i, y_i in zip(x.tolist(), y.tolist(), strict=True):
            step = rate * (w * x_i + b - y_i) / len(x)
            w, b = w - step * x_i, b - step
        path.append((w, b))
    return w, b, np.mean((np.array(path) @ [x, np.ones(len(x))] - y) ** 2, axis=1) / 2


def softmax(Z: np.ndarray) -> np.ndarray:
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def classes(
    rng: np.random.Generator, rows: int, features: int, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Rows sorted by class. Every class is there, and the first is the largest."""
    Y = np.eye(count)[np.sort(np.maximum(np.arange(rows) % (count + 1) - 1, 0))]
    centres = np.cos(np.outer(np.arange(1, count + 1), np.arange(1, features + 1)) * 1.3)
    return Y @ centres + rng.uniform(-0.4, 0.8, (rows, features)), Y


class Runs(NamedTuple):
    """Softmax regression, with a first axis for the orders that the rows may have come in."""

    weights: np.ndarray  # W, with b as its last row.
    totals: np.ndarray  # (orders, epochs, batches): a batch's summed cost, before its step.
    sizes: np.ndarray  # Of the batches.
    slack: float  # How far a guarded logarithm can move a cost.

    @property
    def costs(self) -> np.ndarray:
        return np.asarray((self.totals / self.sizes).mean(axis=2))


def runs(
    X: np.ndarray,
    Y: np.ndarray,
    rate: float,
    epochs: int,
    size: int,
    short: str = "used",
    shuffled: bool = True,
) -> Runs:
    """Every run that shuffling can give. A short batch is "used", "dropped" or "weighted"."""
    orders = _orders(len(X), size) if shuffled and size < len(X) else np.arange(len(X))[None]
    starts = range(0, len(X) - (size - 1) * (short == "dropped"), size)
    sizes = np.array([min(size, len(X) - start) for start in starts])
    X = np.column_stack([X, np.ones(len(X))])
    weights, totals = np.zeros((1, X.shape[1], Y.shape[1])), np.zeros((1, epochs, len(starts)))
    least = 1.0
    for epoch in range(epochs):
        rows = np.tile(orders, (len(weights), 1))
        weights, totals = weights.repeat(len(orders), axis=0), totals.repeat(len(orders), axis=0)
        for batch, start in enumerate(starts):
            x, y = X[rows[:, start : start + size]], Y[rows[:, start : start + size]]
            P = softmax(x @ weights)
            right = (P * y).sum(axis=2)
            totals[:, epoch, batch], least = -np.log(right).sum(axis=1), min(least, right.min())
            weights -= (
                rate
                / (size if short == "weighted" else sizes[batch])
                * (x.swapaxes(1, 2) @ (P - y))
            )
    return Runs(weights, totals, sizes, EPSILON / least + 3 * EPSILON)


def softmax_costs(X: np.ndarray, Y: np.ndarray, rate: float, epochs: int, size: int) -> np.ndarray:
    return np.asarray(runs(X, Y, rate, epochs, size, shuffled=False).costs[0])


@cache
def _orders(rows: int, size: int) -> np.ndarray:
    """One order for each way to deal the rows into batches."""
    every = np.array(list(permutations(range(rows))))
    within_batch = np.arange(1, rows) % size != 0
    return np.asarray(every[(np.diff(every)[:, within_batch] > 0).all(axis=1)])
