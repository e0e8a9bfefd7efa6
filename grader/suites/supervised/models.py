"""Calling a student's models, with every answer checked for its shape on the way back."""

from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from grader import expect

CURVE_ERROR = 0.03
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
    """A new model that has seen an image, as some layers only make their weights then."""
    network = Network(student, name)
    with suppress(expect.StudentError):
        network.model.predict(np.zeros((2, 28, 28, 1)))
    return network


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
        if np.ptp(array) and not (its_biases and np.squeeze(array).ndim == 1):
            return index
    return len(arrays) - 1


def check_interface(network: Network, digits: Digits) -> None:
    """Use each method on a few images."""
    network.predict(digits.images[:3])
    before = network.parameters()
    network.fit(digits, 2, 8)
    network.predict(digits.images[:1])
    after = network.parameters()
    expect.that(not same(before, after), "parameters() is the same after fit as before it.")
    message = "parameters() must start with the first layer's weights, which start out random."
    expect.that(first_weights(before) == 0, message)


def check_curve(student: Any, x: np.ndarray, y: np.ndarray, new: np.ndarray) -> None:
    """fit_curve on x and y comes close to the `new` points of the true curve."""
    model = expect.instance(student.fit_curve(x[:, None], y[:, None]), "what fit_curve returns")
    predicted = expect.array(model.predict(new[:, :1]), (len(new),), "what predict returns")
    error = np.abs(predicted - new[:, 1]).mean()
    expect.that(
        error <= CURVE_ERROR,
        "The fitted model is too far from the true curve. Centring and scaling x helps, "
        "and so do more steps.",
        expected=f"a mean absolute error of at most {CURVE_ERROR}",
        actual=f"{error:.4g}",
    )


def region_chances(
    student: Any, points: np.ndarray, labels: np.ndarray, new: np.ndarray
) -> np.ndarray:
    """What the model from fit_region predicts for the `new` points."""
    model = student.fit_region(points, labels.astype(float))
    model = expect.instance(model, "what fit_region returns")
    chances = expect.array(model.predict(new), (len(new),), "what predict returns")
    expect.that(
        np.abs(chances - 0.5).max() <= 0.5 + ROUNDING,
        "predict must return probabilities, from 0 to 1.",
        actual=f"values from {chances.min():.4g} to {chances.max():.4g}",
    )
    return chances
