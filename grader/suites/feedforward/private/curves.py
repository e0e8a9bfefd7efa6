"""Training from `setWeights`, against the oracle. This needs no sight of the model's weights."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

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
    value, size = _start(net)
    row = data.matrix(sign * net.rng.uniform(0.5, 1.5, (1, 2)), np.zeros(1, int), net.shape.outputs)

    def run(layers: Layers) -> Iterator[Layers]:
        for _ in range(steps):
            layers = oracle.step(layers, row, net.shape.activation, size, flaw)
        yield layers

    net.set_input(row)
    net.fill(value)
    net.train(5, size)
    expect.that(
        reproduces(net, value, run),
        "From equal weights, `train` does not take `numIter` steps of plain gradient descent.",
    )


def two_examples(net: Net) -> None:
    if net.access.batch > 1:
        return  # Shuffled batches may mix the copies of the two in too many ways.
    value, size = _start(net)
    X = data.matrix(
        net.rng.uniform(0.6, 1.1, (2, 2)) * [[1], [-1.5]], np.arange(2), net.shape.outputs
    )

    def run(layers: Layers) -> Iterator[Layers]:
        for share in (0.5, 1):
            yield from oracle.passes(layers, X, net.shape.activation, size * share)

    net.set_input(X)
    net.fill(value)
    net.train(1, size)
    expect.that(
        reproduces(net, value, run),
        "From equal weights, an iteration on several examples is not a step of gradient descent.",
    )


def from_equal_weights(net: Net) -> None:
    one_example(net)
    two_examples(net)


def uses_every_row(net: Net) -> None:
    """Many copies of one example, then some of another: the step shows how much each counted."""

    def fits(counts: np.ndarray, point: gradient.Point) -> bool:
        alone = np.array([point.followed(row[None], 0.01) for row in point.X])
        pair = min(map(list, combinations(range(4), 2)), key=lambda p: np.linalg.cond(alone[p]))
        if not np.linalg.cond(alone[pair]) < (8 if point.float32 else 100):
            return True  # No two examples pull in directions that can be told apart.
        X, total = np.repeat(point.X[pair], counts, axis=0), 1.0
        for _ in range(2):  # The first step finds the size at which the weights barely move.
            taken = point.followed(X, 5 * point.tiny / abs(alone[pair]).max() / total)
            shares = np.linalg.lstsq(alone[pair].T, taken, rcond=None)[0]
            total = float(np.clip(abs(shares).sum(), 1, len(X)))
        # One full batch gives exactly the mean. Several batches, or a sum, give each example more.
        parts = shares / (counts / len(X))
        several = parts.min() > 0.9 and 1.8 < shares.sum() < 1.1 * len(X)
        return bool(several or abs(parts - 1).max() < 0.05)

    sets = np.array([[100, 28], [150, 50]])  # One of them leaves no short batch to be dropped.
    counted = any(gradient.at_some_point(net, partial(fits, counts)) for counts in sets)
    expect.that(counted, "Each iteration must use every training example once.")


def _start(net: Net) -> tuple[float, float]:
    """A weight and a step size at which every layer's step shows, and nothing saturates."""
    gain = 2 if net.shape.activation == "S" else 1
    return gain * net.rng.uniform(0.8, 1.1) / net.shape.width, gain * net.rng.uniform(0.1, 0.2)
