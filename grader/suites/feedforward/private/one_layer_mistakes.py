"""Evidence of known mistakes in part c. Each function gives a key of hints.yaml, or None."""

import numpy as np

from grader import expect

from .. import one_layer, outputs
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
    own = outputs.cross_entropy(net.predict(X), X[:, net.shape.inputs :])
    slips += [("one error", np.full(len(X), total)) for total in (own.mean(), own.sum())]
    if expect.is_close(table[:, -1], own, atol=2e-4):
        return None
    return next((key for key, e in slips if expect.is_close(table[:, -1], e, atol=2e-4)), None)


def verbosity(net: OneLayer) -> str | None:
    net.find_weights()
    X = net.examples(6)
    quiet, *others = (net.table(X, level) for level in (0, 1, 2))
    loud = [table for table in others if not np.allclose(table, quiet)]
    rounded = (np.allclose(t[:, 0], quiet[:, 0].round(n)) for t in loud for n in range(5))
    return "rounded to print" if any(rounded) else None


def start(net: OneLayer) -> str | None:
    values = np.concatenate([[], *net.train(net.examples(5), 1).values()], axis=None)
    distinct = len(np.unique(values.round(12)))
    whole = np.isfinite(values).sum() >= net.shape.weight_count
    return "alike" if whole and distinct <= net.shape.inputs + 3 else None


def step(net: OneLayer, rows: int = 1, starts: tuple[int, ...] = (1, 2)) -> str | None:
    steps = replay.steps(net, rows, starts) or []
    if all(each.allowed_size() for each in steps):
        return None
    moved = {
        tuple((a.weights != b.weights).any() for a, b in zip(s.before, s.after, strict=True))
        for s in steps
    }
    if moved == {(True, False)}:
        return "frozen output"
    return next((flaw for flaw in hints.FLAWS if all(each.size(flaw) for each in steps)), None)


def step_on_rows(net: OneLayer) -> str | None:
    return step(net, 2, (1, 40))
