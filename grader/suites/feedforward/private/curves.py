"""Training from `setWeights`, against the oracle. This needs no sight of the model's weights."""

from collections.abc import Callable, Iterator

import numpy as np

from grader import expect

from .. import data, gradient
from ..model import Net
from . import oracle
from .oracle import Layers

Run = Callable[[Layers], Iterator[Layers]]


def reproduces(net: Net, value: float, run: Run) -> bool:
    """Whether some way of keeping biases, trained by `run`, predicts what the model now does."""
    points = np.vstack([np.abs(net.examples(3)[:, :2]), net.examples(3)[:, :2]]) / 2
    actual = net.predict(points)
    return any(
        abs(oracle.forward(end, points, net.shape.activation)[-1] - actual).max() < 2e-4
        for start in oracle.equal_weights(net.shape, value)
        for end in run(start)
    )


def one_example(net: Net, flaw: str = "", sign: int = 1, steps: int = 5) -> None:
    value, size = net.rng.uniform(0.8, 1.1) / net.shape.width, net.rng.uniform(0.1, 0.2)
    row = data.matrix(sign * net.rng.uniform(0.5, 1.5, (1, 2)), np.zeros(1, int), net.shape.outputs)

    def run(layers: Layers) -> Iterator[Layers]:
        for _ in range(steps):
            layers = oracle.step(layers, row, net.shape.activation, size, flaw)
        yield layers

    net.model.setInput(row)
    net.fill(value)
    net.model.train(5, size)
    expect.that(
        reproduces(net, value, run),
        "From equal weights, `train` does not take `numIter` steps of plain gradient descent.",
    )


def two_examples(net: Net) -> None:
    value, size = net.rng.uniform(0.8, 1.1) / net.shape.width, net.rng.uniform(0.1, 0.2)
    X = data.matrix(net.rng.uniform(1, 2, (2, 2)) * [[1], [-1.5]], np.arange(2), net.shape.outputs)

    def run(layers: Layers) -> Iterator[Layers]:
        for share in (0.5, 1):
            yield from oracle.passes(layers, X, net.shape.activation, size * share)

    net.model.setInput(X)
    net.fill(value)
    net.model.train(1, size)
    expect.that(
        reproduces(net, value, run),
        "From equal weights, an iteration on several examples is not a step of gradient descent.",
    )


def from_equal_weights(net: Net) -> None:
    one_example(net)
    two_examples(net)


def uses_every_row(net: Net) -> None:
    """Many copies of one example, then some of another: the step shows how much each counted."""
    counts = np.array([130, 43])
    for _ in range(3):
        if (point := gradient.find_point(net)) is None:
            return
        alone = np.array([gradient.step(net, point, row[None], 0.01) for row in point.X[2:]])
        if np.linalg.cond(alone) < 8:
            break
    else:
        return
    X, largest = np.repeat(point.X[2:], counts, axis=0), abs(alone).max()
    total = 1.0
    for _ in range(2):  # The first step finds the size at which the weights barely move.
        taken = gradient.step(net, point, X, 1e-3 / largest / total)
        shares = np.linalg.lstsq(alone.T, taken, rcond=None)[0]
        total = float(np.clip(abs(shares).sum(), 1, len(X)))
    # One full batch gives exactly the mean. Several batches, or a sum, give each example more.
    parts = shares / (counts / len(X))
    expect.that(
        abs(parts - 1).max() < 0.05 or (parts.min() > 0.9 and 1.8 < shares.sum() < 1.1 * len(X)),
        "Each iteration must use every training example once.",
    )
