"""The public verdicts on scripts, which run on the handout's data slightly moved."""

import numpy as np

from grader import expect

from . import task
from .forms import Plots, matching, names_every_rate, rates_named

PUBLISHED = task.ON_MOVED_DATA
# The second to fourth errors at rate 0.01 without shuffling, for each way of recording them.
_UNSHUFFLED = {
    "before the epoch": (1.2819, 1.1870, 1.1273),
    "after the epoch": (1.1870, 1.1273, 1.0867),
    "running mean before the steps": (0.3378, 0.3262, 0.3203),
    "running mean after the steps": (0.3025, 0.2924, 0.2873),
}
_NOTE = "Scripts are run on data that differs a little from the handout's."


def first_error(plots: Plots) -> None:
    starts = [float(curve.y[0]) for curve in plots.curves]
    if not any(abs(start - PUBLISHED.first_error) < 2e-4 for start in starts) and not _batch(plots):
        raise expect.Failure(
            f"No plotted curve starts at the mean cross-entropy of the starting weights. {_NOTE}",
            expected=f"{PUBLISHED.first_error}, if recorded before the step",
            actual=expect.brief(starts[:10]),
        )


def batch_curve(plots: Plots) -> None:
    if not _batch(plots):
        raise _nearest(plots, task.RATES, f"No plotted curve is that of batch descent. {_NOTE}")


def five_batch_curves(plots: Plots) -> None:
    if missing := tuple(rate for rate in task.RATES if rate not in _batch(plots)):
        message = f"No single plot shows batch descent at all five rates. {_NOTE}"
        raise _nearest(plots, missing, message)


def batch_legend(plots: Plots) -> None:
    five_batch_curves(plots)
    for panel in plots.panels:
        found = matching(panel, PUBLISHED.matches)
        if all(any(r in rates_named(c) for c in found.get(r, [])) for r in task.RATES):
            return
    raise expect.Failure("The plot's legend must name each batch curve by its own rate.")


def stochastic_curve(plots: Plots) -> None:
    expect.that(
        any(map(_dives, plots.curves)),
        "No plotted curve falls as fast as stochastic descent, which takes 200 steps per epoch.",
        expected="an error below 0.38 within 100 epochs, at some rate",
    )


def stochastic_shuffled(plots: Plots) -> None:
    def in_order(panel: list[expect.Series]) -> bool:
        return any(expect.match(curve.y[1:4], _UNSHUFFLED, atol=0.003) for curve in panel)

    if not any(any(map(_dives, panel)) and not in_order(panel) for panel in plots.panels):
        message = "The stochastic curves are those of taking the rows in their given order."
        expect.that(not any(map(in_order, plots.panels)), message)
        stochastic_curve(plots)


def stochastic_plot(plots: Plots) -> None:
    stochastic_curve(plots)
    expect.that(
        any(names_every_rate(panel) and any(map(_dives, panel)) for panel in plots.panels),
        "No single plot shows stochastic descent with a legend that names the five rates.",
    )


def stochastic_finite(plots: Plots) -> None:
    stochastic_curve(plots)
    panels = [panel for panel in plots.panels if any(map(_dives, panel))]
    most = min(max(map(len, panels)), len(task.RATES))
    expect.that(
        any(len(p) >= most and all(np.isfinite(c.y).all() for c in p) for p in panels),
        "A stochastic curve holds NaN or infinity, which matplotlib leaves out without a word. "
        "A confident prediction can round to exactly 0 or 1, so guard the logarithm.",
    )


def _dives(curve: expect.Series) -> bool:
    """Batch descent is above 0.41 for 100 steps; stochastic descent at 0.01 is far below."""
    early = curve.y[:100]
    return len(early) > 5 and bool(((early > 0) & (early < 0.38)).any())


def _batch(plots: Plots) -> dict[float, list[expect.Series]]:
    return max((matching(panel, PUBLISHED.matches) for panel in plots.panels), key=len, default={})


def _nearest(plots: Plots, rates: tuple[float, ...], message: str) -> expect.Failure:
    """A failure that shows the curve which comes nearest to a published one."""

    def distance(pair: tuple[expect.Series, float]) -> tuple[bool, int, float]:
        curve, rate = pair
        given, expected = PUBLISHED.nearest(curve.y, rate)
        gap = float(np.nan_to_num(np.abs(given - expected).mean(), nan=np.inf))
        return rate not in rates_named(curve), -len(given), gap

    pairs = [(curve, rate) for curve in plots.curves for rate in rates]
    if not pairs:
        return expect.Failure(message)
    curve, rate = min(pairs, key=distance)
    return PUBLISHED.failure(curve.y, rate, message)
