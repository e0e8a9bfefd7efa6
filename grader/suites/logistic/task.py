"""What the handout fixes: the data, the rates, the published errors and the rule for stopping."""

import functools
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from grader import expect

RATES = (0.5, 0.3, 0.1, 0.05, 0.01)
OPTIMIZERS = ("gradient_descent", "stochastic_gradient_descent")
START = (0.1, 0.0, 0.0)
ITERATIONS = 500
SETTLED = 1.02e-5  # The handout's 1e-5, with room for float32.
EPSILON_EFFECT = 0.0015  # The most that a guarded logarithm moves a published error.
PUBLISHED_STEPS = np.array([0, 10, 100, 499])


class Published(NamedTuple):
    """Batch descent's errors for each rate, just before and just after each published step."""

    before: dict[float, tuple[float, ...]]
    after: dict[float, tuple[float, ...]]

    @property
    def first_error(self) -> float:
        return self.before[RATES[0]][0]

    def nearest(self, errors: np.ndarray, rate: float) -> tuple[np.ndarray, np.ndarray]:
        """The errors at the published steps that they reach, and the nearer published ones."""
        given = errors[PUBLISHED_STEPS[len(errors) > PUBLISHED_STEPS]]
        options = [np.array(table[rate][: len(given)]) for table in self]
        return given, min(options, key=lambda option: np.abs(option - given).sum())

    def matches(self, errors: np.ndarray, rate: float) -> bool:
        given, expected = self.nearest(errors, rate)
        close = expect.is_close(given, expected, atol=EPSILON_EFFECT)
        return close and len(given) > 1 and is_complete(errors, ITERATIONS)

    def failure(self, errors: np.ndarray, rate: float, message: str) -> expect.Failure:
        given, expected = self.nearest(errors, rate)
        steps = (PUBLISHED_STEPS[: len(given)] + 1).tolist()
        chart = expect.curve(f"The error at rate {rate}, at published steps", given, expected)
        chart.x[:] = steps
        return expect.Failure(
            message,
            expected=f"{expect.brief(expected)} at steps {steps} of {ITERATIONS}, rate {rate}",
            actual=f"{expect.brief(given)}, in a curve of {len(errors)} errors",
            curve=chart,
        )


ON_HANDOUT_DATA = Published(
    before={
        0.5: (0.694613, 1.6338, 0.7869, 0.2496),
        0.3: (0.694613, 0.8488, 0.4266, 0.2862),
        0.1: (0.694613, 0.6049, 0.4999, 0.3755),
        0.05: (0.694613, 0.6354, 0.5304, 0.4386),
        0.01: (0.694613, 0.6726, 0.6058, 0.5305),
    },
    after={
        0.5: (0.7910, 1.1620, 0.6374, 0.2496),
        0.3: (0.6882, 0.7397, 0.4249, 0.2861),
        0.1: (0.6706, 0.6002, 0.4994, 0.3753),
        0.05: (0.6800, 0.6318, 0.5300, 0.4384),
        0.01: (0.6913, 0.6713, 0.6053, 0.5305),
    },
)
ON_MOVED_DATA = Published(
    before={
        0.5: (0.691144, 1.3337, 0.6558, 0.2511),
        0.3: (0.691144, 0.6945, 0.4135, 0.2815),
        0.1: (0.691144, 0.5946, 0.4941, 0.3673),
        0.05: (0.691144, 0.6271, 0.5243, 0.4307),
        0.01: (0.691144, 0.6694, 0.5957, 0.5245),
    },
    after={
        0.5: (0.7285, 1.0127, 0.5521, 0.2510),
        0.3: (0.6671, 0.6421, 0.4126, 0.2814),
        0.1: (0.6675, 0.5898, 0.4936, 0.3671),
        0.05: (0.6775, 0.6231, 0.5240, 0.4305),
        0.01: (0.6881, 0.6679, 0.5952, 0.5244),
    },
)


@functools.cache
def handout_data(template: Path) -> tuple[np.ndarray, np.ndarray]:
    table = np.loadtxt(template / "data" / "logistic.csv", delimiter=",")
    return table[:, :3], table[:, 3]


def moved_data(template: Path) -> tuple[np.ndarray, np.ndarray]:
    """Near enough to the handout's to give the marker the same picture, but other numbers."""
    X, t = handout_data(template)
    return np.round(X * [1, 1.1, 1] - [0.25, 0, 0], 5), t


def has_settled(errors: np.ndarray) -> bool:
    return len(errors) > 1 and bool(abs(errors[-1] - errors[-2]) < SETTLED)


def is_complete(errors: np.ndarray, count: int) -> bool:
    return len(errors) >= count or has_settled(errors)


def weights(result: Any, size: int) -> np.ndarray:
    """The `w` of an optimizer's `(w, errors)`."""
    return expect.array(pair(result)[0], (size,), "the returned w")


def errors(result: Any, count: int, *, finite: bool = True) -> np.ndarray:
    """The errors of an optimizer's `(w, errors)`: `count` of them, or fewer if they settled."""
    found = expect.array(pair(result)[1], (None,), "the list of errors", finite=finite)
    expect.that(
        len(found) <= count and is_complete(found, count),
        "There must be one error per iteration or epoch. A run may stop early only once its last "
        "two errors differ by less than 1e-5.",
        expected=f"{count} errors",
        actual=f"{len(found)} errors, ending {expect.brief(found[-2:])}",
    )
    return found


def batch_errors(student: Any, X: np.ndarray, t: np.ndarray, rate: float) -> np.ndarray:
    return errors(student.gradient_descent(X, t, np.array(START), rate, ITERATIONS), ITERATIONS)


def without_bias(
    optimizer: Any, X: np.ndarray, t: np.ndarray, w: np.ndarray, eta: float, count: int
) -> list[Any]:
    """An optimizer's result on inputs that have no column of ones, though it may count on one.

    It gets one, beside inputs so enlarged, and a rate so reduced, that the bias stays near zero.
    """
    scale = 1000
    inputs = np.column_stack([scale * X, np.ones(len(t))])
    result = optimizer(inputs, t, np.append(w / scale, 0), eta / scale**2, count)
    return [scale * weights(result, len(w) + 1)[:-1], pair(result)[1]]


def pair(result: Any) -> list[Any]:
    return expect.sequence(result, 2, "the result (w, errors)")
