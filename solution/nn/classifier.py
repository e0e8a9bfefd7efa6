"""A network that names the digit in a picture."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Array, floats, one_hot
from .layers import Layer
from .losses import SoftmaxCrossEntropy
from .network import Network, train_epochs
from .optimizers import GradientDescent


class DigitClassifier:
    """Layers from (N, 28, 28, 1) images to ten scores, with the optimizer that trains them.

    It works in single precision, which is ample for learning and twice as fast.
    """

    def __init__(
        self, layers: Sequence[Layer], optimizer: type[GradientDescent], rate: float
    ) -> None:
        self.network = Network(layers, SoftmaxCrossEntropy(), np.float32)
        self.optimizer = optimizer(self.network.parameters())
        self.rate = rate

    def parameters(self) -> list[Array]:
        """Return the trainable arrays, the first layer's weights first."""
        return self.network.parameters()

    def fit(self, X: Array, labels: Array, epochs: int, batch_size: int) -> list[float]:
        """Train on integer labels, and return each epoch's mean loss."""
        return list(self.epochs(X, labels, epochs, batch_size))

    def epochs(self, X: Array, labels: Array, epochs: int, batch_size: int) -> Iterator[float]:
        """Like `fit`, but pause after each epoch, so that the caller can follow the progress."""
        X = _images(X)
        T = one_hot(floats("labels", labels, len(X)), 10).astype(np.float32)
        return train_epochs(self.network, X, T, self.optimizer, self.rate, epochs, batch_size)

    def predict(self, X: Array) -> Array:
        """Return (N, 10) probabilities."""
        # A few images at a time, since a convolution's patches are far larger than its input.
        batches = np.split(_images(X), range(100, len(X), 100))
        return np.concatenate([self.network.predict(batch) for batch in batches])


def _images(X: Array) -> Array:
    return floats("X", X, "N", 28, 28, 1).astype(np.float32, copy=False)
