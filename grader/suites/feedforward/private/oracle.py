"""An independent network, which can also make the known mistakes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..outputs import ACTIVATIONS, Shape


class Layer(NamedTuple):
    weights: np.ndarray  # (in, out)
    bias: np.ndarray  # One per unit, one for the whole layer, or empty.

    def sums(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(values @ self.weights + (self.bias if self.bias.size else 0))


Layers = list[Layer]


def forward(layers: Layers, points: np.ndarray, letter: str) -> list[np.ndarray]:
    """The input of each layer, then the probabilities."""
    values = [points]
    for layer in layers:
        sums = layer.sums(values[-1])
        values.append(ACTIVATIONS[letter](sums))
    if sums.shape[1] == 1:
        return [*values[:-1], ACTIVATIONS["S"](sums)]
    powers = np.exp(sums - sums.max(axis=1, keepdims=True))
    return [*values[:-1], powers / powers.sum(axis=1, keepdims=True)]


def step(layers: Layers, X: np.ndarray, letter: str, size: ArrayLike, flaw: str = "") -> Layers:
    """One step along the summed gradient, with one size or one for each layer."""
    sizes = np.ones(len(layers)) * np.asarray(size)
    inputs = len(layers[0].weights)
    *values, predicted = forward(layers, X[:, :inputs], letter)
    delta = (predicted - X[:, inputs:]) * (-1 if flaw == "uphill" else 1)
    if flaw == "squared error":
        delta = delta * predicted * (1 - predicted)
    moved = list(layers)
    for k, (weights, bias) in reversed(list(enumerate(layers))):
        pull = delta.sum(axis=0) if bias.size == delta.shape[1] else delta.sum()
        pull *= flaw != "frozen biases"
        moved[k] = Layer(weights - sizes[k] * values[k].T @ delta, bias - sizes[k] * pull)
        if k:
            through = moved[k].weights if flaw == "early update" else weights
            if flaw in ("first row", "last row") and bias.size == delta.shape[1]:
                through = np.vstack([bias, weights, bias])[0 if flaw == "first row" else 2 :]
            delta = (
                delta
                @ through[: len(weights)].T
                * _slope(layers[k - 1].sums(values[k - 1]), letter, flaw)
            )
    return moved


def passes(layers: Layers, X: np.ndarray, letter: str, size: float) -> Iterator[Layers]:
    """Every way to make one pass over two rows: together, or one after the other."""
    for kink in ("", "slope 1 at zero") if letter == "R" else ("",):
        yield step(layers, X, letter, size, kink)
        for first, second in permutations(X[:, None]):
            yield step(step(layers, first, letter, size, kink), second, letter, size, kink)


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


def _slope(sums: np.ndarray, letter: str, flaw: str) -> np.ndarray:
    value, sigmoid = ACTIVATIONS[letter](sums), ACTIVATIONS["S"]
    if not flaw:
        return value * (1 - value) if letter == "S" else (sums > 0) | (letter == "L")
    flawed = {
        "slope 1 at zero": sums >= 0,  # Allowed, unlike the rest.
        "no slope": np.ones_like(sums),
        "frozen layers": np.zeros_like(sums),
        "value for slope": value,
        "relu slope": sums > 0,
        "sigmoid slope": value * (1 - value),
        "sigmoid twice": sigmoid(value) * (1 - sigmoid(value)),
    }
    return np.asarray(flawed.get(flaw, _slope(sums, letter, "")))
