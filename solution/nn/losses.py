"""Losses, each joined to the output activation that suits it.

Z is the last layer's output, Y the prediction made from it, and T the targets. Joining the two
has two rewards: the loss comes straight from Z, so no rounded probability of 0 ever reaches a
logarithm, and the gradient with respect to Z is Y - T in all three cases.
"""

from typing import Protocol

import numpy as np

from ..arrays import Array
from .layers import sigmoid


class Loss(Protocol):
    """What a network needs from its loss."""

    def output(self, Z: Array) -> Array:
        """Return the prediction Y."""

    def measure(self, Z: Array, T: Array) -> tuple[Array, Array]:
        """Return each row's loss, and the gradient of that loss with respect to its row of Z."""


class SquaredError:
    """For real values: Y = Z, and the loss is (Y - T)^2 / 2."""

    def output(self, Z: Array) -> Array:
        return Z

    def measure(self, Z: Array, T: Array) -> tuple[Array, Array]:
        return ((Z - T) ** 2).sum(axis=1) / 2, Z - T


class BinaryCrossEntropy:
    """For yes or no: Y = sigmoid(Z), and the loss is -T log Y - (1 - T) log(1 - Y)."""

    def output(self, Z: Array) -> Array:
        return sigmoid(Z)

    def measure(self, Z: Array, T: Array) -> tuple[Array, Array]:
        # With softplus = log(1 + exp(Z)), log Y is Z - softplus and log(1 - Y) is -softplus.
        softplus = np.logaddexp(0, Z)
        Y = np.exp(Z - softplus)
        return (softplus - T * Z).sum(axis=1), Y - T


def log_softmax(Z: Array) -> Array:
    """Z - log(sum(exp(Z))), by row."""
    # Shifting a row leaves its softmax alone, and this shift keeps exp at or below 1.
    shifted: Array = Z - Z.max(axis=1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return shifted


class SoftmaxCrossEntropy:
    """For one class of several: Y = softmax(Z), T is one-hot, and the loss is -sum(T log Y)."""

    def output(self, Z: Array) -> Array:
        return np.exp(log_softmax(Z))

    def measure(self, Z: Array, T: Array) -> tuple[Array, Array]:
        log_Y = log_softmax(Z)
        return -np.vecdot(T, log_Y), np.exp(log_Y) - T
