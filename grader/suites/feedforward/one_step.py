"""Part c's `train` against finite differences of its own `predict`."""

from contextlib import suppress

import numpy as np

from grader import expect

from . import outputs
from .one_layer import OneLayer
from .weights import changed


def goes_downhill(net: OneLayer) -> None:
    """The first step or the second. The one needs a run of no iterations to work, and the other a
    step size that is the same in a longer run."""
    with suppress(expect.Failure):
        if _iteration(net, 1):
            return
    _iteration(net, 2)


def _iteration(net: OneLayer, number: int) -> bool:
    """Replays of `number` iterations and of one fewer differ by a step. False if none shows."""
    weights, seed = net.find_weights(), int(net.rng.integers(2**31))
    X = net.examples(1) / net.gentler
    after, before = net.replay(X, number, seed), net.replay(X, number - 1, seed)
    if weights is None or changed(before, net.replay(X, number - 1, seed)):
        return False  # The weights cannot be seen, or their randomness cannot be seeded.
    at = weights.flatten(before)

    def error(vector: np.ndarray) -> float:
        weights.write(vector)
        return float(outputs.cross_entropy(net.predict(X), X[:, -1:])[0])

    middle = error(at)
    slopes, others = (
        np.array([error(at + move) - middle for move in by * np.eye(len(at))]) / by
        for by in (1e-7, -3e-6)
    )
    # The two disagree in float32 and at a ReLU's kink, where nothing can be concluded.
    if not 0.01 < middle < 4 or abs(slopes - others).max() >= 1e-3 * abs(slopes).max():
        return False
    moved = weights.flatten(after) - at
    first = weights.flatten({p: np.ones_like(a) for p, a in before.items() if p.startswith("[0]")})
    wanted = np.zeros_like(moved)
    for layer in (slopes * first, slopes * (1 - first)):  # Each may have its own step size.
        size = -float(layer @ moved / (layer @ layer + 1e-300))
        wanted -= layer * (size if size > 0 else 0.01)
    excess = abs(moved - wanted) - 0.01 * abs(wanted).max() - 3e-7 * abs(at).max()
    worst = int(excess.argmax())
    net.train(X, number)  # So that the report shows this call.
    expect.that(
        excess[worst] <= 0,
        "An iteration must move both layers down the gradient of the cross-entropy.",
        expected=f"a weight of slope {slopes[worst]:.3g} changes by {wanted[worst]:.3g}",
        actual=f"it changes by {moved[worst]:.3g} in iteration {number}",
    )
    return True
