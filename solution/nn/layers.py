"""Layers for matrices with one example per row.

Throughout, X is a layer's input and Y its output, and dX, dY, dW and db are the gradients of
the loss with respect to X, Y, W and b. Each has the shape of the array that it belongs to.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from ..arrays import Array, spread


class Layer:
    """One step of a network. This one changes nothing, which makes it the linear activation."""

    parameters: Sequence[Array] = ()

    def forward(self, X: Array) -> Array:
        """Return Y, and remember whatever the two methods below will need."""
        return X

    def backward(self, dY: Array) -> Array:
        """Return dX for the latest call of `forward`."""
        return dY

    def gradients(self, dY: Array) -> list[Array]:
        """Return the gradient of each parameter for the latest call of `forward`."""
        return []


def glorot(shape: tuple[int, ...], fan_in: int, fan_out: int) -> Array:
    """Draw weights that keep signals about the same size, both forwards and backwards."""
    limit = np.sqrt(6 / (fan_in + fan_out))
    return np.random.uniform(-limit, limit, shape)


class Dense(Layer):
    """Y = X W + b, where W is (inputs, outputs).

    `A.dot(B)` is the same as `A @ B`, but quicker to start, which counts in a small network.
    """

    def __init__(self, n_inputs: int, n_outputs: int) -> None:
        self.parameters = [glorot((n_inputs, n_outputs), n_inputs, n_outputs), np.zeros(n_outputs)]

    def forward(self, X: Array) -> Array:
        W, b = self.parameters
        self.X = X
        Y: Array = X.dot(W)
        Y += b
        return Y

    def backward(self, dY: Array) -> Array:
        W, _ = self.parameters
        dX: Array = dY.dot(W.T)
        return dX

    def gradients(self, dY: Array) -> list[Array]:
        return [self.X.T.dot(dY), dY.sum(axis=0)]


class ReLU(Layer):
    """Y = max(X, 0)."""

    def forward(self, X: Array) -> Array:
        self.Y: Array = np.maximum(X, 0)
        return self.Y

    def backward(self, dY: Array) -> Array:
        return dY * (self.Y > 0)


class Tanh(Layer):
    """Y = tanh(X)."""

    def forward(self, X: Array) -> Array:
        self.Y: Array = np.tanh(X)
        return self.Y

    def backward(self, dY: Array) -> Array:
        slope: Array = 1 - self.Y**2
        return dY * slope


def sigmoid(X: Array) -> Array:
    """1 / (1 + exp(-X)), by way of its logarithm so that nothing overflows."""
    return np.exp(-np.logaddexp(0, -X))


class Sigmoid(Layer):
    """Y = 1 / (1 + exp(-X))."""

    def forward(self, X: Array) -> Array:
        self.Y = sigmoid(X)
        return self.Y

    def backward(self, dY: Array) -> Array:
        slope: Array = self.Y * (1 - self.Y)
        return dY * slope


class Standardize(Layer):
    """Y = (X - mean) / deviation, with statistics taken once from the training inputs."""

    def __init__(self, training_inputs: Array) -> None:
        self.mean: Array = training_inputs.mean(axis=0)
        self.deviation = spread(training_inputs)

    def forward(self, X: Array) -> Array:
        Y: Array = (X - self.mean) / self.deviation
        return Y

    def backward(self, dY: Array) -> Array:
        return dY / self.deviation


def dense_layers(sizes: Sequence[int], activation: Callable[[], Layer]) -> list[Layer]:
    """Join `sizes`, from inputs to outputs, by dense layers with an activation between them."""
    layers: list[Layer] = []
    for n_inputs, n_outputs in pairwise(sizes):
        layers += [Dense(n_inputs, n_outputs), activation()]
    return layers[:-1]  # The output's activation belongs to the loss.
