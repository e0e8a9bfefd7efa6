"""The right answers, written apart from the solution, and the hidden cases."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..cases import Arrays, Case
from ..helpers import Scaling, Statistics

# Rows, then the sizes of the inputs, the hidden layers and the outputs.
SHAPES = {
    "shallow": (7, [3, 4, 1]),
    "deep": (9, [2, 5, 3, 4, 1]),
    "outputs": (6, [4, 5, 2, 3]),
    "square": (3, [3, 3, 3, 3, 3]),  # Hides no transposed or misplaced matrix behind an error.
    "one_row": (1, [2, 3, 4, 2]),
    "narrow": (5, [1, 1, 2, 1, 2]),
    "many_rows": (263, [1, 3, 2]),  # More than any usual batch.
    "many_layers": (4, [2, *[3, 2] * 5, 3, 1]),
}


def forward(Xst: np.ndarray, Ws: Arrays) -> Arrays:
    layers = [Xst]
    for count, W in enumerate(Ws, 1):
        sums = W[0] + layers[-1] @ W[1:]
        layers.append(np.tanh(sums) if count < len(Ws) else sums)
    return layers[1:]


def backward(Xst: np.ndarray, Tst: np.ndarray, Ws: Arrays) -> Arrays:
    return gradients(Xst, Tst, Ws, forward(Xst, Ws))


def gradients(Xst: np.ndarray, Tst: np.ndarray, Ws: Arrays, layers: Arrays) -> Arrays:
    delta, found = (layers[-1] - Tst) / Tst.size, []
    for Z, W in zip([Xst, *layers][-2::-1], Ws[::-1], strict=True):
        found.append(np.concatenate([delta.sum(0, keepdims=True), Z.T @ delta]))
        delta = delta @ W[1:].T * (1 - Z * Z)
    return found[::-1]


def use(X: np.ndarray, Ws: Arrays, values: Statistics) -> Arrays:
    scaling = Scaling(values, values)
    *hidden, Yst = forward(scaling.standard("X", X), Ws)
    return [*hidden, scaling.original("T", Yst)]


STAND_INS: dict[str, Callable[..., Arrays]] = {"forward": forward, "backward": backward, "use": use}


def solved(X: np.ndarray, T: np.ndarray, Xst: np.ndarray, Tst: np.ndarray, Ws: Arrays) -> Case:
    layers = forward(Xst, Ws)
    return Case(X, T, Xst, Tst, Ws, layers, gradients(Xst, Tst, Ws, layers), STAND_INS)


def case(rng: np.random.Generator, name: str) -> Case:
    """No weight is near zero and no error is either, so that every term counts on every seed."""
    rows, sizes = SHAPES[name]

    def signed(low: float, high: float, *shape: int) -> np.ndarray:
        draws = rng.uniform(low - high, high - low, shape)
        return draws + np.copysign(low, draws)

    def columns(count: int) -> np.ndarray:
        """Spreads far from 1 and from each other, and means far from 0."""
        data = rng.normal(size=(max(rows, 3), count))
        spreads = np.array([6.0, 0.4, 25.0, 2.5])[:count] * rng.uniform(0.8, 1.2, count)
        return np.asarray(((data - data.mean(0)) / data.std(0) + signed(1, 3, count)) * spreads)

    Ws = [signed(0.5, 1.5, 1 + a, b) / np.sqrt(1 + a) for a, b in pairwise(sizes)]
    Xst = signed(0.2, 2, rows, sizes[0])
    Tst = forward(Xst, Ws)[-1] + signed(1, 2, sizes[-1]) * rng.uniform(0.2, 2, (rows, sizes[-1]))
    if name == "square":  # Far enough out to expose any clipping.
        Xst[0], Tst[1] = 6 * Xst[0], 40 * Tst[1]
    return solved(columns(sizes[0]), columns(sizes[-1]), Xst, Tst, Ws)
