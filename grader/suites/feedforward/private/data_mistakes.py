"""Evidence of known mistakes in parts a and b. Each function gives a key of hints.yaml, or None."""

from typing import Any

import numpy as np

from grader import expect

from .. import data, dialect, noise


def seeded(student: Any, _: expect.Sandbox) -> str | None:
    first, second = (data.generate(student, 60, "g", 2, 1).points for _ in range(2))
    return "seed" if np.array_equal(first, second) and len(np.unique(first)) > 60 else None


def row_count(student: Any, _: expect.Sandbox) -> str | None:
    for shape in ("g", dialect.circle(student)):
        X = expect.array(student.generateData(21, shape, 2, 1), (None, 3), "the data")
        if len(X) == 20:
            return "remainder"
    return None


def circles(student: Any, _: expect.Sandbox) -> str | None:
    points = data.generate(student, 600, dialect.circle(student), 2, 1).points
    sides = np.mean(points > 0, axis=0)
    return "half circle" if expect.is_close(np.sort(abs(sides - 0.5)), [0, 0.5], atol=0.1) else None


def clusters(student: Any, _: expect.Sandbox) -> str | None:
    sample = data.generate(student, 2000, "g", 2, 1)
    return "even clusters" if all(map(is_uniform, sample.by_class(sample.points))) else None


def centres(student: Any, _: expect.Sandbox) -> str | None:
    sample = data.generate(student, 3000, "g", 5, 5)
    clusters = sample.by_class(sample.points)
    if min(map(len, clusters)) < 300:
        return None
    middles = np.array([cluster.mean(axis=0) for cluster in clusters])
    gaps = data.distances(middles, middles)[np.triu_indices(5, 1)] / clusters[0].std(axis=0).max()
    return "same centre" if gaps.min() < 0.25 and gaps.max() > 2 else None


def colours(student: Any, sandbox: expect.Sandbox) -> str | None:
    X = data.examples(np.random.default_rng(0), 12, 4)
    _, figures = sandbox.draw(student.plotData, X)
    return "one target" if any(data.shows(figures, X[:, [0, 1, k]]) for k in (2, 5)) else None


def one_colour(student: Any, sandbox: expect.Sandbox) -> str | None:
    X = data.examples(np.random.default_rng(0), 12)
    _, figures = sandbox.draw(student.plotData, X)
    return "one colour" if data.shows(figures, X * [1, 1, 0]) else None


def labels(student: Any, _: expect.Sandbox) -> str | None:
    for shape in ("g", dialect.circle(student)):
        clean, noisy = (data.generate(student, 4000, shape, 2, 1, rate) for rate in (0.0, 0.3))
        start = noise.groups(clean, shape)
        groups = noise.groups(noisy, shape, start.centres)
        rise = np.sort(groups.wrong / groups.sizes - np.max(start.wrong / start.sizes))
        if rise[0] < 0.01 and not 0.01 <= rise[1] <= 0.1:
            return "no noise" if rise[1] < 0.01 else "one-sided noise"
    return None


def is_uniform(draws: np.ndarray) -> bool:
    """Whether each column has the quantiles of an even spread."""
    shares = np.linspace(0, 1, 11)
    return len(draws) > 300 and all(
        np.ptp(column) > 0
        and abs((np.quantile(column, shares) - column.min()) / np.ptp(column) - shares).max() < 0.07
        for column in draws.T
    )
