"""Diagnoses for stochastic descent."""

from typing import Any

import numpy as np

from grader import expect
from grader.expect import Mistake

from .. import order, task
from . import catalogue as known
from . import oracle, probes
from .batch_mistakes import wrong_length


@expect.diagnoses("stochastic.example", "stochastic.steps", "stochastic.count")
def stochastic_steps(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w = probes.mirrored(rng, 8)

    def run(eta: float, steps: int) -> np.ndarray:
        return np.asarray(oracle.descent(X[:1], t[:1], w, eta, steps)[-1])

    given = order.descend(student, X, t, w, 0.5, 2)[0]
    candidates = [
        (known.DIVIDED_BY_N, run(0.5 / 8, 16)),
        (known.ONE_STEP, run(0.5, 2)),
        (known.UPHILL, run(-0.5, 16)),
        (known.STALE_PREDICTIONS, run(0.5 * 8, 2)),
    ]
    return expect.first_match(given, candidates) or _in_visits(student) or _in_rate(student)


def _in_visits(student: Any) -> Mistake | None:
    """A count below zero is a row that was given the other label."""
    counts = order.counts(student, 210)[0]
    if not expect.is_close(counts, whole := counts.round(), atol=0.01):
        return None
    if whole.min() < 0 < whole.max():
        return known.LABELS_APART
    return known.FEW_STEPS if 1 < whole.sum() < len(whole) else None


def _in_rate(student: Any) -> Mistake | None:
    X, t, w = np.ones((1, 3)), np.ones(1), np.zeros(3)
    true = oracle.descent(X, t, w, 0.5, 3)[1:, 0]
    ends = [student.stochastic_gradient_descent(X, t, w, 0.5, epochs) for epochs in (1, 2, 3)]
    given = np.array([task.weights(end, 3)[0] for end in ends])
    is_slower = given[0] < given[1] < given[2] < true[2] - 1e-4
    is_right = expect.is_close(student.sigmoid(true), oracle.sigmoid(true))
    is_first_right = expect.is_close(given[0], true[0])
    return known.DECAYING_RATE if is_right and is_first_right and is_slower else None


@expect.diagnoses("stochastic.shuffled", "stochastic.order")
def stochastic_order(student: Any) -> Mistake | None:
    marks = order.visits(student, 40, 1)
    if not marks.all() or len(np.unique(marks)) < len(marks):
        return None
    if (np.diff(marks) < 0).all():
        return known.IN_ORDER
    if (np.diff(np.roll(marks, -marks.argmax())) < 0).all():
        return known.ROTATED
    first, second = np.split(marks, 2)
    return known.BY_CLASS if first.min() > second.max() or second.min() > first.max() else None


@expect.diagnoses("stochastic.rows")
def stochastic_rows(student: Any) -> Mistake | None:
    used = np.flatnonzero(order.visits(student, 30, 30))
    if not 0 < len(used) < 30:
        return None
    if (np.diff(used) == 1).all():
        return known.SOME_ROWS
    takes_every_step = expect.is_close(order.counts(student, 30)[0].sum(), 30, atol=0.1)
    return known.ONE_SAMPLE if takes_every_step else None


@expect.diagnoses("stochastic.errors")
def stochastic_errors(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w = oracle.problem(rng, 12)
    error = task.errors(student.stochastic_gradient_descent(X, t, w, 1e-7, 1), 1)[0]
    losses = oracle.losses(X @ w, t)
    single = [(known.SINGLE_LOSS, loss) for loss in losses]
    return expect.first_match(
        error, [(None, losses.mean()), (known.SUMMED_ERROR, losses.sum()), *single]
    )


@expect.diagnoses("stochastic.finite")
def stochastic_guard(student: Any) -> Mistake | None:
    def is_finite(size: float) -> bool:
        X, t, w = np.ones((2, 3)), np.array([0.0, 1]), np.full(3, size)
        result = student.stochastic_gradient_descent(X, t, w, 0.01, 1)
        task.weights(result, 3)
        return bool(np.isfinite(task.errors(result, 1, finite=False)).all())

    return known.UNGUARDED_LOG if is_finite(1.0) and not is_finite(20.0) else None


@expect.diagnoses("stochastic.epochs")
def stochastic_length(student: Any, rng: np.random.Generator) -> Mistake | None:
    return wrong_length(student.stochastic_gradient_descent, rng)
