"""Calling a student's digit networks, with every answer checked for its shape on the way back."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from grader import expect

ROUNDING = 1e-3  # Room for float32, and for an epsilon in each of ten probabilities.


class Digits(NamedTuple):
    images: np.ndarray
    labels: np.ndarray

    def rows(self, which: slice | np.ndarray) -> "Digits":
        return Digits(self.images[which], self.labels[which])


@cache
def _mnist(template: Path) -> Digits:
    with np.load(template / "data" / "mnist.npz") as file:
        images = np.concatenate([file["train_images"], file["test_images"]])
        return Digits(images[..., None], np.append(file["train_labels"], file["test_labels"]))


def random_digits(template: Path, rng: np.random.Generator, count: int) -> Digits:
    """Different MNIST images, with pixels from 0 to 1."""
    mnist = _mnist(template)
    images, labels = mnist.rows(rng.permutation(len(mnist.labels))[:count])
    return Digits(images / 255, labels)


class Network:
    """A new model from the student's function `name`, such as "cnn"."""

    def __init__(self, student: Any, name: str) -> None:
        self.name = name
        self.model = expect.instance(getattr(student, name)(), f"what {name} returns")

    def fit(self, digits: Digits, epochs: int, batch_size: int) -> np.ndarray:
        losses = self.model.fit(digits.images, digits.labels, epochs, batch_size)
        return expect.array(losses, (epochs,), "what fit returns (one loss per epoch)")

    def predict(self, images: np.ndarray) -> np.ndarray:
        P = expect.array(self.model.predict(images), (len(images), 10), "what predict returns")
        expect.that(
            P.min() >= -ROUNDING and np.abs(P.sum(axis=1) - 1).max() <= ROUNDING,
            "Each row from predict must hold probabilities: none negative, and adding up to 1.",
            actual=f"a least entry of {P.min():.4g}; row sums {expect.brief(P.sum(axis=1)[:4])}",
        )
        return P

    def parameters(self) -> list[np.ndarray]:
        given = self.model.parameters()
        if isinstance(given, expect.Remote):
            given = _yielded(given) or given
        given = list(given.values()) if isinstance(given, dict) else given
        if isinstance(given, np.ndarray) and given.ndim == 1:  # One vector holds them all.
            given = [given]
        items = expect.sequence(given, None, "what parameters() returns")
        arrays = [array for item in items for array in _arrays(item) if array.size]
        expect.that(arrays, "parameters() returns no arrays.")
        return arrays


def built(student: Any, name: str) -> Network:
    """A new model that has its weights. Some layers only make them once they see an image."""
    network = Network(student, name)
    digits = Digits(np.linspace(0, 1, 2 * 784).reshape(2, 28, 28, 1), np.arange(2))
    if verdict(lambda: network.model.predict(digits.images)) or verdict(network.parameters):
        network.model.fit(*digits, 1, 2)  # Neither has to work before fit.
    return network


def verdict(check: Callable[[], object]) -> expect.Failure | None:
    """How `check` failed, if it did. A timeout, crash or forbidden library ends everything."""
    try:
        check()
    except expect.Failure as failure:
        if failure.outcome != "failed" or isinstance(failure, expect.Forbidden):
            raise
        return failure
    return None


def _yielded(generator: Any) -> list[Any]:
    items: list[Any] = []
    with suppress(expect.StudentError):  # Its end arrives as the student's StopIteration.
        while len(items) < 2000:
            items.append(generator.send(None))
    return items


def _arrays(item: Any) -> list[np.ndarray]:
    """An array of any shape, or the arrays of one layer if they come grouped."""
    group = list(item.values()) if isinstance(item, dict) else item
    if isinstance(group, list) and all(isinstance(each, np.ndarray) for each in group):
        return [array for each in group for array in _arrays(each)]
    depth, first = 0, item
    while isinstance(first, list) and first:
        depth, first = depth + 1, first[0]
    depth += first.ndim if isinstance(first, np.ndarray) else 0
    return [expect.array(item, (None,) * depth, "an item of parameters()")]


def same(first: list[np.ndarray], second: list[np.ndarray]) -> bool:
    return len(first) == len(second) and all(map(np.array_equal, first, second))


def matching(before: list[np.ndarray], after: list[np.ndarray]) -> list[np.ndarray]:
    alike = [array.shape for array in before] == [array.shape for array in after]
    expect.that(alike, "parameters() must list the same arrays before and after training.")
    return after


def is_dense(weights: np.ndarray) -> bool:
    """Whether it has a weight per pixel for each unit, even if it is reshaped or flattened."""
    many = weights.size >= 784 * 10
    return any(n in weights.shape or (many and weights.size % n == 0) for n in (784, 785))


def first_weights(arrays: list[np.ndarray]) -> int:
    """Where the first layer's weights are, should biases have been listed before them."""
    for index, (array, following) in enumerate(pairwise(arrays)):
        its_biases = is_dense(following) and array.size in following.shape
        vector = np.squeeze(array).ndim < 2 and not is_dense(array)
        if not (vector and (its_biases or not np.ptp(array))):
            return index
    return len(arrays) - 1


def check_interface(student: Any, name: str, digits: Digits) -> list[np.ndarray]:
    """Use each method on a few images. Gives the arrays of parameters()."""
    network = built(student, name)
    before = network.parameters()
    network.fit(digits, 2, 8)
    for count in 3, 1:
        network.predict(digits.images[:count])
    changed = not same(before, network.parameters())
    expect.that(changed, "parameters() is the same after fit as before it.")
    message = "parameters() must start with the first layer's weights."
    expect.that(first_weights(before) == 0, message)
    return before


def lenet_sizes() -> set[int]:
    """The possible numbers of parameters: padded or not, and each layer with biases or none."""
    biases = product(*((0, units) for units in (6, 16, 120, 84, 10)))
    return {weights + sum(each) for each in biases for weights in (61_470, 44_190)}
