"""Calling the two training functions, and reading what they return."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from grader import expect


class Line(NamedTuple):
    w: float
    b: float
    costs: Any


class Classifier(NamedTuple):
    W: np.ndarray
    b: np.ndarray
    costs: Any


def line(student: Any, *arguments: Any) -> Line:
    result = student.linear_regression(*arguments)
    w, b, costs = expect.sequence(result, 3, "what linear_regression returns")
    return Line(expect.number(w, "w"), expect.number(b, "b"), costs)


def classifier(student: Any, X: np.ndarray, Y: np.ndarray, *settings: float) -> Classifier:
    result = student.softmax_regression(X, Y, *settings)
    W, b, costs = expect.sequence(result, 3, "what softmax_regression returns")
    W = expect.array(W, (X.shape[1], Y.shape[1]), "W")
    with suppress(expect.Failure):
        b = expect.array(b, (1, Y.shape[1]), "b", finite=False)[0]
    return Classifier(W, expect.array(b, (Y.shape[1],), "b"), costs)


def own_bias_layout(student: Any) -> tuple[int, ...]:
    """How the student's training shapes `b`, since their `accuracy` may rely on it."""
    with suppress(expect.StudentError):
        result = student.softmax_regression(np.eye(3), np.eye(3), 0.1, 1, 3)
        for shape, layout in (((1, 3), (1, -1)), ((3, 1), (-1, 1))):
            with suppress(expect.Failure):
                b = expect.sequence(result, 3, "the result")[1]
                expect.array(b, shape, "b")
                if np.shape(b) == shape:
                    return layout
    return (-1,)


def judge_accuracy(student: Any, expected: float, *arguments: np.ndarray) -> None:
    """With `b` shaped (classes,), or else in the student's own layout."""
    *others, b = arguments
    with suppress(expect.StudentError):
        if expect.is_close(student.accuracy(*others, b), expected):
            return
    b = b.reshape(own_bias_layout(student))
    expect.close(student.accuracy(*others, b), expected, "the accuracy")


def distinct(values: np.ndarray) -> int:
    """How many values there are that differ by more than the rounding of float32."""
    return 1 + int((np.diff(np.sort(values)) > 1e-5 * np.abs(values).max()).sum())


def histories(student: Any) -> int:
    """How many different sequences of batches 45 like rows went through, in 3 epochs of 4 batches.

    Each row has a feature of its own, whose weight records the bias at the row's visits.
    """
    labels = np.arange(48) % 16 == 5
    W = classifier(student, np.eye(48), np.eye(2)[labels.astype(int)], 0.25, 3, 12).W
    lead = W[:, 0] - W[:, 1]
    message = "Training must visit every row, and move its weights towards that row's own class."
    expect.that((np.where(labels, -lead, lead) > 0).all(), message)
    return distinct(lead[~labels])
