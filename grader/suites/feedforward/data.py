"""Data matrices: those that the checks make, and what must hold of the student's."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from grader import expect

ROWS_PER_CLASS = 600


class Sample(NamedTuple):
    points: np.ndarray
    labels: np.ndarray
    classes: int

    def by_class(self, values: np.ndarray) -> list[np.ndarray]:
        return [values[self.labels == k] for k in range(self.classes)]

    @property
    def offsets(self) -> np.ndarray:
        """The points as seen from the middle of the circles, which is usually the origin."""
        middle = self.points.mean(axis=0)
        return self.points - middle if np.hypot(*middle) > 0.5 else self.points

    @property
    def radii(self) -> np.ndarray:
        return np.asarray(np.hypot(*self.offsets.T))


def matrix(points: np.ndarray, labels: np.ndarray, outputs: int) -> np.ndarray:
    return np.column_stack([points, labels if outputs == 1 else np.eye(outputs)[labels]])


def examples(rng: np.random.Generator, rows: int, outputs: int = 1, inputs: int = 2) -> np.ndarray:
    """Scattered points, with as many classes among them as will fit."""
    labels = (np.arange(rows) + rng.integers(60)) % max(outputs, 2)
    return matrix(rng.uniform(-4, 4, (rows, inputs)), labels, outputs)


def two_gaussians(rng: np.random.Generator) -> np.ndarray:
    labels, angle = rng.permutation(100) % 2, rng.uniform(0, 2 * np.pi)
    centres = np.outer(2 * labels - 1, [3 * np.cos(angle), 3 * np.sin(angle)])
    return matrix(rng.normal(centres, 0.7), labels, 1)


def generate(
    student: Any, rows: int, shape: str, classes: int, outputs: int, *noise: float
) -> Sample:
    result = student.generateData(rows, shape, classes, outputs, *noise)
    X = expect.array(result, (rows, 2 + outputs), "the data matrix")
    targets = X[:, 2:]
    expect.that(np.isin(targets, (0, 1)).all(), "Every target must be 0 or 1.")
    one_hot = outputs == 1 or (targets.sum(axis=1) == 1).all()
    expect.that(one_hot, "With several outputs, each row's targets must hold exactly one 1.")
    labels = targets[:, 0] if outputs == 1 else targets.argmax(axis=1)
    return Sample(X[:, :2].clip(-1e9, 1e9), labels.astype(int), classes)


def distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.norm(points[:, None] - centres, axis=2))


def gaussians(student: Any, classes: int, outputs: int) -> Sample:
    sample = _balanced(student, "g", classes, outputs)
    clusters = sample.by_class(sample.points)
    centres = np.array([cluster.mean(axis=0) for cluster in clusters])
    right = distances(sample.points, centres).argmin(axis=1) == sample.labels
    message = "The clusters overlap: the nearest centre must tell the class of 90% of the points."
    expect.proportion(int(right.sum()), len(right), (0.9, 1), message)
    narrowest = min(np.linalg.eigvalsh(np.cov(cluster.T))[0] for cluster in clusters)
    expect.that(narrowest > 1e-4, "Each cluster must spread out in both directions.")
    # A normal has kurtosis 3 and an even spread 2 at most. At 1,200 points, 2.15 is 8 sigma from 3.
    scores = np.vstack([(each - each.mean(axis=0)) / each.std(axis=0) for each in clusters])
    expect.that(
        np.mean(scores**4) > 2.15,
        "The clusters are not Gaussian: points should thin out gradually away from the centre.",
    )
    return sample


def circles(student: Any, shape: str, classes: int, outputs: int) -> Sample:
    sample = _balanced(student, shape, classes, outputs)
    for offsets in sample.by_class(sample.offsets):
        angles = np.arctan2(offsets[:, 1], offsets[:, 0])
        counts = np.histogram(angles, 12, (-np.pi, np.pi))[0]
        # Even in a class of 300 points, a sector is this empty less than once in a million runs.
        expect.that(counts.min() >= len(angles) / 80, "Each circle must go all the way round.")
    rings = sorted(sample.by_class(sample.radii), key=np.median)
    cuts = [-np.inf, *(_best_cut(*pair) for pair in pairwise(rings)), np.inf]
    right = sum(
        int(((low < ring) & (ring <= high)).sum())
        for ring, (low, high) in zip(rings, pairwise(cuts), strict=True)
    )
    message = "The circles overlap: the radius must tell the class of 90% of the points."
    expect.proportion(right, len(sample.labels), (0.9, 1), message)
    return sample


def varies(draw: Callable[[], Sample]) -> None:
    """Two calls give other points, but in much the same picture."""
    first, second = draw(), draw()
    repeated = np.isin(first.points @ [1, np.pi], second.points @ [1, np.pi]).mean()
    expect.that(repeated < 0.5, "Each call must draw new points, so set no seed inside it.")
    # Distances ignore a turn of the whole picture, and which class is which.
    reach = [np.sort([each.mean() for each in s.by_class(s.radii)]) for s in (first, second)]
    similar = (np.max(reach, axis=0) < 2 * np.min(reach, axis=0) + 1).all()
    expect.that(similar, "Two calls must give similar data, but the classes moved far.")


def any_row_count(student: Any, shape: str, classes: int, outputs: int) -> None:
    for rows in (2 * classes + 1, 21 * classes - 1):
        generate(student, rows, shape, classes, outputs)


def plotted(student: Any, sandbox: expect.Sandbox, X: np.ndarray) -> None:
    _, figures = sandbox.draw(student.plotData, X)
    expect.panels(figures)
    expect.that(
        any(_colours(figure, X[:, :2]) is not None for figure in figures),
        "The plot must mark every point, with the first input across and the second up.",
    )
    expect.that(shows(figures, X), "The plot must give each class one colour of its own.")


def shows(figures: list[expect.Figure], X: np.ndarray) -> bool:
    same_class = (X[:, None, 2:] == X[:, 2:]).all(axis=2)
    drawn = (_colours(figure, X[:, :2]) for figure in figures)
    return any(((distances(c, c) < 0.02) == same_class).all() for c in drawn if c is not None)


def _balanced(student: Any, shape: str, classes: int, outputs: int) -> Sample:
    sample = generate(student, ROWS_PER_CLASS * classes, shape, classes, outputs)
    counts = np.bincount(sample.labels, minlength=classes)
    expect.that(
        counts.min() >= ROWS_PER_CLASS / 2,
        "Each class must have at least half of its equal share of the rows.",
        actual=f"classes of {counts.tolist()} rows",
    )
    reach = np.quantile(np.abs(sample.points).max(axis=1), 0.95)
    expect.that(
        1.5 <= reach <= 12,
        "The data must be at the scale of about -6 to 6.",
        actual=f"95% of the points lie between -{reach:.3g} and {reach:.3g}",
    )
    return sample


def _best_cut(inner: np.ndarray, outer: np.ndarray) -> float:
    cuts = np.sort(inner)
    gain = np.arange(len(cuts)) - np.searchsorted(np.sort(outer), cuts, side="right")
    return float(cuts[gain.argmax()])


def _colours(figure: expect.Figure, points: np.ndarray) -> np.ndarray | None:
    """The colour that each point was last marked in, if all were marked."""
    colours = np.full((len(points), 3), np.nan)
    for series in (each for panel in figure.panels for each in panel.series if each.marked):
        marks = np.column_stack([series.x, series.y])[:10_000]
        point, mark = np.nonzero(distances(points, marks) < 1e-4)
        colours[point] = series.point_colors[mark, :3]
    return None if np.isnan(colours).any() else colours
