"""Logistic regression written out independently of the solution."""

from collections.abc import Callable

import numpy as np

Sigmoid = Callable[[np.ndarray], np.ndarray]
EPSILON = 1e-5


def sigmoid(z: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(z / 2))


def losses(z: np.ndarray, t: np.ndarray) -> np.ndarray:
    return np.asarray(np.logaddexp(0, (1 - 2 * t) * z))


def error(w: np.ndarray, X: np.ndarray, t: np.ndarray) -> float:
    return float(losses(X @ w, t).mean())


def allowance(row_losses: np.ndarray) -> float:
    """How far the largest allowed epsilon, and float32, can move the mean of these losses."""
    guarded = -np.logaddexp(-row_losses, np.log(EPSILON))
    return float((row_losses - guarded).mean() + 2 * EPSILON * (1 + row_losses.mean()))


def descent(
    X: np.ndarray, t: np.ndarray, w: np.ndarray, eta: float, count: int, squash: Sigmoid = sigmoid
) -> np.ndarray:
    """The weights at the start and after each of `count` batch steps."""
    path = [w]
    for _ in range(count):
        path.append(path[-1] - eta * (squash(X @ path[-1]) - t) @ X / len(t))
    return np.array(path)


def errors_along(path: np.ndarray, X: np.ndarray, t: np.ndarray) -> np.ndarray:
    return np.asarray(losses(path @ X.T, t).mean(axis=-1))


def problem(
    rng: np.random.Generator, rows: int, columns: int = 3
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X with a last column of ones, labels sorted by class, and weights far from the best."""
    t = (np.arange(rows) >= 0.4 * rows).astype(float)
    X = rng.uniform(-1, 1, (rows, columns)) + 0.6 * (2 * t[:, None] - 1)
    X[:, -1] = 1
    return X, t, -rng.uniform(0.8, 1.6, columns) / columns
