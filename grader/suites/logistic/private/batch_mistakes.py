"""Diagnoses for the cost and for batch descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader import expect
from grader.expect import Mistake

from .. import task
from . import catalogue as known
from . import oracle, probes

Gradient = Callable[[np.ndarray], np.ndarray]


@expect.diagnoses("cost.examples", "cost.sigmoid", "cost.large_z")
def sigmoid(student: Any) -> Mistake | None:
    z = np.array([-2.0, 0.5, 3])
    if not expect.is_close(values := student.sigmoid(z), oracle.sigmoid(z)):
        return known.MIRRORED_SIGMOID if expect.is_close(values, oracle.sigmoid(-z)) else None
    try:
        large = expect.array(student.sigmoid(np.array([-1e3, -30, 1e3])), (3,), "", finite=False)
    except expect.StudentError as error:
        return known.OVERFLOW if "OverflowError" in error.evidence.error else None
    if np.isnan(large).any():
        return known.OVERFLOW
    return known.CAPPED_SIGMOID if large[0] == large[1] > 2 * oracle.EPSILON else None


@expect.diagnoses("cost.published", "cost.mean", "cost.confident")
def error(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w = oracle.problem(rng, 12)
    z, given = X @ w, student.cross_entropy(w, X, t)
    losses = oracle.losses(z, t)
    if expect.is_close(given, true := losses.mean(), atol=0.03):
        return sigmoid.function(student) or _guard(student, 0) or _guard(student, 1)
    candidates = [
        (known.SUMMED_ERROR, losses.sum()),
        (known.NEGATED_ERROR, -true),
        (known.ONE_CLASS, (t * losses).mean()),
        (known.BROADCAST, oracle.losses(z[:, None], t).mean()),
        (known.MIRRORED_SIGMOID, oracle.losses(-z, t).mean()),
        *((known.SHIFTED_ERROR, true + shift) for shift in (1, -1)),
        *((known.LOG_BASE, true / np.log(base)) for base in (2, 10)),
        *((known.WRONG_COUNT, losses.sum() / n) for n in (200, len(t) - 1, len(w))),
    ]
    return expect.first_match(given, candidates)


def _guard(student: Any, label: float) -> Mistake | None:
    """What goes wrong on one confidently wrong row."""
    w = np.array([1000.0 * (1 - 2 * label), 0, 0])
    try:
        loss = student.cross_entropy(w, np.ones((1, 3)), np.full(1, float(label)))
    except expect.StudentError as error:
        said = error.evidence.error
        return known.UNGUARDED_LOG if "math domain" in said or "positive input" in said else None
    if not np.isfinite(expect.number(loss, "", finite=False)):
        return known.UNGUARDED_LOG
    guards = [(known.LARGE_GUARD, -np.log(guard)) for guard in (1e-2, 1e-3, 1e-4)]
    return expect.first_match(loss, [(known.DROPPED_ROWS, 0), *guards])


@expect.diagnoses("descent.*")
def batch_steps(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w0 = oracle.problem(rng, 7)
    eta, count = 0.3, 4

    def run(gradient: Gradient, w: np.ndarray = w0, steps: int = count) -> np.ndarray:
        for _ in range(steps):
            w = w - eta * gradient(w)
        return w

    def true(w: np.ndarray, slope: np.ndarray | float = 1) -> np.ndarray:
        return np.asarray((slope * (oracle.sigmoid(X @ w) - t)) @ X / len(t))

    def scaled(factor: float) -> np.ndarray:
        return run(lambda w: factor * true(w))

    def one_by_one(w: np.ndarray) -> np.ndarray:
        gradient = np.zeros(3)
        for j in range(3):
            gradient[j] = true(w - eta * gradient)[j]
        return gradient

    def squared(w: np.ndarray) -> np.ndarray:
        return true(w, oracle.sigmoid(X @ w) * oracle.sigmoid(-X @ w))

    candidates = [
        (None, run(true)),
        (known.SUMMED_GRADIENT, scaled(len(t))),
        (known.DIVIDED_TWICE, scaled(1 / len(t))),
        (known.UPHILL, scaled(-1)),
        *((known.FACTOR_TWO, scaled(factor)) for factor in (2, 0.5)),
        *((known.WRONG_COUNT, scaled(len(t) / n)) for n in (200, len(t) - 1, len(w0))),
        (known.NO_SIGMOID, run(lambda w: (X @ w - t) @ X / len(t))),
        (known.SQUARED_ERROR, run(squared)),
        (known.FROZEN_BIAS, run(lambda w: true(w) * [1, 1, 0])),
        (known.STALE_GRADIENT, run(lambda w: true(w0))),
        (known.ONE_BY_ONE, run(one_by_one)),
        (known.IGNORED_START, run(true, np.array(task.START))),
        (known.STEP_SHORT, run(true, steps=count - 1)),
    ]
    given = task.weights(student.gradient_descent(X, t, w0, eta, count), 3)
    return expect.first_match(given, candidates)


@expect.diagnoses("descent.published", "descent.step", "descent.sizes")
def batch_clipping(student: Any) -> Mistake | None:
    def step(size: float) -> np.ndarray:
        X = np.array([[2.0 * size, 0, 1]])
        return task.weights(student.gradient_descent(X, np.ones(1), np.zeros(3), 1.0, 1), 3)[:1]

    is_capped = expect.is_close(step(100), step(200)) and 0.01 < step(100)[0] < 100
    return known.CLIPPED_GRADIENT if is_capped and expect.is_close(step(0.01), [0.01]) else None


@expect.diagnoses("descent.published", "descent.errors", "descent.long")
def batch_errors(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w, eta = probes.overshooting()
    true = oracle.errors_along(oracle.descent(X, t, w, eta, 4), X, t)
    errors = task.pair(student.gradient_descent(X, t, w, eta, 4))[1]
    best = [(known.BEST_SO_FAR, np.minimum.accumulate(side)) for side in (true[:-1], true[1:])]
    found = expect.first_match(errors, [(None, true[:-1]), (None, true[1:]), *best])
    return found or wrong_length(student.gradient_descent, rng)


def wrong_length(optimizer: Any, rng: np.random.Generator) -> Mistake | None:
    """Why a run has the wrong number of errors, from one that overshoots and one that creeps."""
    count = 520

    def errors(result: Any) -> np.ndarray:
        return expect.array(task.pair(result)[1], (None,), "", finite=False)

    X, t, w, eta = probes.overshooting()
    rough = errors(optimizer(X, t, w, eta, count))
    lengths = {
        count + 1: known.EXTRA_ERROR,
        count * len(t): known.ERROR_PER_STEP,
        task.ITERATIONS: known.FIXED_LENGTH,
    }
    if len(rough) in lengths:
        return lengths[len(rough)]
    rises = np.diff(rough) > task.SETTLED
    if 1 < len(rough) < count and rises[-1] and not rises[:-1].any():
        return known.STOPPED_ON_RISE
    changes = -np.diff(errors(task.without_bias(optimizer, *probes.mirrored(rng, 2), 0.5, count)))
    is_short = 1 < len(changes) < count - 1
    crossed = is_short and any(changes[-1] < x <= changes[-2] for x in (1e-3, 1e-4))
    return known.LOOSE_TOLERANCE if crossed else None
