"""Checks on random output. Each fails correct work at most once in a million runs."""

import math
from statistics import NormalDist

import numpy as np

from grader.expect.arrays import that

FALSE_ALARM = 1e-6
_Z = NormalDist().inv_cdf(1 - FALSE_ALARM / 2)


def proportion(count: int, trials: int, chance: float | tuple[float, float], message: str) -> None:
    """`count` successes fit `chance`, or some chance in a range. Uses Chernoff's bound."""
    low, high = chance if isinstance(chance, tuple) else (chance, chance)
    seen = count / trials
    nearest = min(max(seen, low), high)
    surprise = trials * (_term(seen, nearest) + _term(1 - seen, 1 - nearest))
    expected = f"about {low:.1%}" if low == high else f"{low:.1%} to {high:.1%}"
    fits = surprise < math.log(2 / FALSE_ALARM)
    that(fits, message, expected=expected, actual=f"{seen:.1%} ({count} of {trials})")


def mean(sample: np.ndarray, centre: float, stdev: float, message: str) -> None:
    """Independent draws with this `stdev` have this mean. Needs hundreds, or normal ones."""
    margin = _Z * stdev / math.sqrt(sample.size) + 1e-6 * abs(centre)
    expected = f"a mean of {centre:.4g} ± {margin:.2g}"
    that(
        abs(sample.mean() - centre) <= margin,
        message,
        expected=expected,
        actual=f"{sample.mean():.4g}",
    )


def normal(sample: np.ndarray, centre: float, stdev: float, message: str) -> None:
    """Independent draws follow this normal distribution, in mean, spread and shape."""
    scores = (np.sort(sample, axis=None) - centre) / stdev
    n, budget = scores.size, math.log(6 / FALSE_ALARM)  # Three two-sided bounds share it.
    cdf = np.array([NormalDist().cdf(score) for score in scores.tolist()])
    gap = np.abs(cdf - (np.arange(n) + 0.5) / n).max() + 0.5 / n
    spread, slack = float(np.mean(scores**2)), 2 * math.sqrt(budget / n)
    that(
        abs(scores.mean()) <= math.sqrt(2 * budget / n)
        and 1 - slack <= spread <= 1 + slack + 2 * budget / n  # Laurent and Massart
        and gap <= math.sqrt(budget / (2 * n)),  # Dvoretzky, Kiefer and Wolfowitz
        message,
        expected=f"normal draws with mean {centre:.4g} and standard deviation {stdev:.4g}",
        actual=f"{n} draws with mean {sample.mean():.4g} and standard deviation {sample.std():.4g}",
    )


def _term(seen: float, chance: float) -> float:
    if seen == 0:
        return 0.0
    return seen * math.log(seen / chance) if chance else math.inf
