"""The hidden verdicts on scripts, from the curves that they plot on unseen data."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from grader import expect

from .. import task
from ..forms import Plots, matching, names_every_rate, rates_named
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
    starts = [abs(curve.y[0] - plots.data.first_error) < BATCH_TOLERANCE for curve in plots.curves]
    expect.that(
        any(starts) or any(plots.batch()),
        "On other data, no plotted curve is the mean cross-entropy of the weights.",
    )


def batch_steps(plots: Rerun) -> None:
    # At a small rate the curve is nearly straight, and any other straight line can be scaled to it.
    fitted = any(rate >= 0.1 for found in plots.batch(rescaled=True) for rate in found)
    if not fitted and not any(plots.batch()):
        raise _batch_failure(plots, "On other data, no plotted curve follows batch descent.")


def batch_errors(plots: Rerun) -> None:
    if not any(plots.batch()):
        raise _batch_failure(plots, "On other data, no plotted curve has batch descent's errors.")


def five_batch_curves(plots: Rerun) -> None:
    expect.that(
        any(len(found) == len(task.RATES) for found in plots.batch(rescaled=True)),
        "On other data, no single plot shows 500 iterations of batch descent at each of the five "
        "rates, each from the starting weights.",
    )


def batch_legend(plots: Rerun) -> None:
    """A wrong curve is paid for elsewhere, but a right one must have its own rate."""
    for panel, found in zip(plots.panels, plots.batch(rescaled=True), strict=True):
        starts = any(abs(c.y[0] - plots.data.first_error) < BATCH_TOLERANCE for c in panel)
        is_batch = found or (starts and not any(plots.batch(rescaled=True)))
        if is_batch and names_every_rate(panel) and _named(found):
            return
    raise expect.Failure("No plot of batch descent has a legend that names each curve's rate.")


def stochastic_steps(plots: Rerun) -> None:
    if not _rates(plots.stochastic(noisy=True), 12):
        message = (
            "On other data, no plotted curve falls at the pace of N steps of size eta an epoch."
        )
        raise _stochastic_failure(plots, 0.01, message)


def stochastic_errors(plots: Rerun) -> None:
    if not _rates(plots.stochastic(), 12):
        message = (
            "On other data, no stochastic curve shows the error over all rows, or its running mean."
        )
        raise _stochastic_failure(plots, 0.01, message)


def stochastic_order(plots: Rerun) -> None:
    if not _rates(plots.stochastic(last=36, noisy=True), 4) & {0.5, 0.3}:
        message = (
            "On other data, the first epochs at the large rates are not those of a random order."
        )
        raise _stochastic_failure(plots, 0.5, message)


def stochastic_rows(plots: Rerun) -> None:
    stochastic_steps(plots)
    if not _rates(plots.stochastic(first=100, noisy=True), 2) >= {0.1, 0.05}:
        message = "On other data, the stochastic curves do not level off as they do with every row."
        raise _stochastic_failure(plots, 0.1, message)


def five_stochastic_curves(plots: Rerun) -> None:
    complete = [
        {
            r: [c for c in curves if task.is_complete(c.y, task.ITERATIONS)]
            for r, curves in f.items()
        }
        for f in plots.stochastic()
    ]
    expect.that(
        any(
            sum(map(bool, found.values())) == len(task.RATES) and _named(found)
            for found in complete
        ),
        "On other data, no single plot shows 500 epochs of stochastic descent at each of the five "
        "rates, each from the starting weights and named in a legend.",
    )


VERDICTS = (
    *(error, batch_steps, batch_errors, five_batch_curves, batch_legend, stochastic_steps),
    *(stochastic_errors, stochastic_order, stochastic_rows, five_stochastic_curves),
)


def _named(found: Found) -> bool:
    return all(any(rate in rates_named(c) for c in curves) for rate, curves in found.items())


def _rates(panels: list[Found], epochs: int) -> set[float]:
    """The rates with a fitting curve that is long enough to mean something."""
    return {
        r for found in panels for r, curves in found.items() for c in curves if len(c.y) >= epochs
    }


def _batch_failure(plots: Rerun, message: str) -> expect.Failure:
    return _beside(plots, 0.5, plots.data.batch[0.5], message)


def _stochastic_failure(plots: Rerun, rate: float, message: str) -> expect.Failure:
    return _beside(plots, rate, plots.data.stochastic(rate), message)


def _beside(plots: Rerun, rate: float, expected: np.ndarray, message: str) -> expect.Failure:
    """A failure that draws the expected curve and the nearest plotted one."""

    def distance(curve: expect.Series) -> tuple[bool, float]:
        gaps = np.abs(curve.y[: len(expected)] - expected[: len(curve.y)])
        return rate not in rates_named(curve), float(np.nan_to_num(gaps.mean(), nan=np.inf))

    if not plots.curves:
        return expect.Failure(message)
    nearest = min(plots.curves, key=distance).y[: len(expected)]
    return expect.Failure(
        message, curve=expect.curve(f"The error at rate {rate}", nearest, expected)
    )
