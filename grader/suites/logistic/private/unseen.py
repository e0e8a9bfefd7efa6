"""The data that hidden checks give to scripts, and what true descent draws on it.

The data makes a stochastic curve nearly certain, whatever the order of the rows. The first input
is small and separates the classes, so the error keeps falling at a pace set by the size and number
of the steps, and the noise dies away. The rows are sorted, so taking them in order throws the bias
about. The first and last rows are alike but for their labels, and alone use the second input: if
either is never visited, the other drives its loss up without limit.
"""

import functools
from itertools import pairwise

import numpy as np

from .. import task
from . import oracle

ROWS = 200
BATCH_TOLERANCE = 1e-4  # An epsilon moves these errors by 3e-5 at most.
_BLOCKS = (0, 1, 4, 12, 36, 100, 250, 500)  # Epochs over which a stochastic curve is averaged.


class Unseen:
    def __init__(self, rng: np.random.Generator) -> None:
        self.t = np.repeat([0.0, 1.0], ROWS // 2)
        margins = rng.choice([0.05, 0.15], ROWS) * rng.uniform(0.8, 1.2, ROWS) * rng.uniform(1, 1.2)
        inputs = [margins * (2 * self.t - 1) + 0.05, np.zeros(ROWS), np.ones(ROWS)]
        self.X = np.column_stack(inputs).round(5)
        self.X[[0, -1], :2] = 0, 2
        self.first_error = oracle.error(np.array(task.START), self.X, self.t)

    @functools.cached_property
    def batch(self) -> dict[float, np.ndarray]:
        start = np.array(task.START)
        paths = {r: oracle.descent(self.X, self.t, start, r, task.ITERATIONS) for r in task.RATES}
        return {rate: oracle.errors_along(path, self.X, self.t) for rate, path in paths.items()}

    def is_batch(self, errors: np.ndarray, rate: float, *, rescaled: bool = False) -> bool:
        """Whether this is batch descent; if `rescaled`, with any scale and offset on its error."""
        given = errors[: task.ITERATIONS]
        if not (task.is_complete(errors, task.ITERATIONS) and np.isfinite(given).all()):
            return False
        for expected in (self.batch[rate][: len(given)], self.batch[rate][1 : len(given) + 1]):
            if abs(expected[-1] - expected[-2]) > 2 * task.SETTLED and len(given) < task.ITERATIONS:
                continue
            shown = _rescaled(given, expected) if rescaled else given
            if np.abs(shown - expected).max() < BATCH_TOLERANCE:
                return True
        return False

    def departure(
        self, errors: np.ndarray, rate: float, start: int = 0, *, noisy: bool = False
    ) -> float:
        """How far a curve strays from stochastic descent, as a share of what chance allows.

        Chance is the bias's wandering, at 28 times its mean cost (a chi-square's 1e-7 tail), and
        six standard errors of a running mean. If `noisy`, the curve's own jitter is excused too.
        In 1,950 simulated correct runs, each recorded in four ways, the largest share was 0.49.
        """
        worst = 0.0 if (np.abs(errors[: task.ITERATIONS]) < 100).all() else np.inf
        for first, last in pairwise(edge for edge in _BLOCKS if edge >= start):
            if len(errors) < last or worst >= 3:
                break
            block, (means, spreads) = errors[first:last], self._hover[rate]
            high, low = means[first:last].mean(), means[first + 1 : last + 1].mean()
            spread = spreads[first + 1 : last + 1].mean()
            jitter = _jitter(errors[first : last + 12])
            noise = (
                6
                * max(spread / np.sqrt(ROWS), min(jitter, 2 * spread) * noisy)
                / np.sqrt(len(block))
            )
            slack = noise + 0.012 * rate  # The two alike rows pull the second weight to and fro.
            wander = rate * np.sqrt(min(1, high / 0.3))  # It fades as the gradients shrink.
            worst = max(
                worst,
                (block.mean() - high) / (high * (0.02 + 2 * wander) + slack),
                (low - block.mean()) / (low * (0.02 + 0.4 * wander) + slack),
                0 if noisy or first < 36 else jitter / (0.4 * spread),
            )
        return worst

    def stochastic(self, rate: float) -> np.ndarray:
        return self._hover[rate][0][:-1]

    @functools.cached_property
    def _hover(self) -> dict[float, list[np.ndarray]]:
        """By epoch, the mean and the standard deviation of the rows' losses at each rate.

        They are those of small batch steps, after the same sum of step sizes.
        """
        times, path = [0.0], [np.array(task.START)]
        while times[-1] < max(task.RATES) * ROWS * task.ITERATIONS:
            step = min(0.1 + 0.01 * times[-1], 4 + times[-1] / 500, 40)  # The curvature falls.
            times.append(times[-1] + step)
            path.append(oracle.descent(self.X, self.t, path[-1], step, 1)[-1])
        losses = oracle.losses(np.array(path) @ self.X.T, self.t)
        steps, moments = ROWS * np.arange(task.ITERATIONS + 1), (losses.mean(1), losses.std(1))
        return {r: [np.interp(r * steps, times, each) for each in moments] for r in task.RATES}


def _jitter(errors: np.ndarray) -> float:
    """The standard deviation round a smooth trend."""
    return float(np.sqrt(np.mean(np.diff(errors, 2) ** 2) / 6)) if len(errors) > 2 else 0.0


def _rescaled(given: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """`given`, scaled and shifted to meet `expected` at both ends."""
    with np.errstate(all="ignore"):
        progress = (given - given[0]) / (given[-1] - given[0])
        return np.asarray(expected[0] + progress * (expected[-1] - expected[0]))
