"""An independent network, which can also make the known mistakes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple

import numpy as np

from ..outputs import ACTIVATIONS, Shape


class Layer(NamedTuple):
    weights: np.ndarray  # (in, out)
    bias: np.ndarray  # One per unit, one for the whole layer, or empty.


Layers = list[Layer]


def forward(layers: Layers, points: np.ndarray, letter: str) -> list[np.ndarray]:
    """The input of each layer, then the probabilities."""
    values = [points]
    for weights, bias in layers:
        sums = values[-1] @ weights + (bias if bias.size else 0)
        values.append(ACTIVATIONS[letter](sums))
    if sums.shape[1] == 1:
        return [*values[:-1], ACTIVATIONS["S"](sums)]
    powers = np.exp(sums - sums.max(axis=1, keepdims=True))
    return [*values[:-1], powers / powers.sum(axis=1, keepdims=True)]


def step(layers: Layers, X: np.ndarray, letter: str, size: float, flaw: str = "") -> Layers:
    """One step along the summed gradient."""
    inputs = len(layers[0].weights)
    *values, predicted = forward(layers, X[:, :inputs], letter)
    delta = (predicted - X[:, inputs:]) * (-1 if flaw == "uphill" else 1)
    if flaw == "squared error":
        delta = delta * predicted * (1 - predicted)
    moved = []
    for (weights, bias), value in zip(layers[::-1], values[::-1], strict=True):
        pull = delta.sum(axis=0) if bias.size == delta.shape[1] else delta.sum()
        moved.append(
            Layer(weights - size * value.T @ delta, bias - size * pull * (flaw != "frozen biases"))
        )
        through = moved[-1].weights if flaw == "early update" else weights
        delta = delta @ through.T * _slope(value, letter, flaw)
    return moved[::-1]


def passes(layers: Layers, X: np.ndarray, letter: str, size: float) -> Iterator[Layers]:
    """Every way to make one pass over two rows: together, or one after the other."""
    yield step(layers, X, letter, size)
    for first, second in permutations(X[:, None]):
        yield step(step(layers, first, letter, size), second, letter, size)


def equal_weights(shape: Shape, value: float) -> Iterator[Layers]:
    """The network after `setWeights(value)`, for each way of keeping biases, usual ones first."""
    ways = sorted(product((value, 0.0, None, -value), repeat=3), key=lambda way: len(set(way)))
    for per_unit, (first, inner, last) in product((True, False), ways):
        biases = [first, *[inner] * (shape.depth - 1), last]
        yield [
            Layer(np.full(size, value), np.full(0 if b is None else size[1] ** per_unit, b or 0.0))
            for size, b in zip(pairwise(shape.sizes), biases, strict=True)
        ]


def flat(layers: Sequence[Layer]) -> np.ndarray:
    return np.concatenate([array.ravel() for layer in layers for array in layer])


def _slope(value: np.ndarray, letter: str, flaw: str) -> np.ndarray | float:
    if flaw == "frozen layers":
        return 0.0
    if flaw == "value for slope":
        return value
    if flaw == "sigmoid twice":
        value = ACTIVATIONS["S"](value)
    if flaw in ("sigmoid slope", "sigmoid twice") or (letter == "S" and flaw != "no slope"):
        return value * (1 - value)
    return (
        (value > 0) * 1.0 if flaw == "relu slope" or (letter == "R" and flaw != "no slope") else 1.0
    )
