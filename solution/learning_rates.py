"""Linear and softmax regression, and what the learning rate does to each."""

import matplotlib.pyplot as plt
import numpy as np

from .arrays import Array, floats, require, require_count
from .nn.losses import SoftmaxCrossEntropy
from .nn.network import shuffled_batches
from .plots import plot_digits, plot_rates

LINEAR_RATES = (0.0001, 0.01, 0.8)
SOFTMAX_RATES = (0.0001, 0.01, 1.0)


def add(a: Array, b: Array) -> Array:
    """Return the elementwise sum of a and b."""
    return np.asarray(np.add(a, b))


def multiply(a: Array, b: Array) -> Array:
    """Return the elementwise product of a and b."""
    return np.asarray(np.multiply(a, b))


def matmul(A: Array, B: Array) -> Array:
    """Return the matrix product of A and B."""
    return np.asarray(np.matmul(A, B))


def linear_regression(
    x: Array, y: Array, w: float, b: float, learning_rate: float, n_epochs: int
) -> tuple[float, float, Array]:
    """Fit the line w*x + b, and return (w, b, costs). The cost is sum((w*x + b - y)**2) / (2*n).
    An epoch visits the examples in order, and each step follows the gradient of that example's
    term alone. `costs` holds the cost on all the data after each epoch.

    One term is error^2 / (2n), so its gradient is error * x / n for w and error / n for b.
    """
    require_count("n_epochs", n_epochs, minimum=0)
    x = floats("x", x, "n")
    y = floats("y", y, len(x))
    n = len(x)
    costs = np.empty(n_epochs)
    for epoch in range(n_epochs):
        for x_i, y_i in zip(x, y, strict=True):
            error = w * x_i + b - y_i
            w, b = w - learning_rate * error * x_i / n, b - learning_rate * error / n
        costs[epoch] = np.sum((w * x + b - y) ** 2) / (2 * n)
    return float(w), float(b), costs


def compare_linear_rates(
    x: Array, y: Array, w: float, b: float, n_epochs: int
) -> dict[float, Array]:
    """Run `linear_regression` from the same start at the rates 0.0001, 0.01 and 0.8. Draw one
    plot with three labelled curves and labelled axes, and return {rate: costs}.
    """
    curves = {rate: linear_regression(x, y, w, b, rate, n_epochs)[2] for rate in LINEAR_RATES}
    plot_rates(curves, xlabel="Epoch", ylabel="Cost")
    return curves


def softmax(Z: Array) -> Array:
    """Return the softmax of each row of Z. It must stay finite for large entries."""
    return SoftmaxCrossEntropy().output(floats("Z", Z, "N", "classes"))


def softmax_regression(
    X: Array, Y: Array, learning_rate: float, n_epochs: int, batch_size: int
) -> tuple[Array, Array, Array]:
    """Fit softmax(X @ W + b) to the one-hot rows of Y, and return (W, b, costs). Start from
    zeros, reshuffle every epoch, and step along each batch's mean cross-entropy gradient.
    `costs` holds each epoch's mean batch cost, each taken before its step.

    With Z = X W + b, a row's gradient is dZ = softmax(Z) - Y. Then dW = X^T dZ and db = sum(dZ).
    """
    require_count("n_epochs", n_epochs, minimum=0)
    X = floats("X", X, "N", "features")
    Y = floats("Y", Y, len(X), "classes").astype(X.dtype)
    W = np.zeros((X.shape[1], Y.shape[1]), X.dtype)
    b = np.zeros(Y.shape[1], X.dtype)
    loss = SoftmaxCrossEntropy()
    costs = np.empty(n_epochs)
    for epoch in range(n_epochs):
        batch_costs = []
        for rows in shuffled_batches(len(X), batch_size):
            batch = X[rows]
            errors, dZ = loss.measure(batch @ W + b, Y[rows])
            batch_costs.append(errors.sum() / len(rows))
            step = dZ * (learning_rate / len(rows))  # Cheaper to scale dZ than the larger dW.
            W -= batch.T @ step
            b -= step.sum(axis=0)
        costs[epoch] = np.mean(batch_costs)
    return W, b, costs


def accuracy(X: Array, Y: Array, W: Array, b: Array) -> float:
    """Return the fraction of rows of X whose most probable class is the one marked in Y.

    Softmax keeps the order of a row's entries, so there is no need to compute it.
    """
    scores = floats("X", X, "N", len(W)) @ W + b
    return float(np.mean(scores.argmax(axis=1) == floats("Y", Y, *scores.shape).argmax(axis=1)))


def show_digits(images: Array, labels: Array) -> None:
    """Draw each row of 784 pixels as a 28x28 picture, with its integer label in its title."""
    images = floats("images", images, "N", 784)
    require(len(images) > 0, "there are no images to show")
    titles = [f"{label:.0f}" for label in floats("labels", labels, len(images))]
    plot_digits(plt.figure(), images, titles)


def compare_softmax_rates(X: Array, Y: Array, n_epochs: int) -> dict[float, Array]:
    """Run `softmax_regression` in batches of 100 at the rates 0.0001, 0.01 and 1. Draw one plot
    with three labelled curves and labelled axes, and return {rate: costs}.
    """
    curves = {rate: softmax_regression(X, Y, rate, n_epochs, 100)[2] for rate in SOFTMAX_RATES}
    plot_rates(curves, xlabel="Epoch", ylabel="Mean cross-entropy")
    return curves
