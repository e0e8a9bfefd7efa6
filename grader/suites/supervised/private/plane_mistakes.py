"""Known mistakes in the parts `curve` and `region`."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake

from ..models import ROUNDING, verdict
from . import geometry
from .hints import first_seen, named, reproducing

RESCALED = "scaled by the statistics of predict's input"


def _points(student: Any, control: np.ndarray, n: int, noise: float) -> np.ndarray:
    return expect.array(student.bezier_points(control, n, noise), (n, 2), "the points")


@expect.diagnoses("curve.examples", "curve.cubic", "curve.degrees")
def curve_places(student: Any, rng: Generator) -> Mistake | None:
    control, t = rng.normal(size=(4, 2)), np.linspace(0, 1, 1001)[:, None]
    points = _points(student, control, 30, 0.0)
    if np.ptp(points, axis=0).min() < 0.01:
        return None
    unweighted = (t ** np.arange(4) * (1 - t) ** np.arange(4)[::-1]) @ control
    for name, path in (
        ("left out the binomial coefficients", unweighted),
        ("joined the control points with straight lines", control),
    ):
        if geometry.distances(points, path).max() < 1e-3:
            return named(name)
    again = _points(student, control, 30, 0.0)
    repeated = np.array_equal(np.sort(points, axis=0), np.sort(again, axis=0))
    return named("used the same places every time") if repeated else None


@expect.diagnoses("curve.examples", "curve.cubic", "curve.degrees")
def curve_extent(student: Any) -> Mistake | None:
    def power(degree: int) -> tuple[np.ndarray, bool]:
        """Where the points of y = x ** degree are, and whether they are on it."""
        control = np.column_stack([np.linspace(0, 1, degree + 1), [0] * degree + [1]])
        x, y = _points(student, control, 1000, 0.0).T
        return x, expect.is_close(y, x**degree, atol=1e-4)

    x, right = power(3)
    if not right or np.ptp(x) < 0.2:
        return None
    if np.ptp(x) < 0.96:
        return named("covered only part of the curve")
    suits_quartics = []
    verdict(lambda: suits_quartics.append(power(4)[1]))
    return None if any(suits_quartics) else named("used weights that only suit cubics")


@expect.diagnoses("curve.noise")
def curve_noise(student: Any) -> Mistake | None:
    x, y = _points(student, np.zeros((4, 2)), 2000, 0.25).T
    spread, band = y.std(), np.abs(y).max()
    signs = {
        "added noise to x": abs(x.std() / 0.25 - 1) < 0.1,
        "gave all points the same noise": y[0] != 0 and not np.ptp(y),
        "used uniform noise": spread > 0.01 and np.histogram(y, 5, (-band, band))[0].min() > 310,
        "took noise for a variance": min(abs(spread / s - 1) for s in (0.5, 0.0625)) < 0.1,
    }
    return first_seen(signs)


@expect.diagnoses("curve.error*")
def curve_error(student: Any, rng: Generator) -> Mistake | None:
    y, t = rng.normal(size=(2, 9))
    gaps = np.abs(y - t)
    wrong = {
        "summed the errors": [gaps.sum()],
        "squared the errors": [np.mean(gaps**2), np.mean(gaps**2) ** 0.5],
        "let errors cancel": [np.mean(y - t), np.mean(t - y)],
        "took the median error": [np.median(gaps)],
    }
    return reproducing(student.mean_absolute_error(y, t), gaps.mean(), wrong)


@expect.diagnoses("curve.rehearsal", "curve.fit")
def curve_fit(student: Any, rng: Generator) -> Mistake | None:
    x, y = geometry.bezier(geometry.S_CURVE, rng.random(200)).T
    model = expect.instance(student.fit_curve(x[:, None], y[:, None]), "the model")
    predicted, rescales = _predictions(model, x[:, None])
    slope, intercept = np.polyfit(x, predicted, 1)
    straight = slope > 0.5 and np.abs(predicted - slope * x - intercept).mean() < 0.005
    return first_seen({RESCALED: rescales, "fitted a straight line": straight})


def _predictions(model: Any, inputs: np.ndarray) -> tuple[np.ndarray, bool]:
    """Also whether they vary, and yet stay the same when all inputs shrink and shift together."""
    predicted = expect.array(model.predict(inputs), (len(inputs),), "the predictions")
    unmoved = expect.is_close(model.predict(inputs / 2 + 0.1), predicted, atol=1e-3)
    return predicted, unmoved and bool(np.ptp(predicted) > 0.3)


@expect.diagnoses("region.rehearsal", "region.fit")
def region_fit(student: Any, rng: Generator) -> Mistake | None:
    points = rng.random((1000, 2))
    labels = geometry.inside(points, geometry.ELL)
    model = expect.instance(student.fit_region(points, labels.astype(float)), "the model")
    chances, rescales = _predictions(model, points)
    signs = {
        RESCALED: rescales,
        "returned labels instead of probabilities": set(chances) == {0, 1},
        "returned scores instead of probabilities": np.mean((chances > 0) == labels) > 0.9
        and chances.min() < -1 - ROUNDING,
        "learnt a straight boundary": _is_logistic(points, chances),
    }
    return first_seen(signs)


def _is_logistic(points: np.ndarray, chances: np.ndarray) -> bool:
    if np.abs(chances - 0.5).max() >= 0.5 or np.ptp(chances) < 0.1:
        return False
    scores, terms = np.log(chances / (1 - chances)), np.insert(points, 0, 1, axis=1)
    plane = terms @ np.linalg.lstsq(terms, scores, rcond=None)[0]
    return expect.is_close(scores, plane, atol=1e-4)


@expect.diagnoses("region.example", "region.con*", "region.aligned")
def region_inside(student: Any) -> Mistake | None:
    polygon = np.array([[0.0, 1], [3, 0], [5, 2], [3, 3], [2, 5]])
    points = geometry.off_boundary(np.mgrid[-1:6:0.25, -1:6:0.25].reshape(2, -1).T, polygon)
    right = geometry.inside(points, polygon)
    (x, y), (x1, y1), (x2, y2) = points.T[..., None], polygon.T, np.roll(polygon, -1, axis=0).T
    side = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
    rays = [  # The edges that lie ahead of a ray in each direction, and their ends across it.
        (sign * side * (ends[1] - ends[0]) > 0, at, np.minimum(*ends), np.maximum(*ends))
        for at, ends in ((y, (y1, y2)), (x, (x1, x2)))
        for sign in (1, -1)
    ]
    wrong = {
        "treated the polygon as convex": [(side > 0).all(axis=1), (side >= 0).all(axis=1)],
        "tested the bounding box": [
            test(np.abs(points - 2.5), 2.5).all(axis=1) for test in (np.less, np.less_equal)
        ],
        "left out the closing edge": [
            (ahead & test(low, at) & ~test(high, at))[:, :-1].sum(axis=1) % 2
            for ahead, at, low, high in rays
            for test in (np.less, np.less_equal)
        ],
        "counted a vertex twice": [
            (ahead & test(low, at) & test(at, high)).sum(axis=1) % 2
            for ahead, at, low, high in rays
            for test in (np.less, np.less_equal)
        ],
    }
    answers = [student.inside(points, vertices) for vertices in (polygon, polygon[::-1])]
    if any(
        expect.match(each, {"one way": [right, 0 * right]}) for each in (answers, answers[::-1])
    ):
        return named("assumed one direction of vertices")
    if expect.is_close(answers[0], 0 * right):  # Too many mistakes find nothing inside.
        return None
    return reproducing(answers[0], right, wrong)


@expect.diagnoses("region.concave", "region.aligned")
def region_crossings(student: Any) -> Mistake | None:
    # Each of these is inside the spiral, whose arms are one unit wide, or in a gap between them.
    polygon, points = geometry.SPIRAL.astype(float), np.mgrid[0.5:5, 0.5:5].reshape(2, -1).T
    right = geometry.inside(points, polygon)
    cells, once = right.reshape(5, 5).astype(int), []
    for turns in range(4):
        walls = np.abs(np.diff(np.rot90(cells, turns), axis=0, prepend=0))
        once.append(np.rot90(walls.cumsum(axis=0) == 1, -turns).ravel())
    wrong = {"counted only single crossings as inside": once}
    return reproducing(student.inside(points, polygon), right, wrong)
