"""Naming the mistake in a script, by finding the one that reproduces a curve that it plotted."""

import numpy as np

from grader import expect
from grader.expect import Mistake

from .. import task
from ..forms import rates_named
from . import catalogue as known
from . import oracle, probes
from .unseen import ROWS, Unseen

START = np.array(task.START)
_SHOWN = 5  # The first errors of a curve, which are enough to recognise it.


def in_error(data: Unseen, curves: list[expect.Series]) -> Mistake | None:
    for rate in task.RATES:
        true = data.batch[rate]
        candidates = [
            (known.SUMMED_ERROR, true * ROWS),
            (known.NEGATED_ERROR, -true),
            *((known.SHIFTED_ERROR, true + shift) for shift in (1, -1)),
            *((known.LOG_BASE, true / np.log(base)) for base in (2, 10)),
        ]
        for mistake, errors in candidates:
            if _plotted(errors, curves, rate):
                return mistake
    return None


def in_steps(data: Unseen, curves: list[expect.Series]) -> Mistake | None:
    for mistake, rate, factor in (
        (known.SUMMED_GRADIENT, 0.01, ROWS),
        (known.UPHILL, 0.01, -1),
        (known.FACTOR_TWO, 0.3, 2),
        (known.FACTOR_TWO, 0.3, 0.5),
    ):
        if _plotted(_batch(data, START, rate * factor, task.ITERATIONS)[1], curves, rate):
            return mistake
    return None


def in_rates(data: Unseen, curves: list[expect.Series]) -> Mistake | None:
    for first, second in (task.RATES[:2], task.RATES[:-3:-1]):
        end = _batch(data, START, first, task.ITERATIONS)[0]
        if _plotted(_batch(data, end, second, task.ITERATIONS)[1], curves, second):
            return known.NOT_RESET
    return None


def in_stochastic(data: Unseen, curves: list[expect.Series]) -> Mistake | None:
    for rate in (0.5, 0.3):
        if any(_plotted(errors, curves, rate, _SHOWN) for errors in _in_order(data, rate)):
            return known.IN_ORDER
    named = [curve.y for curve in curves if 0.01 in rates_named(curve) and len(curve.y) >= 250]
    # The losses of single examples average out to the right curve, but scatter far round it.
    if any(data.departure(y, 0.01, noisy=True) < 1 < 2 < data.departure(y, 0.01) for y in named):
        return known.SINGLE_LOSS
    # Steps of eta / N add up to a batch step, but for the little that their order matters.
    late = (c.y[100:250] for c in curves if len(c.y) >= 250 and not data.is_batch(c.y, 0.5))
    lags = [np.abs(y - data.batch[0.5][100:250]).max() for y in late]
    has_batch = any(data.is_batch(curve.y, 0.5) for curve in curves)
    return known.DIVIDED_BY_N if has_batch and any(lag < 1e-3 for lag in lags) else None


def in_length(panels: list[dict[float, list[expect.Series]]]) -> Mistake | None:
    """Given each plot's true stochastic curves by rate: whether all five end early together."""
    full = [found for found in panels if len(found) == len(task.RATES)]
    lengths = {len(curve.y) for found in full for curves in found.values() for curve in curves}
    return known.WRONG_LENGTH if len(lengths) == 1 and max(lengths) < task.ITERATIONS else None


def _batch(data: Unseen, w: np.ndarray, eta: float, count: int) -> tuple[np.ndarray, np.ndarray]:
    path = oracle.descent(data.X, data.t, w, eta, count)
    return path[-1], oracle.errors_along(path, data.X, data.t)


def _in_order(data: Unseen, eta: float) -> list[np.ndarray]:
    """The errors over all rows, and the running means, when the rows are never shuffled."""
    rows, path = np.tile(np.arange(ROWS), _SHOWN + 1), [START]
    for row in rows:
        path.append(oracle.descent(data.X[[row]], data.t[[row]], path[-1], eta, 1)[-1])
    means = probes.running_means(data.X, data.t, rows, np.array(path))
    return [oracle.errors_along(np.array(path[::ROWS]), data.X, data.t), *means]


def _plotted(
    errors: np.ndarray, curves: list[expect.Series], rate: float, count: int = 200
) -> bool:
    """Whether a curve for this rate begins with these errors, recorded before or after the step."""
    sides = {"before": errors[:count], "after": errors[1 : count + 1]}
    mine = (curve for curve in curves if rate in (rates_named(curve) or [rate]))
    return any(expect.match(curve.y[:count], sides, rtol=5e-4) for curve in mine)
