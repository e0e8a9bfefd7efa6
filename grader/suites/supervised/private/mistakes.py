"""Known mistakes. A hint is given only where the mistake reproduces the student's answer."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake

from . import geometry
from .layers import Convolution, enlarge, pool, tiles, unpool, untied

HINTS = {
    "left out the binomial coefficients": "Your points fit weights that lack comb(d, i). A Bézier "
    "point is a weighted average of the control points, so the weights must add up to 1.",
    "joined the control points with straight lines": "Your points lie on the straight lines "
    "between the control points. The curve blends all of them at once.",
    "used the same places every time": "Two calls give the same points. Draw the places at "
    "random, and do not reseed the generator inside the function.",
    "added noise to x": "Your x values have noise in them. It belongs to y alone.",
    "took noise for a variance": "Your noise has the square, or the square root, of the standard "
    "deviation asked for.",
    "used uniform noise": "Your noise fills a fixed band evenly. It should be normal.",
    "gave all points the same noise": "One draw moves the whole curve. Each point needs its own.",
    "summed the errors": "Your answer is the total of the errors, not their mean.",
    "squared the errors": "Your answer comes from squared differences, not absolute ones.",
    "let errors cancel": "Errors of opposite signs cancel in your answer. Take each one's "
    "absolute value before averaging.",
    "took the median error": "Your answer is the median of the errors, not their mean.",
    "fitted a straight line": "Your model's predictions lie on a straight line. Check that the "
    "hidden layers have their tanh, centre and scale x, and train for long enough to bend.",
    "treated the polygon as convex": "Your answer asks whether a point is on the inner side of "
    "every edge, which only works without dents. Think of a ray leaving the point.",
    "tested the bounding box": "Your answer is that of the rectangle around the polygon.",
    "left out the closing edge": "Your answer ignores the edge from the last vertex to the first.",
    "counted a vertex twice": "A ray through a vertex meets both of its edges, or neither, in "
    "your count. Let each edge own one of its ends.",
    "assumed one direction of vertices": "Your answer is right with the vertices in one "
    "direction, but finds nothing inside when they are reversed.",
    "flipped the filter": "Your answer has the filter turned half round. Here each weight meets "
    "the pixel straight under it, in the forward pass and in its gradients.",
    "left out the bias": "Your output is right except that the biases are missing.",
    "added the bias more than once": "Your output has the bias once per input channel or per "
    "weight. Each output gets it once.",
    "padded with copies of the image": "Your border repeats the image. It should be zeros.",
    "averaged a gradient": "dW or db is divided by a count. Both are plain sums over the batch "
    "and over every position; any averaging is already in dY.",
    "kept only one image's gradient": "dW or db comes from one image. All of them contribute.",
    "overwrote overlapping gradients": "Where windows overlap, your dX keeps only one of them. A "
    "pixel gets a share from every window that it is in.",
    "left the padding in dX": "Your dX has the shape of the padded image. The border is not part "
    "of X, so cut it off.",
    "cut the padding from one side": "Your dX is shifted by the padding, which lies on all four "
    "sides of the image.",
    "ignored the stride in the backward pass": "Your gradients place the windows one pixel "
    "apart. They must sit where they sat in the forward pass.",
    "pooled by averaging": "Your answer treats all entries of a window alike. In max pooling "
    "only the largest counts, forward and backward.",
    "started the maximum at zero": "Windows that hold only negative values come out as 0.",
    "returned the mask without dY": "You mark each window's largest entry with 1. It should get "
    "that window's gradient.",
    "scaled dY by the maximum": "Your gradient is multiplied by the window's largest value. The "
    "slope of a maximum with respect to its largest entry is 1.",
}


def _named(name: str) -> Mistake:
    return Mistake(name, HINTS[name])


def _matching(actual: Any, right: Any, wrong: Mapping[str, list[Any]]) -> Mistake | None:
    """The first mistake that has `actual` among its answers, unless `actual` is right."""
    if expect.is_close(actual, right):
        return None
    found = (name for name, ways in wrong.items() if any(expect.is_close(actual, w) for w in ways))
    return next(map(_named, found), None)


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
            return _named(name)
    again = _points(student, control, 30, 0.0)
    repeated = np.array_equal(np.sort(points, axis=0), np.sort(again, axis=0))
    return _named("used the same places every time") if repeated else None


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
    return next((_named(name) for name, seen in signs.items() if seen), None)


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
    return _matching(student.mean_absolute_error(y, t), gaps.mean(), wrong)


@expect.diagnoses("curve.rehearsal", "curve.fit")
def curve_fit(student: Any, rng: Generator) -> Mistake | None:
    x, y = geometry.bezier(geometry.S_CURVE, rng.random(200)).T
    model = expect.instance(student.fit_curve(x[:, None], y[:, None]), "the model")
    predicted = expect.array(model.predict(x[:, None]), (200,), "the predictions")
    slope, intercept = np.polyfit(x, predicted, 1)
    straight = slope > 0.5 and np.abs(predicted - slope * x - intercept).mean() < 0.005
    return _named("fitted a straight line") if straight else None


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
        return _named("assumed one direction of vertices")
    if expect.is_close(answers[0], 0 * right):  # Too many mistakes find nothing inside.
        return None
    return _matching(answers[0], right, wrong)


@expect.diagnoses("layers.conv", "layers.conv_[ec]*", "layers.conv_strided")
def convolution(student: Any, rng: Generator) -> Mistake | None:
    layer = Convolution.random(rng, (2, 4, 4, 2), (3, 3, 2), 1, 2)
    X, W, b = layer[:3]
    wrong = {
        "flipped the filter": [layer._replace(W=W[::-1, ::-1])],
        "left out the bias": [layer._replace(b=0 * b)],
        "added the bias more than once": [layer._replace(b=times * b) for times in (2, 9, 18)],
        "padded with copies of the image": [
            layer._replace(X=padded, padding=0)
            for padded in (layer.padded("edge"), layer.padded("reflect"))
        ],
    }
    outputs = {name: [each.forward() for each in layers] for name, layers in wrong.items()}
    return _matching(student.conv2d_forward(X, W, b, 1, 2), layer.forward(), outputs)


def _backward(student: Any, rng: Generator) -> tuple[Convolution, np.ndarray, list[Any]]:
    layer = Convolution.random(rng, (3, 5, 5, 2), (3, 3, 2), 2, 1)
    dY = rng.normal(size=layer.output_shape())
    given = student.conv2d_backward(dY, layer.X, layer.W, 2, 1)
    return layer, dY, expect.sequence(given, 3, "the gradients")


def _unstrided(layer: Convolution, dY: np.ndarray) -> dict[str, np.ndarray]:
    return layer._replace(stride=1).backward(np.pad(dY, [(0, 0), (0, 2), (0, 2), (0, 0)]))


@expect.diagnoses("layers.input_gradient*", "layers.conv_slopes")
def input_gradient(student: Any, rng: Generator) -> Mistake | None:
    layer, dY, (dX, _, _) = _backward(student, rng)
    padded = layer._replace(X=layer.padded(), padding=0).backward(dY)["dX"]
    last, first = np.zeros((2, *padded.shape))
    windows = list(layer.windows())
    for kept, order in (last, windows), (first, windows[::-1]):
        for i, j, window in order:
            kept[window] = np.einsum("nk,hwck->nhwc", dY[:, i, j], layer.W)
    wrong = {
        "flipped the filter": [layer._replace(W=layer.W[::-1, ::-1]).backward(dY)["dX"]],
        "overwrote overlapping gradients": [kept[:, 1:-1, 1:-1] for kept in (last, first)],
        "left the padding in dX": [padded],
        "cut the padding from one side": [padded[:, :5, :5], padded[:, 2:, 2:]],
        "ignored the stride in the backward pass": [_unstrided(layer, dY)["dX"]],
    }
    return _matching(dX, layer.backward(dY)["dX"], wrong)


@expect.diagnoses("layers.filter_gradient*", "layers.conv_slopes")
def filter_gradient(student: Any, rng: Generator) -> Mistake | None:
    layer, dY, (_, dW, db) = _backward(student, rng)
    alone = [layer._replace(X=layer.X[[n]]).backward(dY[[n]]) for n in (0, -1)]
    for name, actual in ("dW", dW), ("db", db):
        right = layer.backward(dY)[name]
        wrong = {
            "averaged a gradient": [right / count for count in (3, 9, 27)],
            "kept only one image's gradient": [each[name] for each in alone],
            "flipped the filter": [right[::-1, ::-1]] if name == "dW" else [],
            "ignored the stride in the backward pass": [_unstrided(layer, dY)[name]],
        }
        if mistake := _matching(actual, right, wrong):
            return mistake
    return None


@expect.diagnoses("layers.pool", "layers.pool_example")
def pooling(student: Any, rng: Generator) -> Mistake | None:
    X = untied(rng, (2, 2, 2, 2), 2)
    wrong = {
        "pooled by averaging": [tiles(X, 2).mean(axis=(2, 4))],
        "started the maximum at zero": [pool(X, 2).clip(0)],
    }
    return _matching(student.max_pool_forward(X, 2), pool(X, 2), wrong)


@expect.diagnoses("layers.pool_backward*")
def pooling_gradient(student: Any, rng: Generator) -> Mistake | None:
    X, dY = untied(rng, (2, 2, 2, 2), 2), rng.normal(size=(2, 2, 2, 2))
    wrong = {
        "pooled by averaging": [enlarge(dY, 2), enlarge(dY, 2) / 4],
        "returned the mask without dY": [unpool(np.ones_like(dY), X, 2)],
        "scaled dY by the maximum": [unpool(dY, X, 2) * X],
    }
    return _matching(student.max_pool_backward(dY, X, 2), unpool(dY, X, 2), wrong)
