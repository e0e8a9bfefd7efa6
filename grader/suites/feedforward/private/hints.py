"""The words of each known mistake, and the evidence that parts c to h share."""

from functools import cache
from pathlib import Path

import numpy as np
import yaml

from grader import expect

from .. import outputs
from ..outputs import ACTIVATIONS, Activation

FLAWS = (
    *("uphill", "no slope", "frozen layers", "frozen biases", "squared error", "value for slope"),
    *("relu slope", "sigmoid slope", "sigmoid twice", "early update", "first row", "last row"),
)


@cache
def named(key: str | None) -> expect.Mistake | None:
    return expect.Mistake(*_words()["wrong row" if key.endswith(" row") else key]) if key else None


def wrong_activations(letter: str) -> list[tuple[str, Activation]]:
    slips: dict[str, list[tuple[str, Activation]]] = {
        "S": [("tanh", np.tanh)],
        "R": [("leaky", lambda z: np.maximum(z, 0.01 * z))],
    }
    others = [("activation", each) for key, each in ACTIVATIONS.items() if key != letter]
    return slips.get(letter, []) + others


def wrong_errors(predicted: np.ndarray, targets: np.ndarray) -> list[tuple[str, np.ndarray]]:
    """Each row's error under each known mistake."""
    right, count = outputs.cross_entropy(predicted, targets), targets.shape[1]
    squares = ((predicted - targets) ** 2).sum(axis=1)
    found = [("base", right / np.log(2)), ("base", right / np.log(10))]
    found += [("squares", squares), ("squares", squares / 2)]
    if count == 1:
        return [*found, ("one term", right * targets[:, 0])]
    both = -np.log(abs(1 - targets - predicted).clip(1e-300)).sum(axis=1)
    return [*found, ("per entry", right / count), ("both terms", both)]


def wrong_axis(predicted: np.ndarray) -> bool:
    return expect.is_close(predicted.sum(), 1) or expect.is_close(
        predicted.sum(axis=0), np.ones(predicted.shape[1])
    )


@cache
def _words() -> dict[str, list[str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("hints.yaml").read_bytes()))
