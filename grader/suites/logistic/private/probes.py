"""Data on which the weights that stochastic descent returns show exactly what it did."""

import itertools

import numpy as np

from . import oracle


def mirrored(rng: np.random.Generator, rows: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One class is the other's mirror image, so every row gives the same step and the same loss."""
    t = (np.arange(rows) >= rows // 2).astype(float)
    row = rng.uniform(0.5, 1, 2) * [1, -1]
    return np.outer(2 * t - 1, row), t, -row


def overshooting() -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """X, t, w0 and a rate so large that the error keeps jumping up and down."""
    X, t = np.array([[4.0, 0, 1], [4, 0, 1], [5, 0, 1]]), np.array([0.0, 1, 1])
    return X, t, np.array([0.1, 0, 0]), 1.5


def every_run(
    X: np.ndarray, t: np.ndarray, w: np.ndarray, eta: float, steps: int, squash: oracle.Sigmoid
) -> tuple[np.ndarray, np.ndarray]:
    """Every sequence of rows, (runs, steps), and the weights along it, (runs, steps + 1, D)."""
    orders = np.array(list(itertools.product(range(len(t)), repeat=steps)))
    path = [np.tile(w, (len(orders), 1))]
    for rows in orders.T:
        misses = squash((path[-1] * X[rows]).sum(axis=1)) - t[rows]
        path.append(path[-1] - eta * misses[:, None] * X[rows])
    return orders, np.stack(path, axis=1)


def running_means(X: np.ndarray, t: np.ndarray, order: np.ndarray, path: np.ndarray) -> np.ndarray:
    """Each epoch's mean of the losses met on the way: a row's or all rows', before or after."""
    sides = path[:-1], path[1:]
    single = [oracle.losses((w * X[order]).sum(axis=1), t[order]) for w in sides]
    whole = [oracle.errors_along(w, X, t) for w in sides]
    return np.asarray(np.reshape([*single, *whole], (4, -1, len(t))).mean(axis=2))
