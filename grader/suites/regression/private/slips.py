"""The network as it comes out with one known mistake in it."""

from collections.abc import Callable

import numpy as np

from ..cases import Arrays, Case
from . import oracle

Function = Callable[[np.ndarray], np.ndarray]


def forward(case: Case, hidden: Function, only: int | None = None) -> Arrays:
    layers = [case.Xst]
    for i, W in enumerate(case.Ws[:-1]):
        sums = W[0] + layers[-1] @ W[1:]
        layers.append(hidden(sums) if only in (None, i) else sums)
    return [*layers[1:], case.Ws[-1][0] + layers[-1] @ case.Ws[-1][1:]]


def backward(
    case: Case,
    slope: Function = lambda Z: 1 - Z**2,
    back: Function = lambda W: W[1:].T,
    at_output: np.ndarray | float = 1.0,
    slopes: int = -1,
) -> Arrays:
    """Only the last `slopes` hidden layers get a slope, if that is not negative."""
    delta, found = (case.layers[-1] - case.Tst) / case.Tst.size * at_output, []
    for i, (Z, W) in enumerate(zip([case.Xst, *case.layers][-2::-1], case.Ws[::-1], strict=True)):
        found.append(np.vstack([delta.sum(0), Z.T @ delta]))
        delta = delta @ back(W) * (1 if 0 <= slopes <= i else slope(Z))
    return found[::-1]


def step(Xst: np.ndarray, Tst: np.ndarray, Ws: Arrays, rate: float) -> Arrays:
    return [W - rate * g for W, g in zip(Ws, oracle.backward(Xst, Tst, Ws), strict=True)]


def step_per_row(Xst: np.ndarray, Tst: np.ndarray, Ws: Arrays, rate: float) -> Arrays:
    for x, t in zip(Xst, Tst, strict=True):
        Ws = step(x[None], t[None], Ws, rate)
    return Ws


def step_per_layer(Xst: np.ndarray, Tst: np.ndarray, Ws: Arrays, rate: float, way: int) -> Arrays:
    Ws = list(Ws)
    for i in range(len(Ws))[::way]:
        Ws[i] = step(Xst, Tst, Ws, rate)[i]
    return Ws
