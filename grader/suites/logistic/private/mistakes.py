"""Naming the mistake in a function, by finding the one that reproduces its answers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from grader import expect
from grader.expect import Mistake

from .. import order, stand_in, task
from ..forms import rates_named
from . import catalogue as known
from . import oracle, own, probes

Gradient = Callable[[np.ndarray], np.ndarray]


@expect.diagnoses("cost.examples", "cost.sigmoid", "cost.large_z")
def sigmoid(student: Any) -> Mistake | None:
    z = np.array([-2.0, 0.5, 3])
    if not expect.is_close(values := student.sigmoid(z), oracle.sigmoid(z)):
        return _reproducing(values, {known.MIRRORED_SIGMOID: oracle.sigmoid(-z)})
    try:
        large = expect.array(student.sigmoid(np.array([-1e3, 1e3])), (2,), "", finite=False)
    except expect.StudentError as error:
        return known.OVERFLOW if "OverflowError" in error.evidence.error else None
    return known.OVERFLOW if np.isnan(large).any() else None


@expect.diagnoses("cost.published", "cost.mean", "cost.confident")
def error(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w = oracle.problem(rng, 12)
    z, given = X @ w, student.cross_entropy(w, X, t)
    losses = oracle.losses(z, t)
    if not expect.is_close(given, true := losses.mean(), atol=0.03):
        candidates = {
            known.SUMMED_ERROR: [losses.sum()],
            known.NEGATED_ERROR: [-true],
            known.SHIFTED_ERROR: [true + 1, true - 1],
            known.ONE_CLASS: [(t * losses).mean()],
            known.LOG_BASE: [true / np.log(2), true / np.log(10)],
            known.BROADCAST: [oracle.losses(z[:, None], t).mean()],
            known.MIRRORED_SIGMOID: [oracle.losses(-z, t).mean()],
        }
        fits = (
            m for m, values in candidates.items() if expect.match(given, dict(enumerate(values)))
        )
        return next(fits, None)
    if own_fault := sigmoid.function(student):
        return own_fault
    wrong = student.cross_entropy(np.array([1000.0, 0, 0]), np.ones((1, 3)), np.zeros(1))
    if not np.isfinite(expect.number(wrong, "", finite=False)):
        return known.UNGUARDED_LOG
    guards = {guard: -np.log(guard) for guard in (1e-2, 1e-3, 1e-4)}
    return known.LARGE_GUARD if expect.match(wrong, guards, rtol=1e-3) else None


@expect.diagnoses("descent.*")
def batch_steps(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w0 = oracle.problem(rng, 6)
    eta, count = 0.3, 4

    def run(gradient: Gradient, w: np.ndarray = w0, steps: int = count) -> np.ndarray:
        for _ in range(steps):
            w = w - eta * gradient(w)
        return w

    def true(w: np.ndarray, slope: np.ndarray | float = 1) -> np.ndarray:
        return np.asarray((slope * (oracle.sigmoid(X @ w) - t)) @ X / len(t))

    candidates = {
        known.SUMMED_GRADIENT: run(lambda w: true(w) * len(t)),
        known.DIVIDED_TWICE: run(lambda w: true(w) / len(t)),
        known.UPHILL: run(lambda w: -true(w)),
        known.NO_SIGMOID: run(lambda w: (X @ w - t) @ X / len(t)),
        known.SQUARED_ERROR: run(lambda w: true(w, oracle.sigmoid(X @ w) * oracle.sigmoid(-X @ w))),
        known.FROZEN_BIAS: run(lambda w: true(w) * [1, 1, 0]),
        known.STALE_GRADIENT: run(lambda w: true(w0)),
        known.IGNORED_START: run(true, np.array(task.START)),
        known.STEP_SHORT: run(true, steps=count - 1),
    }
    return _reproducing(task.weights(student.gradient_descent(X, t, w0, eta, count), 3), candidates)


@expect.diagnoses("descent.published", "descent.errors", "descent.long")
def batch_length(student: Any, rng: np.random.Generator) -> Mistake | None:
    return _length(student.gradient_descent, rng)


@expect.diagnoses("rates.start", "rates.calls")
def start(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Mistake | None:
    X, t, _ = oracle.problem(rng, 5)
    runs = stand_in.compare(student, None, X, t, {}).runs
    if not runs:
        return None
    if len(runs) > 1 and expect.is_close(runs[1].w0, stand_in.final_weights(runs[0].eta)):
        return known.NOT_RESET
    shared = (own.shares_its_start(student, sandbox, name) for name in task.OPTIMIZERS)
    return known.NOT_RESET if any(shared) else None


@expect.diagnoses("rates.*")
def optimizer(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, _ = oracle.problem(rng, 5)
    comparison = stand_in.compare(student, None, X, t, {})
    if comparison.runs:
        return None
    curve = expect.mapping(comparison.result, [0.5], "")[0.5]
    is_batch = expect.is_close(curve, task.batch_errors(student, X, t, 0.5))
    return known.FIXED_OPTIMIZER if is_batch else None


@expect.diagnoses("rates.plot", "rates.legend")
def legend(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Mistake | None:
    X, t, _ = oracle.problem(rng, 5)
    curves = stand_in.made_up_curves(rng)
    for panel in expect.panels(stand_in.compare(student, sandbox, X, t, curves).figures):
        pairs = [
            (r, n) for s in panel.series for r in expect.match(s.y, curves) for n in rates_named(s)
        ]
        if sorted(n for _, n in pairs) == sorted(task.RATES) and any(r != n for r, n in pairs):
            return known.WRONG_LEGEND
    return None


@expect.diagnoses("stochastic.example", "stochastic.steps", "stochastic.count")
def stochastic_steps(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w = probes.mirrored(rng, 8)

    def run(eta: float, steps: int) -> np.ndarray:
        return np.asarray(oracle.descent(X[:1], t[:1], w, eta, steps)[-1])

    given = task.weights(student.stochastic_gradient_descent(X, t, w, 0.5, 2), 3)
    candidates = {
        known.DIVIDED_BY_N: run(0.5 / 8, 16),
        known.ONE_STEP: run(0.5, 2),
        known.UPHILL: run(-0.5, 16),
    }
    if mistake := _reproducing(given, candidates):
        return mistake
    # With a weight to each row, a weight's sign tells which label its row was given.
    t = np.repeat([0.0, 1.0], 20)
    result = student.stochastic_gradient_descent(np.eye(40), t, np.zeros(40), 0.2, 1)
    steps = task.weights(result, 40) * (2 * t - 1)
    is_mixed = expect.is_close(np.abs(steps), np.full(40, 0.1)) and steps.min() < 0 < steps.max()
    return known.LABELS_APART if is_mixed else None


@expect.diagnoses("stochastic.shuffled", "stochastic.order")
def stochastic_order(student: Any) -> Mistake | None:
    return known.IN_ORDER if (np.diff(order.visits(student, 30, 1)) < 0).all() else None


@expect.diagnoses("stochastic.rows")
def stochastic_rows(student: Any) -> Mistake | None:
    used = np.flatnonzero(order.visits(student, 20, 30))
    return known.SOME_ROWS if 0 < len(used) < 20 and (np.diff(used) == 1).all() else None


@expect.diagnoses("stochastic.errors")
def stochastic_errors(student: Any, rng: np.random.Generator) -> Mistake | None:
    X, t, w = oracle.problem(rng, 12)
    error = task.errors(student.stochastic_gradient_descent(X, t, w, 1e-7, 1), 1)
    losses = oracle.losses(X @ w, t)
    if expect.match(error, dict(enumerate(losses[:, None]))):
        return known.SINGLE_LOSS
    return _reproducing(error, {known.SUMMED_ERROR: losses.sum(keepdims=True)})


@expect.diagnoses("stochastic.epochs")
def stochastic_length(student: Any, rng: np.random.Generator) -> Mistake | None:
    return _length(student.stochastic_gradient_descent, rng)


def _length(optimizer: Any, rng: np.random.Generator) -> Mistake | None:
    """Why a run has the wrong number of errors, from one that overshoots and one that creeps."""

    def errors(X: np.ndarray, t: np.ndarray, w: np.ndarray, eta: float) -> np.ndarray:
        return expect.array(task.pair(optimizer(X, t, w, eta, 400))[1], (None,), "")

    X, t = np.array([[4.0, 0, 1], [4, 0, 1], [5, 0, 1]]), np.array([0.0, 1, 1])
    rough = errors(X, t, np.array(task.START), 3)
    if len(rough) == 401:
        return known.EXTRA_ERROR
    rises = np.diff(rough) > task.SETTLED
    if 1 < len(rough) < 400 and rises[-1] and not rises[:-1].any():
        return known.STOPPED_ON_RISE
    changes = -np.diff(errors(*probes.mirrored(rng, 2), 0.5))
    crossed = 1 < len(changes) < 399 and any(changes[-1] < x <= changes[-2] for x in (1e-3, 1e-4))
    return known.LOOSE_TOLERANCE if crossed else None


def _reproducing(answer: Any, candidates: Mapping[Mistake, np.ndarray]) -> Mistake | None:
    return next(iter(expect.match(answer, candidates)), None)
