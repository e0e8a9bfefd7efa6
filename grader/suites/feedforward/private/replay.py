"""Part c's steps. Replayed from one seed, runs of n and n + 1 iterations differ by one step."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import numpy as np

from grader import expect

from .. import data, one_step, outputs
from ..excuses import holds
from ..one_layer import OneLayer
from ..weights import Weights, changed
from . import oracle
from .hints import FLAWS
from .oracle import Layer, Layers

Reader = Callable[[np.ndarray], Layers]


class Step(NamedTuple):
    X: np.ndarray
    before: Layers
    after: Layers
    letter: str
    iterations: int = 1

    def size(self, flaw: str = "", rates: int = 1) -> float | None:
        """The output layer's step size, if descent with that many rates gives this step."""
        start, end = oracle.flat(self.before), oracle.flat(self.after)
        moved = end - start
        # A guarded logarithm shrinks each row's gradient a little, and float32 rounds each weight.
        doubt = 2e-4 if len(self.X) == 1 else 4e-3
        allowed = doubt * (abs(moved) + 0.2 * abs(moved).max()) + 3e-7 * abs(start).max()
        orders = [[self.X] * self.iterations]
        if len(self.X) == 2 and not flaw:
            orders += [list(self.X[:, None]), list(self.X[::-1, None])]
        # Several steps are not linear in their size, so search for it.
        guesses = [1e-9, *np.geomspace(1e-3, 3, 16).tolist()]
        passes = [(each, g) for each in orders for g in guesses[: None if each[1:] else 1]]
        for batches, guess in passes:
            sizes = np.full(rates, guess)
            for _ in range(7):
                here = self._reached(batches, sizes, flaw)
                if sizes.min() > 1e-9 + 1e-4 * sizes.max() and (abs(here - end) <= allowed).all():
                    return float(sizes[-1])
                nudged = [
                    self._reached(batches, each, flaw) for each in sizes + 1e-7 * np.eye(rates)
                ]
                if not np.isfinite(slopes := (nudged - here).T / 1e-7).all():
                    break
                sizes = np.clip(sizes + np.linalg.lstsq(slopes, end - here, None)[0], 1e-9, 100)
        return None

    def allowed_size(self) -> float | None:
        """Each layer may have its own size, unless a known mistake explains the difference."""
        if size := self.size():
            return size
        return None if any(map(self.size, FLAWS)) else self.size(rates=2)

    def _reached(self, batches: list[np.ndarray], sizes: np.ndarray, flaw: str) -> np.ndarray:
        layers = self.before
        for batch in batches:
            layers = oracle.step(layers, batch, self.letter, sizes, flaw)
        return oracle.flat(layers)

    @property
    def telling(self) -> bool:
        """Whether the gradient is large enough to be seen, and small enough to be trusted."""
        inputs = self.X.shape[1] - 1
        _, hidden, predicted = oracle.forward(self.before, self.X[:, :inputs], self.letter)
        errors = outputs.cross_entropy(predicted, self.X[:, inputs:])
        return bool(errors.min() > 0.01 and errors.max() < 4 and hidden.any(axis=1).all())


def layout(net: OneLayer, weights: Weights) -> Reader | None:
    """How to read layers from the student's weights: the way that explains `predict`."""
    vector, X = net.rng.normal(0, 0.4, weights.size), net.examples(8)
    weights.write(vector)
    actual = net.table(X)[:, :-1]
    inputs, width, count = net.shape.sizes
    for first, second in product(_layouts(inputs, width), _layouts(width, count)):
        if sum(oracle.flat([each]).size for each in (first, second)) != weights.size:
            continue

        def read(v: np.ndarray, first: Layer = first, second: Layer = second) -> Layers:
            parts = zip((first, second), np.split(v, [oracle.flat([first]).size]), strict=True)
            return [Layer(*(part[abs(i) - 1] * np.sign(i) for i in at)) for at, part in parts]

        predicted = oracle.forward(read(vector), X[:, :inputs], net.shape.activation)[-1]
        if abs(predicted - actual).max() < 5e-5:
            return read
    return None


def steps(net: OneLayer, rows: int, starts: tuple[int, ...], span: int = 1) -> list[Step] | None:
    """The `span` iterations after each number in `starts`, or None if they cannot be seen."""
    weights = net.find_weights()
    if weights is None or (read := layout(net, weights)) is None:
        return None
    for scale in (1, 0.5, 0.25, 0.1):
        X, seed = _rows(net, rows, scale), int(net.rng.integers(2**31))
        try:
            counts = sorted({*starts, *(n + span for n in starts)})
            runs = {n: net.replay(X, n, seed) for n in counts}
            layers = {n: read(weights.flatten(arrays)) for n, arrays in runs.items()}
        except expect.Failure:
            if scale == 0.1:
                raise
            continue  # Its step size may be too large for these inputs.
        if changed(runs[starts[0]], net.replay(X, starts[0], seed)):
            return None  # Its randomness comes from somewhere that cannot be seeded.
        X = net.padded(X) if rows > 1 else X
        found = [Step(X, layers[n], layers[n + span], net.shape.activation, span) for n in starts]
        if found[0].telling:
            return [each for each in found if each.telling]
    return None


def descends(net: OneLayer, rows: int, starts: tuple[int, ...]) -> None:
    found = steps(net, rows, starts)
    if found is None:
        trains_both_layers(net)
        one_step.goes_downhill(net)
        return
    sizes = [each.allowed_size() or 0 for each in found]
    if sizes[0] and not all(sizes) and _slows_down(net):
        return
    if not all(sizes) and _is_gentler_in_longer_runs(net):
        sizes = [each.allowed_size() or 0 for each in steps(net, rows, (0,)) or []] or [1]
    expect.that(
        all(sizes),
        "One more iteration must move all weights of both layers down the gradient of the "
        "cross-entropy.",
    )
    plain = rows > 1 or max(sizes) < 1.1 * sizes[0]
    expect.that(plain, "The steps gather speed, which plain gradient descent does not.")


def _slows_down(net: OneLayer) -> bool:
    """A falling step size may depend on `numIter`. Longer runs then share only their first step."""
    with suppress(expect.StudentError):
        for _ in range(6):  # A draw with dead units or a saturated output tells nothing.
            sizes = [each.allowed_size() or 0 for each in steps(net, 1, (0, 1)) or []]
            if len(sizes) == 2:
                return 0 < sizes[1] < 0.98 * sizes[0]
    return False


def _is_gentler_in_longer_runs(net: OneLayer) -> bool:
    """If the first step's size depends on `numIter`, runs share only their starting weights."""

    def size(span: int) -> float:
        draws = (steps(net, 1, (0,), span) for _ in range(6))
        return next((found[0].allowed_size() or 0 for found in draws if found), 0)

    with suppress(expect.StudentError):
        return 0 < size(2) < 0.98 * size(1)
    return False


def trains_both_layers(net: OneLayer) -> None:
    X, seed = data.examples(net.rng, 6, inputs=net.shape.inputs), int(net.rng.integers(2**31))
    X[:, :-1] /= 4
    short = net.replay(X, 1, seed)
    before = net.table(X)[:, :-1]
    moved = changed(short, net.replay(X, 3, seed))
    layers = {path[:3] for path in moved}
    expect.that(
        not np.array_equal(net.table(X)[:, :-1], before) and layers == {p[:3] for p in short},
        "More iterations must change the predictions, and both W1 and W2.",
    )


def counts_everything(net: OneLayer) -> None:
    """The first iteration counts, and so does every row of a set that leaves no short batch."""
    seed, batch = int(net.rng.integers(2**31)), net.habits.batch

    def counts(rows: int) -> bool:
        X = net.examples(rows) / net.gentler
        if not (usual := net.replay(X, 1, seed)):
            return True
        if holds(net.replay, X, 0, seed):
            expect.that(changed(usual, net.arrays()), "`train` must run `numIter` iterations.")
        flipped = np.repeat(X[None], 4, axis=0)
        flipped[range(4), [0, 64, 101, -1], -1] = 1 - X[[0, 64, 101, -1], -1]
        return all(changed(usual, net.replay(other, 1, seed)) for other in flipped)

    counted = any(map(counts, (128 + -128 % batch, 200, 120)))
    expect.that(counted, "Each iteration must use every example.")


def _rows(net: OneLayer, rows: int, scale: float) -> np.ndarray:
    """One row or two of three inputs. The second is smaller, and so is learnt more slowly."""
    points = net.rng.uniform(0.5, 1, (2, 3)) * [[2, 2, 2], [-0.8, 0.3, -0.5]]
    X = data.matrix(scale * points * net.rng.choice([-1, 1], 3), net.rng.permutation(2), 1)
    return X[:rows]


def _layouts(inputs: int, units: int) -> Iterator[Layer]:
    """Where a layer may keep each number: positions from 1, negative for a bias input of -1."""
    size = inputs * units
    for order in ("C", "F"):
        block = np.arange(1, size + 1).reshape((inputs, units), order=order)
        joined = np.arange(1, size + units + 1).reshape((inputs + 1, units), order=order)
        yield Layer(block, np.zeros(0, int))
        for sign in (1, -1):
            yield Layer(joined[1:], sign * joined[0])
            yield Layer(joined[:-1], sign * joined[-1])
        yield Layer(block, size + np.arange(1, units + 1))
        yield Layer(block + units, np.arange(1, units + 1))
