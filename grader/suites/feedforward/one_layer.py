"""Driving part c's `train` and `predict`. W1 and W2 may be arrays, lists, dicts or objects."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from grader import expect

from . import data, outputs
from .outputs import Shape
from .weights import Arrays, Weights, changed, influential

NAMES = {"R": "relu", "S": "sigmoid", "L": "linear"}


class Habits(NamedTuple):
    relu: str = "relu"
    batch: int = 1  # The fewest rows on which it takes a step: it may drop a short mini-batch.


@dataclass
class OneLayer:
    """The weights from the latest call of `train`."""

    student: Any
    sandbox: expect.Sandbox
    rng: np.random.Generator
    habits: Habits
    shape: Shape

    def examples(self, rows: int) -> np.ndarray:
        return data.examples(self.rng, rows, self.shape.outputs, self.shape.inputs)

    def padded(self, X: np.ndarray) -> np.ndarray:
        """The rows of `X`, repeated if they are too few for a step."""
        return np.resize(X, (max(len(X), self.habits.batch), X.shape[1]))

    def train(self, X: np.ndarray, iterations: int) -> Arrays:
        result = expect.keep(self.student.train, self.padded(X), *self._arguments, iterations)
        self.pair = expect.sequence(result, 2, "what `train` returns")
        return self.arrays()

    def replay(self, X: np.ndarray, iterations: int, seed: int) -> Arrays:
        self.sandbox.reload(seed)
        return self.train(X, iterations)

    def table(self, X: np.ndarray, verbosity: int = 0) -> np.ndarray:
        result = self.student.predict(X, *self.pair, *self._arguments, verbosity)
        shape = (len(X), self.shape.outputs + 1)
        return expect.array(result, shape, "what `predict` returns", finite=False)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return outputs.probabilities(self.table(X)[:, :-1], len(X), self.shape.outputs)

    def arrays(self) -> Arrays:
        found: Arrays = {}

        def collect(path: str, value: Any) -> Any:
            if isinstance(value, expect.Remote):
                found.update({path + p: a for p, a in self.sandbox.arrays(value).items()})
            else:
                found[path] = np.array(value, float)
            return value

        _map(self.pair, "", collect)
        return found

    def store(self, arrays: Arrays) -> None:
        def replace(path: str, value: Any) -> Any:
            if isinstance(value, expect.Remote):
                inside = {p.removeprefix(path): a for p, a in arrays.items() if p.startswith(path)}
                self.sandbox.write(value, inside)
            elif path in arrays:
                return arrays[path] if isinstance(value, np.ndarray) else arrays[path].tolist()
            return value

        self.pair = _map(self.pair, "", replace)

    def find_weights(self) -> Weights | None:
        """Train briefly, then give the weights, or None if they are kept out of sight."""
        earlier = self.train(self.examples(5) / self.gentler, 1)
        # An array that did not change is a setting only if it holds whole numbers.
        earlier = {path: a for path, a in earlier.items() if not a.ndim or (a == a.round()).all()}
        now = self.train(self.examples(5) / self.gentler, 2)
        X = np.abs(self.examples(3))
        drawn = changed(earlier, now)
        self.store({p: np.asarray(self.rng.uniform(0.02, 0.2, now[p].shape)) for p in drawn})
        self.table(X)
        found = influential(self.arrays(), [earlier], self.store, lambda: self.table(X)[:, :-1])
        return found if found.size >= self.shape.weight_count else None

    @property
    def gentler(self) -> np.ndarray:
        """Divides inputs, so that no step size makes a short run overflow."""
        return np.repeat([4, 1], [self.shape.inputs, self.shape.outputs])

    @property
    def _arguments(self) -> tuple[int, int, int, str]:
        name = self.habits.relu if self.shape.activation == "R" else NAMES[self.shape.activation]
        return self.shape.inputs, self.shape.width, self.shape.outputs, name


def predicts(net: OneLayer, activation: outputs.Activation | None = None) -> None:
    if (weights := net.find_weights()) is None:
        _uses_its_weights(net)
        return

    def predict(value: float, points: np.ndarray) -> np.ndarray:
        weights.write(np.full(weights.size, value))
        return net.predict(data.matrix(points, np.arange(len(points)) % 2, net.shape.outputs))

    outputs.follows_equal_weights(net.shape, net.rng, predict, activation)


def fills_columns(net: OneLayer) -> None:
    if weights := net.find_weights():
        weights.write(net.rng.normal(0, 0.7 / np.sqrt(net.shape.width), weights.size))
    for rows in (1, 6):
        X = net.examples(rows)
        table = net.table(X)
        predicted = outputs.probabilities(table[:, :-1], rows, net.shape.outputs)
        errors = outputs.cross_entropy(predicted, X[:, net.shape.inputs :])
        expect.that(
            ((abs(table[:, -1] - errors) <= outputs.slack(errors)) | (errors > 11)).all(),
            "The last column must be the cross-entropy of each row's probabilities and targets.",
            expected=expect.brief(errors),
            actual=expect.brief(table[:, -1]),
        )


def learns(net: OneLayer) -> None:
    for _ in range(3):
        X = data.two_gaussians(net.rng)
        net.train(X, 1000)
        predicted = net.table(X)[:, 0]
        if (right := np.mean(abs(predicted - X[:, 2]) < 0.5)) >= 0.9:
            return
    raise expect.Failure(
        "In three tries, training did not separate two Gaussians.",
        expected="90% of the points on the right side of 0.5",
        actual=f"{right:.0%} in the last try",
    )


def _uses_its_weights(net: OneLayer) -> None:
    """All that can be asked when the weights are out of sight."""
    X, first = net.examples(12), net.pair
    expect.that(
        any(isinstance(each, expect.Remote | str) for each in first),
        "`predict` must use W1 and W2, with a weight into and out of each hidden unit.",
    )
    before = net.predict(X)
    expect.that(np.ptp(before) > 0, "The predictions do not depend on the inputs.")
    net.train(X / net.gentler, 3)
    net.pair = first
    expect.that(
        np.allclose(net.predict(X), before), "`predict` must use the W1 and W2 it is given."
    )


def _map(value: Any, path: str, change: Callable[[str, Any], Any]) -> Any:
    """A copy of nested lists and dicts, with `change` applied to each array, number and object."""
    if isinstance(value, dict):
        return {key: _map(item, f"{path}[{key!r}]", change) for key, item in value.items()}
    if isinstance(value, list) and set(map(type, value)) - {int} != {float}:
        return [_map(item, f"{path}[{index}]", change) for index, item in enumerate(value)]
    return (
        change(path, value)
        if isinstance(value, np.ndarray | list | float | expect.Remote)
        else value
    )
