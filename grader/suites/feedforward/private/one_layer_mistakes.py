"""Evidence of known mistakes in part c. Each function gives a key of hints.yaml, or None."""

import numpy as np

from grader import expect

from .. import one_layer
from ..excuses import holds
from ..one_layer import OneLayer
from . import hints, replay


def forward(net: OneLayer) -> str | None:
    if holds(one_layer.predicts, net):
        return None
    slips = hints.wrong_activations(net.shape.activation)
    return next((key for key, slip in slips if holds(one_layer.predicts, net, slip)), None)


def errors(net: OneLayer) -> str | None:
    if weights := net.find_weights():
        weights.write(net.rng.normal(0, 0.4, weights.size))
    X = net.examples(6)
    table = net.table(X)
    if net.shape.outputs > 1 and hints.wrong_axis(table[:, :-1]):
        return "axis"
    slips = hints.wrong_errors(net.predict(X), X[:, net.shape.inputs :])
    return next((key for key, e in slips if expect.is_close(table[:, -1], e, atol=2e-4)), None)


def start(net: OneLayer) -> str | None:
    values = [a.ravel() for a in net.train(net.examples(5), 1).values()]
    distinct = len(np.unique(np.concatenate([[], *values]).round(12)))
    return "alike" if values and distinct <= net.shape.inputs + 3 else None


def step(net: OneLayer, rows: int = 1, starts: tuple[int, ...] = (1, 2)) -> str | None:
    steps = replay.steps(net, rows, starts) or []
    if all(each.size() for each in steps):
        return None
    return next((flaw for flaw in hints.FLAWS if all(each.size(flaw) for each in steps)), None)


def step_on_rows(net: OneLayer) -> str | None:
    return step(net, 2, (1, 40))
