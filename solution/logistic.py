"""Logistic regression by batch and stochastic gradient descent.

X is (N, D), with a column of ones for the bias; t holds N labels, each 0 or 1; w holds D weights.
"""

from collections.abc import Callable

import numpy as np

from .arrays import Array, floats, require_count
from .nn import layers
from .plots import plot_rates

Optimizer = Callable[[Array, Array, Array, float, int], tuple[Array, Array]]

RATES = (0.5, 0.3, 0.1, 0.05, 0.01)
STARTING_WEIGHTS = (0.1, 0.0, 0.0)


def sigmoid(z: Array) -> Array:
    """Return the logistic function of each entry of z. It must stay finite for large z of
    either sign.
    """
    return layers.sigmoid(np.asarray(z, dtype=float))


def cross_entropy(w: Array, X: Array, t: Array) -> float:
    """Return the mean cross-entropy of the weights w over the rows of X. It must stay finite
    even where a prediction is confidently wrong.

    With y = sigmoid(z), the loss -t log y - (1 - t) log(1 - y) is log(1 + exp(z)) - t z,
    and `logaddexp` computes that without overflow.
    """
    X, t, w = _checked(X, t, w)
    z = X @ w
    return float(np.mean(np.logaddexp(0, z) - t * z))


def gradient_descent(
    X: Array, t: Array, w0: Array, eta: float, n_iterations: int
) -> tuple[Array, Array]:
    """Starting from w0, take `n_iterations` steps of size eta along the mean gradient.
    Return (w, errors), with one error per iteration.

    The mean gradient is X^T (y - t) / N. Each error is recorded before its step.
    """
    require_count("n_iterations", n_iterations, minimum=0)
    X, t, w = _checked(X, t, w0)
    errors = np.empty(n_iterations)
    for iteration in range(n_iterations):
        errors[iteration] = cross_entropy(w, X, t)
        w = w - eta * X.T @ (sigmoid(X @ w) - t) / len(X)
    return w, errors


def stochastic_gradient_descent(
    X: Array, t: Array, w0: Array, eta: float, n_epochs: int
) -> tuple[Array, Array]:
    """Starting from w0, take N steps of size eta per epoch, each on one example, in random
    order. Return (w, errors), with one error per epoch.

    One example's gradient is (y - t) x, with no division by N. Each error is over all rows,
    after its epoch.
    """
    require_count("n_epochs", n_epochs, minimum=0)
    X, t, w = _checked(X, t, w0)
    errors = np.empty(n_epochs)
    for epoch in range(n_epochs):
        order = np.random.permutation(len(X))
        for x, target in zip(X[order], t[order], strict=True):
            w = w - eta * (sigmoid(x @ w) - target) * x
        errors[epoch] = cross_entropy(w, X, t)
    return w, errors


def compare_rates(optimizer: Optimizer, X: Array, t: Array) -> dict[float, Array]:
    """Run `optimizer` for 500 iterations at each of the rates 0.5, 0.3, 0.1, 0.05 and 0.01,
    each time from the weights [0.1, 0, 0]. Draw one plot with five labelled curves and labelled
    axes, and return {rate: errors}.

    Each run gets a new array, because an optimizer may change its w0 in place.
    """
    curves = {rate: optimizer(X, t, np.array(STARTING_WEIGHTS), rate, 500)[1] for rate in RATES}
    plot_rates(curves, xlabel="Passes over the data", ylabel="Mean cross-entropy")
    return curves


def _checked(X: Array, t: Array, w: Array) -> tuple[Array, Array, Array]:
    X = floats("X", X, "N", "D")
    return X, floats("t", t, X.shape[0]), floats("w", w, X.shape[1])
