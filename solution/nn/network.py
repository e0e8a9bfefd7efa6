"""A stack of layers with a loss on top, and the loop that trains it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Array, require, require_count
from .layers import Layer
from .losses import Loss
from .optimizers import GradientDescent


class Network:
    """Layers applied in order. Their parameters are stored as `dtype`."""

    def __init__(self, layers: Sequence[Layer], loss: Loss, dtype: DTypeLike = float) -> None:
        self.layers = layers
        self.loss = loss
        self.first_trainable = next(layer for layer in layers if layer.parameters)
        for layer in layers:
            layer.parameters = [parameter.astype(dtype) for parameter in layer.parameters]

    def parameters(self) -> list[Array]:
        """Return the trainable arrays themselves, from the first layer to the last."""
        return [parameter for layer in self.layers for parameter in layer.parameters]

    def forward(self, X: Array) -> Array:
        """Return the last layer's output."""
        for layer in self.layers:
            X = layer.forward(X)
        return X

    def predict(self, X: Array) -> Array:
        """Return a row of values or probabilities for each example."""
        return self.loss.output(self.forward(X))

    def errors(self, X: Array, T: Array) -> Array:
        """Return each example's loss."""
        errors, _ = self.loss.measure(self.forward(X), T)
        return errors

    def backpropagate(self, X: Array, T: Array) -> tuple[float, list[Array]]:
        """Return the mean loss, and its gradient for each array in `parameters()`."""
        errors, dY = self.loss.measure(self.forward(X), T)
        dY = dY / len(X)
        gradients: list[Array] = []
        for layer in reversed(self.layers):
            gradients = layer.gradients(dY) + gradients
            if layer is self.first_trainable:
                break  # Going further would only give the gradient for the data.
            dY = layer.backward(dY)
        return float(errors.sum()) / len(X), gradients

    def learn(self, X: Array, T: Array, optimizer: GradientDescent, rate: float) -> float:
        """Take one step on these examples, and return their mean loss from before it."""
        loss, gradients = self.backpropagate(X, T)
        optimizer.step(gradients, rate)
        return loss


def shuffled_batches(n_examples: int, batch_size: int) -> list[Array]:
    """Deal the row numbers into batches at random. The last batch may be short."""
    require(n_examples > 0, "there are no examples to train on")
    require_count("batch_size", batch_size)
    order = np.random.permutation(n_examples)
    return [order[start : start + batch_size] for start in range(0, n_examples, batch_size)]


def train_epochs(
    network: Network,
    X: Array,
    T: Array,
    optimizer: GradientDescent,
    rate: float,
    epochs: int,
    batch_size: int,
) -> Iterator[float]:
    """Train on shuffled batches, and yield each epoch's mean loss as the epoch ends.

    The rate falls in a straight line to zero: long steps get near a minimum, short ones settle.
    """
    require_count("epochs", epochs, minimum=0)
    for epoch in range(epochs):
        batches = shuffled_batches(len(X), batch_size)
        total = 0.0
        for number, rows in enumerate(batches):
            progress = (epoch + number / len(batches)) / epochs
            batch = X.take(rows, axis=0), T.take(rows, axis=0)  # Like X[rows], but quicker.
            total += len(rows) * network.learn(*batch, optimizer, rate * (1 - progress))
        yield total / len(X)
