"""Driving a student's `Model`."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from grader import expect

from . import data, outputs
from .excuses import holds
from .outputs import Shape
from .weights import Arrays, Weights, changed, influential

ROWS = 4
ATTRIBUTES = ("numInputs", "numOutputs", "layerSize", "numHiddenLayers", "activationType")


class Access(NamedTuple):
    """The calls through which a model is observed. If one is broken, another stands in for it."""

    setter: str = "setWeights"
    reader: str = "predict"
    linear: str = "L"
    working: str = ""  # The activations with which the default model predicts correctly.
    batch: int = 1  # The fewest rows on which it takes a step: it may drop a short mini-batch.
    summed: bool = False  # Whether the gradient is summed over such a batch.


class Methods:
    """A model whose methods are each fetched once, since every fetch is a round trip."""

    def __init__(self, remote: expect.Remote) -> None:
        self.remote = remote

    def __getattr__(self, name: str) -> Any:
        method = getattr(self.remote, name)
        hidden = f"`{name}` is not a method. Does an attribute of the same name hide it?"
        expect.that(isinstance(method, expect.Remote), hidden)
        return vars(self).setdefault(name, method)


@dataclass
class Net:
    """A new model with both data sets in place, and no weights yet."""

    student: Any
    sandbox: expect.Sandbox
    rng: np.random.Generator
    access: Access
    shape: Shape = field(default_factory=Shape)

    def __post_init__(self) -> None:
        *sizes, letter = self.shape
        spelt = self.access.linear if letter == "L" else letter
        model = expect.instance(self.student.Model(*sizes, spelt), "what Model() gives")
        self.model = Methods(model)
        self.set_input(self.examples(ROWS))
        self.model.setTest(self.examples(ROWS))

    def like(self, **changes: Any) -> "Net":
        return Net(
            self.student, self.sandbox, self.rng, self.access, self.shape._replace(**changes)
        )

    def examples(self, rows: int) -> np.ndarray:
        return data.examples(self.rng, rows, self.shape.outputs)

    def set_input(self, X: np.ndarray) -> None:
        """Each row fills a whole batch, so a model that drops short ones acts row by row."""
        self.model.setInput(np.repeat(X, self.access.batch, axis=0))

    def train(self, iterations: int, size: float) -> Any:
        return self.model.train(iterations, float(size) / self.access.batch**self.access.summed)

    def fill(self, value: float) -> None:
        if self.access.setter == "setWeights":
            self.model.setWeights(value)
        else:
            self.model.initWeights(value, 1e-12)

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The probabilities for the inputs in `X`."""
        points, count = X[:, :2], self.shape.outputs
        if self.access.reader == "predict":
            return outputs.probabilities(self.model.predict(points), len(X), count)
        errors = [[self._error(np.r_[x, target]) for target in np.eye(count)] for x in points]
        return np.asarray(np.exp(-np.clip(errors, 0, None)))

    def errors(self, X: np.ndarray) -> np.ndarray:
        return outputs.cross_entropy(self.predict(X), X[:, 2:])

    def arrays(self) -> Arrays:
        return self.sandbox.arrays(self.model.remote)

    def scatter(self) -> None:
        """Give it uneven weights that keep most units active."""
        if self.weights is not None:
            self.weights.write(self.rng.normal(0.6, 0.5, self.weights.size) / self.shape.width)
        elif not holds(self.model.initWeights, 0.6 / self.shape.width, 0.5 / self.shape.width):
            self.fill(0.6 / self.shape.width)

    @cached_property
    def weights(self) -> Weights | None:
        """Its weights, or None if they are kept out of sight."""
        value, X = 0.9 / self.shape.width, np.abs(self.examples(ROWS)) / 2
        store, snapshots = partial(self.sandbox.write, self.model.remote), []
        for method, *arguments in [("initWeights", value, value / 5), ("setWeights", value)]:
            holds(lambda name, given: getattr(self.model, name)(*given), method, arguments)
            snapshots.append(self.arrays())
        # Positive weights keep every ReLU active, and uneven ones let a softmax feel each layer.
        drawn = changed(*snapshots).items()
        active = {path: np.array(value * self.rng.uniform(0.5, 1.5, a.shape)) for path, a in drawn}
        store(active)
        holds(self.train, 1, 1e-3)  # A bias of 0 may be an int until it is trained.
        holds(store, active)
        self.predict(X)
        found = influential(self.arrays(), snapshots, store, lambda: self.predict(X))
        return found if 1 <= found.size / self.shape.weight_count < 10 else None

    def _error(self, row: np.ndarray) -> float:
        self.model.setTest(row[None])
        return expect.number(self.model.test(), "the test error")
