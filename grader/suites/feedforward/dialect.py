"""Which of the allowed spellings a submission knows, and which of its calls can be relied on."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from grader import expect

from . import data, gradient, one_layer, properties
from .excuses import holds, spelling
from .model import Access, Net
from .one_layer import Habits, OneLayer
from .outputs import Shape

LARGEST_BATCH = 128


def circle(student: Any) -> str:
    def gives_points(letter: str) -> None:
        expect.that(np.ptp(data.generate(student, 20, letter, 2, 1).points), "It gives no points.")

    return spelling(("c", "a"), lambda letter: data.circles(student, letter, 2, 1), gives_points)


def habits(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Habits:
    net = partial(OneLayer, student, sandbox, rng, shape=Shape(width=3, depth=1))
    smooth = net(Habits(), shape=Shape(width=3, depth=1, activation="S"))

    def moves(X: np.ndarray) -> np.ndarray:
        smooth.replay(X, 1, 0)
        before = smooth.table(X)
        smooth.replay(X, 3, 0)
        expect.that((abs((after := smooth.table(X)) - before) > 0).any(), "It takes no step.")
        return after

    batch = _batch(moves)
    relu = spelling(
        ("relu", "reLU"),
        lambda name: one_layer.predicts(net(Habits(name, batch))),
        lambda name: net(Habits(name, batch)).find_weights(),
    )
    return Habits(relu, batch)


def access(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Access:
    def net(way: Access, letter: str = "") -> Net:
        return Net(student, sandbox, rng, way, Shape(activation=(letter or way.working or "R")[0]))

    def predicts(way: Access, letter: str) -> None:
        properties.predicts(net(way, letter))

    ways = [Access(s, r) for r, s in product(("predict", "test"), ("setWeights", "initWeights"))]
    way = next((w for letter in "RS" for w in ways if holds(predicts, w, letter)), ways[0])
    linear = spelling(("L", "I"), lambda letter: predicts(way._replace(linear=letter), "L"))
    way = way._replace(linear=linear)
    way = way._replace(working="".join(each for each in "RSL" if holds(predicts, way, each)))
    way = way._replace(batch=_batch(lambda X: properties.trains(net(way), X)))
    summed = way.batch > 1 and not holds(lambda: gradient.descends(net(way)))
    return way._replace(summed=summed)


def _batch(moves: Callable[[np.ndarray], np.ndarray]) -> int:
    """The size of the mini-batches if a short one is dropped, and otherwise 1."""

    @cache
    def outcome(rows: int) -> float | None:
        """The prediction after training on copies of one row, or None if nothing moved."""
        seen: list[np.ndarray] = []
        holds(lambda: seen.append(moves(np.tile([0.7, 0.4, 0.0], (rows, 1)))))
        return seen[0][0, 0] if seen else None

    if outcome(1) is not None or outcome(LARGEST_BATCH) is None:
        return 1
    size = bisect_left(range(LARGEST_BATCH), True, lo=2, key=lambda n: outcome(n) is not None)
    # A loop that skips a row or two also needs more than one, but does not count them in batches.
    return size if size > 3 or outcome(size + 1) == outcome(size) != outcome(2 * size) else 1
