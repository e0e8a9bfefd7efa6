"""Evidence of known mistakes in `Model`. Each function gives a key of hints.yaml, or None."""

from itertools import product

import numpy as np

from grader import expect

from .. import outputs, properties
from ..excuses import holds
from ..model import ATTRIBUTES, Net
from . import curves, hints
from .data_mistakes import is_uniform


def setting(net: Net) -> str | None:
    X = np.abs(net.examples(4))
    net.model.initWeights(0.4, 0.1)
    before = net.predict(X)
    net.model.setWeights(0.2)
    once = net.predict(X)
    if np.ptp(before) and np.array_equal(once, before):
        return "idle setWeights"
    net.train(2, 0.1)
    net.model.setWeights(0.2)
    return None if np.array_equal(net.predict(X), once) else "leftovers"


def drawing(net: Net) -> str | None:
    if net.weights is None:
        return None
    sample = np.unique(np.concatenate(properties.drawn(net, net.weights, 3, 0.3)))
    if len(sample) < 300 or holds(expect.normal, sample, 3, 0.3, ""):
        return None
    if is_uniform(sample[:, None]):
        return "uniform"
    slips = [("variance", 3, 0.3**2), ("variance", 3, 0.3**0.5), ("no mean", 0, 0.3)]
    return next((key for key, *slip in slips if holds(expect.normal, sample, *slip, "")), None)


def forward(net: Net) -> str | None:
    def predict(value: float, points: np.ndarray) -> np.ndarray:
        net.fill(value)
        return net.predict(points)

    net.fill(0.5)
    X = np.abs(net.examples(4))[:, :2] / 4
    given = expect.array(net.model.predict(X), (4, 1), "the prediction")
    if net.access.reader == "test" and np.array_equal(given, net.predict(X).round()):
        return "classes"
    shape = net.shape
    if holds(properties.predicts, net):
        return None
    slips = [(key, shape, slip) for key, slip in hints.wrong_activations(shape.activation)]
    slips += [("width", shape._replace(width=2), outputs.ACTIVATIONS[shape.activation])]
    slips += [("depth", shape._replace(depth=n), slips[-1][2]) for n in range(1, 7)]
    follows = outputs.follows_equal_weights
    return next((key for key, s, slip in slips if holds(follows, s, net.rng, predict, slip)), None)


def errors(net: Net) -> str | None:
    X = net.examples(6)
    net.fill(0.3)
    given = expect.array(net.model.predict(X[:, :2]), (6, net.shape.outputs), "the prediction")
    if net.shape.outputs > 1 and hints.wrong_axis(given):
        return "axis"
    net.scatter()
    slips = hints.wrong_errors(net.predict(X), X[:, 2:])
    net.model.setTest(X)
    actual = net.model.test()
    totals = ((key, total(each)) for (key, each), total in product(slips, (np.mean, np.sum)))
    return next((key for key, total in totals if expect.is_close(actual, total)), None)


def history(net: Net) -> str | None:
    sets = net.examples(4), net.examples(4)
    net.fill(0.5)
    own = []
    for X in sets:
        net.model.setTest(X)
        own.append(expect.number(net.model.test(), "the test error"))
    net.set_input(sets[0])
    actual = net.train(1, 1e-9)
    if holds(expect.array, net.train(3, 1e-9), (2, 3), ""):
        return "transposed"
    slips = [("swapped", own[::-1]), ("same set", own[:1] * 2), ("same set", own[1:] * 2)]
    found = (key for key, row in slips if expect.is_close(actual, [row]))
    return None if expect.is_close(*own) else next(found, None)


def defaults(net: Net) -> str | None:
    """The attributes follow the arguments when those are given, but not when they are left out."""
    models = net.model.remote, expect.instance(net.student.Model(), "")
    right = [
        [expect.brief(getattr(each, name)) for name in ATTRIBUTES] == [*map(repr, net.shape)]
        for each in models
    ]
    return "defaults" if right == [True, False] else None


def data_sets(net: Net) -> str | None:
    model, sets = expect.instance(net.student.Model(), ""), [net.examples(3), net.examples(4)]
    for X in sets:
        model.setInput(X)
    model.setTest(np.vstack(sets))
    if not all(isinstance(each, expect.Remote) for each in (model.train, model.test)):
        return "hidden method"
    model.setWeights(0.5)
    both = expect.number(model.test(), "the test error")
    model.setTest(net.examples(2))
    errors = expect.array(model.train(1, 1e-9), (1, 2), "the errors")
    return "appended" if expect.is_close(errors[0, 0], both, rtol=1e-6, atol=0) else None


def step(net: Net) -> str | None:
    def explains(flaw: str, sign: int) -> bool:
        return all(holds(curves.one_example, net, flaw, sign) for _ in range(2))

    if not holds(properties.predicts, net):
        return None
    flaws = [flaw for flaw in ("", *hints.FLAWS) if explains(flaw, 1)]
    if len(flaws) > 1:  # Some slopes differ only for a negative input.
        flaws = [flaw for flaw in flaws if explains(flaw, -1)] or [""]
    if not flaws:
        short = holds(curves.one_example, net, "", 1, 4)
        return "one step short" if short else _misused_arguments(net)
    if "" in flaws:
        return _frozen_zeros(net)
    return flaws[0] if len(flaws) == 1 else None


def first_rows(net: Net) -> str | None:
    X = np.abs(net.examples(200)) ** 0.5
    ends = []
    for rows in (X, X[:160], X[40:]):
        net.set_input(rows)
        net.fill(0.4)
        net.train(1, 1e-3)
        ends.append(net.predict(X[:4]))
    same = [np.array_equal(ends[0], other) for other in ends[1:]]
    return "first rows" if same == [True, False] else None


def short_backward(net: Net) -> str | None:
    """Whether training moves as many weights as the default model has, and no more."""
    counts = []
    for each in (net, net.like(depth=2)):
        if (weights := each.weights) is None:
            return None
        each.set_input(np.abs(each.examples(1)))
        each.fill(0.45)
        before = weights.flatten(each.arrays())
        each.train(1, 0.1)
        counts.append((int((weights.flatten(each.arrays()) != before).sum()), weights.size))
    (deep, size), (usual, usual_size) = counts
    return "short backward" if deep == usual == usual_size < size else None


def _frozen_zeros(net: Net) -> str | None:
    """Biases that stay at 0 act like none, so only the weights show them."""
    if (weights := net.weights) is None:
        return None
    net.set_input(np.abs(net.examples(1)))
    net.fill(0.3)
    before = weights.flatten(net.arrays())
    net.train(1, 0.1)
    still = weights.flatten(net.arrays()) == before
    return "frozen biases" if still.any() and (still == (before == 0)).all() else None


def _misused_arguments(net: Net) -> str | None:
    X = net.examples(1)
    X[:, :2] = 1
    net.set_input(X)

    def trained(value: float, size: float, iterations: int = 2) -> np.ndarray:
        net.fill(value)
        net.sandbox.reload(0)  # Reseeds, so that a restart draws the same weights each time.
        net.train(iterations, size)
        return net.predict(X)

    if np.array_equal(trained(0.3, 1e-9), trained(0.6, 1e-9)):
        return "restart"
    net.fill(0.5)
    start, tiny = net.predict(X), trained(0.5, 1e-9)
    first, second, again = (trained(0.5, 1e-3, n)[0, 0] - start[0, 0] for n in (1, 2, 1))
    if first == again and abs(first) > 1e-5 and 2.3 < second / first < 3.1:
        return "momentum"
    ignored = not expect.is_close(tiny, start) and np.array_equal(tiny, trained(0.5, 0.2))
    return "fixed step" if ignored else None
