"""Known mistakes in the part `layers`."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake

from ..models import verdict
from .hints import first_seen, reproducing
from .layers import Convolution, enlarge, pool, tiles, unpool, untied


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
    return reproducing(student.conv2d_forward(X, W, b, 1, 2), layer.forward(), outputs)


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
    return reproducing(dX, layer.backward(dY)["dX"], wrong)


@expect.diagnoses("layers.input_gradient*", "layers.conv_slopes")
def empty_gradient(student: Any, rng: Generator) -> Mistake | None:
    layer, dY, (dX, _, _) = _backward(student, rng)
    unpadded = student.conv2d_backward(dY, layer.padded(), layer.W, 2, 0)
    bare = expect.array(expect.sequence(unpadded, 3, "the gradients")[0], (None,) * 4, "dX")
    empty = not bare.size and expect.is_close(dX, layer.backward(dY)["dX"])
    return first_seen({"cut everything away when there is no padding": empty})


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
        if mistake := reproducing(actual, right, wrong):
            return mistake
    return None


@expect.diagnoses("layers.pool", "layers.pool_example")
def pooling(student: Any, rng: Generator) -> Mistake | None:
    X = untied(rng, (2, 2, 2, 2), 2)
    wrong = {
        "pooled by averaging": [tiles(X, 2).mean(axis=(2, 4))],
        "started the maximum at zero": [pool(X, 2).clip(0)],
    }
    return reproducing(student.max_pool_forward(X, 2), pool(X, 2), wrong)


@expect.diagnoses("layers.pool_backward*")
def pooling_gradient(student: Any, rng: Generator) -> Mistake | None:
    X, dY = untied(rng, (2, 2, 2, 2), 2), rng.normal(size=(2, 2, 2, 2))
    wrong = {
        "pooled by averaging": [enlarge(dY, 2), enlarge(dY, 2) / 4],
        "returned the mask without dY": [unpool(np.ones_like(dY), X, 2)],
        "took the maximum across channels": [
            enlarge(dY, 2) * (enlarge(pool(X, 2).max(axis=3, keepdims=True), 2) == X)
        ],
        "scaled dY by the maximum": [unpool(dY, X, 2) * X],
    }
    return reproducing(student.max_pool_backward(dY, X, 2), unpool(dY, X, 2), wrong)


@expect.diagnoses("layers.pool_backward")
def pooling_size(student: Any, rng: Generator) -> Mistake | None:
    def check(size: int) -> None:
        X, dY = untied(rng, (2, 2, 3, 2), size), rng.normal(size=(2, 2, 3, 2))
        expect.close(student.max_pool_backward(dY, X, size), unpool(dY, X, size), "dX")

    check(2)
    return first_seen({"assumed windows of size 2": verdict(lambda: check(3))})
