"""Reading the order of the examples from the weights that stochastic descent returns."""

from typing import Any

import numpy as np

from grader import expect

from . import task

TRACE = 1e-4  # A row's own input: too small to matter, but its weight records every visit.


def descend(
    student: Any, X: np.ndarray, t: np.ndarray, w: np.ndarray, eta: float, epochs: int
) -> list[Any]:
    """Stochastic descent with no bias, which would tie the rows' steps to one another."""
    return task.without_bias(student.stochastic_gradient_descent, X, t, w, eta, epochs)


def require_steps(student: Any) -> None:
    """So that made-up weights earn nothing: here any steps at all are along the one row."""
    row, t = np.array([1.0, -3]), np.array([0.0, 0, 1, 1])
    w, _ = descend(student, np.outer(2 * t - 1, row), t, np.zeros(2), 0.01, 1)
    is_along = 0 < abs(w[0]) < 1 and expect.is_close(w / w[0], row)
    expect.that(is_along, "The weights do not move along the examples' gradients.")


def counts(student: Any, rows: int) -> tuple[np.ndarray, Any]:
    """How many steps of size eta each row got in one epoch, and the optimizer's result.

    Each row has a weight to itself, which a visit moves by nearly eta * 0.5 * 0.01.
    """
    X, t = 0.01 * np.eye(rows), np.repeat([0.0, 1.0], rows // 2)
    w, errors = descend(student, X, t, np.zeros(rows), 0.2, 1)
    return w * (2 * t - 1) / 0.001, [w, errors]


def visits(student: Any, rows: int, epochs: int) -> np.ndarray:
    """A mark for each row: 0 if it was never visited, and the larger the earlier it was.

    The first column is a clock. It is mirrored, so each step shrinks the next by the same rule.
    """
    t = (np.arange(rows) >= rows // 2).astype(float)
    X = np.column_stack([2 * t - 1, TRACE * np.eye(rows)])
    eta = 3 / (rows * epochs)
    return np.asarray(np.abs(descend(student, X, t, np.zeros(rows + 1), eta, epochs)[0][1:]))


def check_random(student: Any, count: int) -> None:
    """In a random order the marks are exchangeable, so both counts below vary no more than coin
    flips do. Each raises a false alarm less than once in 1e6 runs.
    """
    require_steps(student)
    marks = visits(student, count, 1)
    rows = np.flatnonzero(marks)
    message = "The examples of an epoch are not taken one at a time in random order."
    expect.that(len(np.unique(marks)) > 0.4 * count, message)
    expect.proportion(int((np.diff(marks[rows]) > 0).sum()), len(rows) - 1, 0.5, message)
    early = np.argsort(-marks)[: len(rows) // 2]
    first_class = float((rows < count // 2).mean())
    expect.proportion(int((early < count // 2).sum()), len(early), first_class, message)
