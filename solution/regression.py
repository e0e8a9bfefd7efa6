"""Regression with any number of tanh hidden layers and a linear output.

X is (N, D) and T is (N, K); a name that ends in `st` is standardized. Each weight matrix is
(1 + inputs, units), with the biases in row 0.
"""

from itertools import pairwise

import numpy as np

from .arrays import Array, floats, require, require_count, spread


def add_ones(X: Array) -> Array:
    """Return X with a column of ones in front."""
    X = floats("X", X, "N", "D")
    return np.hstack([np.ones((len(X), 1)), X])


def rmse(Y: Array, T: Array) -> float:
    """Return the root mean squared error between Y and T, over all their entries."""
    difference = floats("Y", Y, *np.shape(T)) - T
    return float(np.sqrt(np.mean(difference**2)))


def calc_standardize_parameters(X: Array, T: Array) -> dict[str, Array]:
    """Return the means and standard deviations of the columns of X and T, in a dict with the
    keys 'Xmeans', 'Xstds', 'Tmeans' and 'Tstds'.

    A constant column gets a deviation of 1, so that it standardizes to zeros.
    """
    X = floats("X", X, "N", "D")
    T = floats("T", T, len(X), "K")
    return {
        "Xmeans": X.mean(axis=0),
        "Xstds": spread(X),
        "Tmeans": T.mean(axis=0),
        "Tstds": spread(T),
    }


def standardize_X(X: Array, stand_parms: dict[str, Array]) -> Array:
    """Return inputs in standard units, using the statistics in `stand_parms`."""
    Xst: Array = (X - stand_parms["Xmeans"]) / stand_parms["Xstds"]
    return Xst


def standardize_T(T: Array, stand_parms: dict[str, Array]) -> Array:
    """Return targets in standard units, using the statistics in `stand_parms`."""
    Tst: Array = (T - stand_parms["Tmeans"]) / stand_parms["Tstds"]
    return Tst


def unstandardize_X(Xst: Array, stand_parms: dict[str, Array]) -> Array:
    """Return standardized inputs in their original units."""
    X: Array = Xst * stand_parms["Xstds"] + stand_parms["Xmeans"]
    return X


def unstandardize_T(Tst: Array, stand_parms: dict[str, Array]) -> Array:
    """Return standardized targets in their original units."""
    T: Array = Tst * stand_parms["Tstds"] + stand_parms["Tmeans"]
    return T


def make_weights(n_inputs: int, n_hiddens: list[int], n_outputs: int) -> list[Array]:
    """Return the list Ws of small random weight matrices, centred on zero: one for each hidden
    layer in the list `n_hiddens`, and one for the output layer.

    Dividing by the root of the number of inputs keeps each unit's sum in the range where tanh
    still has a slope.
    """
    require(np.ndim(n_hiddens) == 1, "n_hiddens must be a list of layer sizes, such as [10, 5]")
    sizes = [n_inputs, *n_hiddens, n_outputs]
    for size in sizes:
        require_count("the size of a layer", size)
    return [
        np.random.uniform(-1, 1, (1 + inputs, units)) / np.sqrt(1 + inputs)
        for inputs, units in pairwise(sizes)
    ]


def forward(Xst: Array, Ws: list[Array]) -> list[Array]:
    """Return the output of every layer for standardized inputs: [Z1, ..., Zk, Yst]."""
    Z = floats("Xst", Xst, "N", len(Ws[0]) - 1)
    hidden_outputs = []
    for W in Ws[:-1]:
        Z = np.tanh(add_ones(Z) @ W)
        hidden_outputs.append(Z)
    return [*hidden_outputs, add_ones(Z) @ Ws[-1]]


def backward(Xst: Array, Tst: Array, Ws: list[Array]) -> list[Array]:
    """Return the gradient of the mean squared error for each matrix, in the order and shapes
    of Ws. Leave Ws unchanged.

    The error here is mean((Yst - Tst)^2) / 2, and `delta` is its gradient with respect to the
    current layer's weighted sums. One layer down, that becomes delta W^T times the slope of tanh,
    which is 1 - Z^2. Row 0 of W is left out because no unit feeds the biases.
    """
    *inputs, Yst = [Xst, *forward(Xst, Ws)]
    delta = (Yst - floats("Tst", Tst, *Yst.shape)) / Yst.size
    gradients = []
    for Z, W in zip(reversed(inputs), reversed(Ws), strict=True):
        gradients.append(add_ones(Z).T @ delta)
        delta = (delta @ W[1:].T) * (1 - Z**2)  # Unused after the last turn, where Z is Xst.
    return gradients[::-1]


def train_sgd(
    X: Array, T: Array, Ws: list[Array], learning_rate: float, n_epochs: int
) -> tuple[list[Array], dict[str, Array], list[float]]:
    """Standardize the data, take one full-batch gradient step per epoch, and return
    (Ws, stand_parms, error_trace). The trace has one RMSE per epoch, in the units of T.

    Each RMSE is taken after its step. The caller's matrices are left as they were.
    """
    require_count("n_epochs", n_epochs, minimum=0)
    stand_parms = calc_standardize_parameters(X, T)
    Xst, Tst = standardize_X(X, stand_parms), standardize_T(T, stand_parms)
    error_trace = []
    for _ in range(n_epochs):
        gradients = backward(Xst, Tst, Ws)
        Ws = [W - learning_rate * gradient for W, gradient in zip(Ws, gradients, strict=True)]
        Y = unstandardize_T(forward(Xst, Ws)[-1], stand_parms)
        error_trace.append(rmse(Y, T))
    return list(Ws), stand_parms, error_trace


def use(X: Array, Ws: list[Array], stand_parms: dict[str, Array]) -> list[Array]:
    """Return the output of every layer for inputs in their original units: [Z1, ..., Zk, Y].
    Only Y is unstandardized.
    """
    X = floats("X", X, "N", len(Ws[0]) - 1)
    *hidden_outputs, Yst = forward(standardize_X(X, stand_parms), Ws)
    return [*hidden_outputs, unstandardize_T(Yst, stand_parms)]
