"""The student's own cost functions, so that a fault in them is not paid for again in descent."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from grader import expect

from .. import task
from . import oracle


def sigmoid(student: Any) -> oracle.Sigmoid:
    """The student's sigmoid if it is wrong but usable, and otherwise the true one."""

    def squash(z: np.ndarray) -> np.ndarray:
        return expect.array(student.sigmoid(z.ravel()), (z.size,), "sigmoid(z)").reshape(z.shape)

    z = np.linspace(-4, 4, 9)
    try:
        values = squash(z)
    except expect.Failure:
        return oracle.sigmoid
    is_right = expect.is_close(values, oracle.sigmoid(z))
    return oracle.sigmoid if is_right or not np.ptp(values) else squash


def with_either_sigmoid(student: Any, judge: Callable[[oracle.Sigmoid], None]) -> None:
    """Pass if `judge` does with the student's sigmoid, or else with the true one."""
    if (squash := sigmoid(student)) is not oracle.sigmoid:
        with suppress(expect.Failure), np.errstate(all="ignore"):
            return judge(squash)
    return judge(oracle.sigmoid)


def records(
    student: Any, errors: np.ndarray, path: np.ndarray, X: np.ndarray, t: np.ndarray
) -> bool:
    """Whether `errors` are the true or the student's own, before or after each step of `path`."""
    allowance = max(oracle.allowance(oracle.losses(X @ w, t)) for w in path)
    true = oracle.errors_along(path, X, t)
    if expect.match(errors, _before_and_after(true, len(errors)), atol=allowance):
        return True
    try:
        own = np.array([expect.number(student.cross_entropy(w, X, t), "") for w in path])
    except expect.Failure:
        return False
    return bool(np.ptp(own) and expect.match(errors, _before_and_after(own, len(errors))))


def running_means(
    student: Any, X: np.ndarray, t: np.ndarray, order: np.ndarray, path: np.ndarray
) -> dict[int, np.ndarray]:
    """Each epoch's mean of the student's cross_entropy on single rows, before or after a step."""
    try:
        losses = [
            expect.number(student.cross_entropy(w, X[[row]], t[[row]]), "")
            for side in (path[:-1], path[1:])
            for w, row in zip(side, order, strict=True)
        ]
    except expect.Failure:
        return {}
    means = np.reshape(losses, (2, -1, len(t))).mean(axis=2)
    return dict(enumerate(means)) if np.ptp(means) else {}


def shares_its_start(student: Any, sandbox: expect.Sandbox, name: str) -> bool:
    """Whether this optimizer works in place, and `compare_rates` lets one run spoil the next.

    On a single row even stochastic descent repeats exactly. The second comparison exposes a start
    that is kept between calls.
    """
    X, t, start = np.array([[1.0, -2, 1]]), np.array([1.0]), np.array(task.START)
    try:
        optimizer = getattr(student, name)
        if np.array_equal(sandbox.watch(optimizer, X, t, start, 0.5, 2)[1][2], start):
            return False
        for _ in range(2):
            curves = expect.mapping(student.compare_rates(optimizer, X, t), task.RATES, "")
            for rate, curve in curves.items():
                alone = task.errors(optimizer(X, t, start, rate, 2), 2)
                if not expect.is_close(expect.array(curve, (None,), "", finite=False)[:2], alone):
                    return True
    except expect.Failure:
        pass  # Other checks charge for whatever failed.
    return False


def _before_and_after(errors: np.ndarray, count: int) -> dict[str, np.ndarray]:
    return {"before": errors[:count], "after": errors[1 : count + 1]}
