"""The hidden verdicts on scripts, from the curves that they plot on unseen data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader import expect

from .. import task
from ..forms import Plots, matching, names_every_rate, rates_named
from . import script_mistakes as mistakes
from .rate_mistakes import in_legend
from .unseen import BATCH_TOLERANCE, Unseen

Found = dict[float, list[expect.Series]]


@dataclass
class Rerun(Plots):
    data: Unseen = field(kw_only=True)

    def fitting(self, fits: Callable[[np.ndarray, float], bool]) -> list[Found]:
        return [matching(panel, fits) for panel in self.panels]

    def batch(self, *, rescaled: bool = False) -> list[Found]:
        return self.fitting(lambda y, rate: self.data.is_batch(y, rate, rescaled=rescaled))

    def stochastic(
        self, first: int = 0, last: int = task.ITERATIONS, *, noisy: bool = False
    ) -> list[Found]:
        def fits(y: np.ndarray, rate: float) -> bool:
            start = first if len(y) >= 250 else 0  # A short curve has only its start to show.
            return self.data.departure(y[:last], rate, start, noisy=noisy) < 1

        return self.fitting(fits)

    def is_perfect(self) -> bool:
        """Whether every verdict passes, so that no other script need run."""
        try:
            for verdict in VERDICTS:
                verdict(self)
        except expect.Failure:
            return False
        return True


def error(plots: Rerun) -> None:
    if not any(plots.batch()) and not _starting_right(plots):
        message = "On other data, no batch curve is the mean cross-entropy of the weights."
        raise expect.Failure(message, mistake=mistakes.in_error(plots.data, plots.curves))


def batch_steps(plots: Rerun) -> None:
    # At a small rate the curve is nearly straight, and any other straight line can be scaled to it.
    fitted = any(rate >= 0.1 for found in plots.batch(rescaled=True) for rate in found)
    if not fitted and not any(plots.batch()):
        raise _batch_failure(plots, "no plotted curve follows batch descent")


def batch_errors(plots: Rerun) -> None:
    if not any(plots.batch()):
        raise _batch_failure(plots, "no plotted curve has the errors of batch descent")


def five_batch_curves(plots: Rerun) -> None:
    if not any(len(found) == len(task.RATES) for found in plots.batch(rescaled=True)):
        raise expect.Failure(
            "On other data, no single plot shows 500 iterations of batch descent at each of the "
            "five rates, each from the starting weights.",
            mistake=mistakes.in_rates(plots.data, plots.curves),
        )


def batch_legend(plots: Rerun) -> None:
    """A wrong curve is paid for elsewhere, but a right one must be named by its own rate."""
    pairs = zip(plots.panels, plots.batch(rescaled=True), strict=True)
    batch = [(panel, found) for panel, found in pairs if found]
    batch = batch or [(panel, {}) for panel in _starting_right(plots)]
    if not any(names_every_rate(panel) and _named(found) for panel, found in batch):
        best = max((found for _, found in reversed(batch)), key=len, default={})
        raise expect.Failure(
            "No plot of batch descent has a legend that names each of the five curves by its rate.",
            mistake=in_legend({rate: curves[0] for rate, curves in best.items()}),
        )


def stochastic_steps(plots: Rerun) -> None:
    if not _rates(plots.stochastic(noisy=True), 12):
        raise _stochastic_failure(plots, 0.01, "no curve falls at the pace of N steps per epoch")


def stochastic_errors(plots: Rerun) -> None:
    if not _rates(plots.stochastic(), 12):
        fault = "no stochastic curve shows the error over all rows, or the epoch's running mean"
        raise _stochastic_failure(plots, 0.01, fault)


def stochastic_order(plots: Rerun) -> None:
    stochastic_steps(plots)
    if not _rates(plots.stochastic(last=36, noisy=True), 4) & {0.5, 0.3}:
        fault = "the first epochs at the large rates are not those of a random order"
        raise _stochastic_failure(plots, 0.5, fault)


def stochastic_rows(plots: Rerun) -> None:
    stochastic_steps(plots)
    if not _rates(plots.stochastic(first=100, noisy=True), 2) >= {0.1, 0.05}:
        fault = "the stochastic curves do not level off as they do when every row is used"
        raise _stochastic_failure(plots, 0.1, fault)


def five_stochastic_curves(plots: Rerun) -> None:
    def fits(y: np.ndarray, rate: float) -> bool:
        return task.is_complete(y, task.ITERATIONS) and plots.data.departure(y, rate) < 1

    if not any(len(found) == len(task.RATES) and _named(found) for found in plots.fitting(fits)):
        raise expect.Failure(
            "On other data, no single plot shows 500 epochs of stochastic descent at each of the "
            "five rates, each from the starting weights and named in a legend.",
            mistake=mistakes.in_length(plots.stochastic()),
        )


VERDICTS = (
    *(error, batch_steps, batch_errors, five_batch_curves, batch_legend, stochastic_steps),
    *(stochastic_errors, stochastic_order, stochastic_rows, five_stochastic_curves),
)


def _starting_right(plots: Rerun) -> list[list[expect.Series]]:
    """The plots, other than of stochastic descent, whose first error is right whatever follows."""
    return [
        panel
        for panel, found in zip(plots.panels, plots.stochastic(noisy=True), strict=True)
        if len(found) < 3
        if any(abs(curve.y[0] - plots.data.first_error) < BATCH_TOLERANCE for curve in panel)
    ]


def _named(found: Found) -> bool:
    return all(any(rate in rates_named(c) for c in curves) for rate, curves in found.items())


def _rates(panels: list[Found], epochs: int) -> set[float]:
    """The rates with a fitting curve that is long enough to mean something."""
    pairs = (pair for found in panels for pair in found.items())
    return {rate for rate, curves in pairs if any(len(curve.y) >= epochs for curve in curves)}


def _batch_failure(plots: Rerun, fault: str) -> expect.Failure:
    data, curves = plots.data, plots.curves
    mistake = mistakes.in_error(data, curves) or mistakes.in_steps(data, curves)
    chart = _beside(curves, 0.5, data.batch[0.5])
    return expect.Failure(f"On other data, {fault}.", curve=chart, mistake=mistake)


def _stochastic_failure(plots: Rerun, rate: float, fault: str) -> expect.Failure:
    mistake = mistakes.in_stochastic(plots.data, plots.curves)
    chart = _beside(plots.curves, rate, plots.data.stochastic(rate))
    return expect.Failure(f"On other data, {fault}.", curve=chart, mistake=mistake)


def _beside(curves: list[expect.Series], rate: float, expected: np.ndarray) -> Any:
    """The expected curve and the nearest plotted one, if there is any."""

    def distance(curve: expect.Series) -> tuple[bool, float]:
        gaps = np.abs(curve.y[: len(expected)] - expected[: len(curve.y)])
        return rate not in rates_named(curve), float(np.nan_to_num(gaps.mean(), nan=np.inf))

    if not curves:
        return None
    nearest = min(curves, key=distance).y[: len(expected)]
    return expect.curve(f"The error at rate {rate}", nearest, expected)
