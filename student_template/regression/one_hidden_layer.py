"""A working network with one tanh hidden layer and a linear output: your starting point.

X is (N, D) and T is (N, K). V holds the hidden layer's weights and W the output layer's, each
with the biases in row 0. Run this file to watch the network fit a curve.
"""

import matplotlib.pyplot as plt
import numpy as np


def add_ones(X):
    """Return X with a column of ones in front."""
    return np.insert(X, 0, 1, axis=1)


def make_weights(n_inputs, n_hidden, n_outputs):
    """Return small random V and W."""
    V = np.random.uniform(-1, 1, (1 + n_inputs, n_hidden)) / np.sqrt(1 + n_inputs)
    W = np.random.uniform(-1, 1, (1 + n_hidden, n_outputs)) / np.sqrt(1 + n_hidden)
    return V, W


def forward(Xst, V, W):
    """Return the outputs of the hidden layer and the output layer, for standardized inputs."""
    Z = np.tanh(add_ones(Xst) @ V)
    Yst = add_ones(Z) @ W
    return Z, Yst


def backward(Xst, Tst, V, W):
    """Return the gradients of half the mean squared error with respect to V and W."""
    Z, Yst = forward(Xst, V, W)
    error = (Yst - Tst) / Tst.size
    gradient_V = add_ones(Xst).T @ ((error @ W[1:].T) * (1 - Z**2))
    gradient_W = add_ones(Z).T @ error
    return gradient_V, gradient_W


def train_sgd(X, T, V, W, learning_rate, n_epochs):
    """Take one full-batch step per epoch. Return V, W, the statistics and each epoch's RMSE."""
    stand_parms = {
        "Xmeans": X.mean(axis=0),
        "Xstds": X.std(axis=0),
        "Tmeans": T.mean(axis=0),
        "Tstds": T.std(axis=0),
    }
    Xst = (X - stand_parms["Xmeans"]) / stand_parms["Xstds"]
    Tst = (T - stand_parms["Tmeans"]) / stand_parms["Tstds"]
    error_trace = []
    for _ in range(n_epochs):
        gradient_V, gradient_W = backward(Xst, Tst, V, W)
        V = V - learning_rate * gradient_V
        W = W - learning_rate * gradient_W
        _, Y = use(X, V, W, stand_parms)
        error_trace.append(np.sqrt(np.mean((Y - T) ** 2)))
    return V, W, stand_parms, error_trace


def use(X, V, W, stand_parms):
    """Return the hidden layer's outputs, and the predictions in the units of T."""
    Z, Yst = forward((X - stand_parms["Xmeans"]) / stand_parms["Xstds"], V, W)
    return Z, Yst * stand_parms["Tstds"] + stand_parms["Tmeans"]


if __name__ == "__main__":
    X = np.linspace(0, 6, 50).reshape(-1, 1)
    T = 10 + 3 * np.sin(X) + np.random.normal(0, 0.2, X.shape)
    V, W = make_weights(1, 10, 1)
    V, W, stand_parms, error_trace = train_sgd(X, T, V, W, 0.1, 3000)
    print(f"The RMSE fell from {error_trace[0]:.3f} to {error_trace[-1]:.3f}.")

    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    left.plot(error_trace)
    left.set(xlabel="Epoch", ylabel="RMSE")
    right.plot(X, T, ".", label="data")
    right.plot(X, use(X, V, W, stand_parms)[1], label="network")
    right.set(xlabel="X", ylabel="T")
    right.legend()
    plt.show()
