"""Diagnoses for compare_rates."""

from typing import Any

import numpy as np

from grader import expect
from grader.expect import Mistake

from .. import stand_in, task
from ..forms import rates_named
from . import catalogue as known
from . import oracle, own


@expect.diagnoses("rates.start", "rates.calls")
def start(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Mistake | None:
    runs = _compare(student, None, rng).runs
    if len(runs) < 2:
        return None
    if expect.is_close(runs[1].w0, stand_in.final_weights(runs[0].eta)):
        return known.NOT_RESET
    first = expect.array(runs[0].w0, (3,), "")
    if not expect.is_close(first, task.START) and expect.is_close(runs[1].w0, first):
        return known.WRONG_START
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


@expect.diagnoses("rates.runs", "rates.calls")
def settings(student: Any, rng: np.random.Generator) -> Mistake | None:
    runs = _compare(student, None, rng).runs
    if runs and {run.eta for run in runs} != set(task.RATES):
        return known.WRONG_RATES
    counts = {expect.number(run.count, "") for run in runs}
    return known.WRONG_LENGTH if counts - {task.ITERATIONS} else None


@expect.diagnoses("rates.result", "rates.calls")
def result(student: Any, rng: np.random.Generator) -> Mistake | None:
    comparison = _compare(student, None, rng)
    for run in comparison.runs[:1]:
        value = expect.mapping(comparison.result, [run.eta], "")[run.eta]
        is_pair = isinstance(value, list) and len(value) == 2
        if expect.is_close(*((value[1], run.errors) if is_pair else (value, run.errors[-1]))):
            return known.NOT_CURVES
    return None


@expect.diagnoses("rates.plot", "rates.legend")
def legend(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Mistake | None:
    plots = _plots(student, sandbox, rng)
    if len(plots) >= len(task.RATES) and all(len(found) == 1 for _, found in plots):
        return known.SEPARATE_PLOTS
    return in_legend(max((found for _, found in plots), key=len, default={}))


@expect.diagnoses("rates.plot", "rates.axes")
def axes(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Mistake | None:
    full = [p for p, found in _plots(student, sandbox, rng) if len(found) == len(task.RATES)]
    is_labelled = any(panel.xlabel.strip() and panel.ylabel.strip() for panel in full)
    return known.UNLABELLED_AXIS if full and not is_labelled else None


def in_legend(curves: dict[float, expect.Series]) -> Mistake | None:
    """What is wrong with the names of five curves, given the rate that each really shows."""
    if len(curves) < len(task.RATES):
        return None
    if not any(curve.label for curve in curves.values()):
        return known.NO_LEGEND
    names = [name for curve in curves.values() for name in rates_named(curve)]
    return known.WRONG_LEGEND if sorted(names) == sorted(curves) and names != [*curves] else None


def _compare(
    student: Any, sandbox: expect.Sandbox | None, rng: np.random.Generator
) -> stand_in.Comparison:
    X, t, _ = oracle.problem(rng, 5)
    return stand_in.compare(student, sandbox, X, t, stand_in.made_up_curves(rng))


def _plots(
    student: Any, sandbox: expect.Sandbox, rng: np.random.Generator
) -> list[tuple[expect.Panel, dict[float, expect.Series]]]:
    """Each set of axes that shows any of the runs, and the curve of each such run by its rate."""
    comparison = _compare(student, sandbox, rng)
    made = {run.eta: run.errors for run in comparison.runs}
    return [
        (panel, found)
        for panel in reversed(expect.panels(comparison.figures))  # The last state first.
        if (found := {rate: s for s in panel.series for rate in expect.match(s.y, made)})
    ]
