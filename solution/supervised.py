"""Supervised learning, from a curve in the plane to LeNet-5.

Images are (N, height, width, channels), with values from 0 to 1. Filters are (filter height,
filter width, channels in, channels out).
"""

import numpy as np

from .arrays import Array, floats, require, require_count
from .nn.classifier import DigitClassifier
from .nn.convolution import (
    Convolution,
    ExamplesLast,
    Flatten,
    MaxPool,
    examples_first,
    examples_last,
)
from .nn.layers import Layer, ReLU, Standardize, Tanh, dense_layers
from .nn.losses import BinaryCrossEntropy, Loss, SquaredError
from .nn.network import Network, train_epochs
from .nn.optimizers import Adam, GradientDescent


def bezier_points(control_points: Array, n: int, noise: float = 0.0) -> Array:
    """Return (n, 2) points at random places along the Bézier curve of two or more control
    points, with normal noise of standard deviation `noise` added to y.

    This is de Casteljau's method: replace each pair of neighbours by the point a fraction t of
    the way between them, until one point is left.
    """
    control_points = floats("control_points", control_points, "m", 2)
    require(len(control_points) >= 2, "a curve needs at least two control points")
    require_count("n", n, minimum=0)
    require(noise >= 0, "noise is a standard deviation, so it must not be negative")
    t = np.random.random((n, 1))
    points = control_points[:, None]  # (control points, 1, 2), which t broadens to (..., n, 2)
    while len(points) > 1:
        points = (1 - t) * points[:-1] + t * points[1:]
    x, y = points[0].T
    return np.column_stack([x, np.random.normal(y, noise)])


def mean_absolute_error(y: Array, t: Array) -> float:
    """Return the mean absolute error between predictions y and targets t."""
    y, t = np.squeeze(y), np.squeeze(t)  # Else (n, 1) against (n,) would compare every pair.
    return float(np.mean(np.abs(floats("y", y, *t.shape) - t)))


def fit_curve(x: Array, y: Array) -> Network:
    """Train three dense layers with tanh hidden units on the (n, 1) arrays x and y, and return
    a model with a method predict(x).
    """
    x = floats("x", x, "n", 1)
    return _fit(x, floats("y", y, len(x), 1), [1, 16, 16, 1], SquaredError(), rate=0.02)


def inside(points: Array, polygon: Array) -> Array:
    """Return whether each of the (n, 2) points is inside the simple polygon whose (m, 2)
    vertices are given. The polygon need not be convex.

    A ray from a point crosses the boundary an odd number of times if the point is inside.
    """
    x, y = floats("points", points, "n", 2).T
    polygon = floats("polygon", polygon, "m", 2)
    require(len(polygon) >= 3, "a polygon needs at least three vertices")
    odd = np.zeros(len(x), bool)
    for (x1, y1), (x2, y2) in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        if y1 != y2:  # The rays run to the right, so they never cross a level edge.
            spans = (y1 > y) != (y2 > y)
            crossing_x = x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            odd ^= spans & (x < crossing_x)
    return odd


def fit_region(points: Array, labels: Array) -> Network:
    """Train a network on (n, 2) points labelled 1 (inside) or 0 (outside), and return a model
    whose method predict(points) gives the probability of being inside.
    """
    points = floats("points", points, "n", 2)
    targets = floats("labels", np.ravel(labels), len(points))[:, None]
    return _fit(points, targets, [2, 24, 24, 1], BinaryCrossEntropy(), rate=0.05)


def conv2d_forward(X: Array, W: Array, b: Array, stride: int = 1, padding: int = 0) -> Array:
    """Return the cross-correlation of the zero-padded images X with the filters W, plus the
    biases b, as (N, output height, output width, channels out).

    The arithmetic of this function and the next three is in nn/convolution.py.
    """
    _, Y = _run(_convolution(X, W, b, stride, padding), X)
    return Y


def conv2d_backward(
    dY: Array, X: Array, W: Array, stride: int = 1, padding: int = 0
) -> tuple[Array, Array, Array]:
    """Given the gradient dY for the output of `conv2d_forward`, return (dX, dW, db).
    dW and db are summed over the batch.
    """
    b = np.zeros(np.shape(W)[-1])  # No gradient depends on the biases.
    layer, Y = _run(_convolution(X, W, b, stride, padding), X)
    dY = examples_last(floats("dY", dY, *Y.shape))
    dW, db = layer.gradients(dY)
    return examples_first(layer.backward(dY)), dW, db


def max_pool_forward(X: Array, size: int = 2) -> Array:
    """Return the largest value in each non-overlapping `size` x `size` window of the images X,
    channel by channel.
    """
    _, Y = _run(MaxPool(size), X)
    return Y


def max_pool_backward(dY: Array, X: Array, size: int = 2) -> Array:
    """Given the gradient dY for the output of `max_pool_forward`, return dX."""
    layer, Y = _run(MaxPool(size), X)
    return examples_first(layer.backward(examples_last(floats("dY", dY, *Y.shape))))


def dense_network() -> DigitClassifier:
    """Return a new, untrained network of dense layers for 28x28x1 digits. It has the methods
    fit(X, labels, epochs, batch_size), which returns one mean loss per epoch; predict(X), which
    returns (N, 10) probabilities; and parameters(), which returns the trainable arrays, the
    first layer's weights first.
    """
    layers = [ExamplesLast(), Flatten(), *dense_layers([784, 128, 10], ReLU)]
    return DigitClassifier(layers, GradientDescent, rate=0.3)


def cnn() -> DigitClassifier:
    """Return a new, untrained network that begins with a convolution. It has the same methods
    as `dense_network`.

    Pooling before the ReLU gives the same result as after it, for a quarter of the ReLU's work.
    """
    layers = [
        ExamplesLast(),
        *[Convolution.random(5, 1, 8), MaxPool(), ReLU()],  # 28x28x1, 24x24x8, 12x12x8
        Flatten(),
        *dense_layers([12 * 12 * 8, 32, 10], ReLU),
    ]
    return DigitClassifier(layers, Adam, rate=0.005)


def lenet5() -> DigitClassifier:
    """Return a new, untrained LeNet-5: 6 and then 16 filters of 5x5, each followed by 2x2
    pooling, then dense layers of 120, 84 and 10 units. It has the same methods as
    `dense_network`.
    """
    layers = [
        ExamplesLast(),
        *[Convolution.random(5, 1, 6, padding=2), MaxPool(), ReLU()],  # 28x28x6, 14x14x6
        *[Convolution.random(5, 6, 16), MaxPool(), ReLU()],  # 10x10x16, 5x5x16
        Flatten(),
        *dense_layers([5 * 5 * 16, 120, 84, 10], ReLU),
    ]
    return DigitClassifier(layers, Adam, rate=0.003)


def _fit(X: Array, T: Array, sizes: list[int], loss: Loss, rate: float) -> Network:
    network = Network([Standardize(X), *dense_layers(sizes, Tanh)], loss)
    optimizer = Adam(network.parameters())
    list(train_epochs(network, X, T, optimizer, rate, epochs=200, batch_size=100))
    return network


def _convolution(X: Array, W: Array, b: Array, stride: int, padding: int) -> Convolution:
    channels = floats("X", X, "N", "height", "width", "channels").shape[-1]
    W = floats("W", W, "filter height", "filter width", channels, "channels out")
    return Convolution(W, floats("b", b, W.shape[-1]), stride, padding)


def _run(layer: Layer, X: Array) -> tuple[Layer, Array]:
    """Pass ordinary images through a layer. Return it, ready to go backward, and its output."""
    X = floats("X", X, "N", "height", "width", "channels")
    return layer, examples_first(layer.forward(examples_last(X)))
