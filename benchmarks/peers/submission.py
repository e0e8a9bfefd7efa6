"""Model-written sample. It has no top-level experiments, which the peers would run."""

import matplotlib.pyplot as plt
import numpy as np


def add_ones(X):
    return np.insert(X, 0, 1, axis=1)


def rmse(Y, T):
    return np.sqrt(np.mean((Y - T) ** 2))


def make_weights(n_inputs, n_hiddens, n_outputs):
    sizes = [n_inputs, *n_hiddens, n_outputs]
    shapes = [(sizes[i] + 1, sizes[i + 1]) for i in range(len(sizes) - 1)]
    return [np.random.uniform(-1, 1, shape) / np.sqrt(shape[0]) for shape in shapes]


def forward(X, Ws):
    outputs = [X]
    for W in Ws[:-1]:
        outputs.append(np.tanh(add_ones(outputs[-1]) @ W))
    return [*outputs[1:], add_ones(outputs[-1]) @ Ws[-1]]


def backward(X, T, Ws):
    outputs = [X, *forward(X, Ws)]
    delta = (outputs.pop() - T) / T.size
    gradients = []
    for W, Z in zip(Ws[::-1], outputs[::-1], strict=True):
        gradients.insert(0, add_ones(Z).T @ delta)
        delta = delta @ W[1:].T * (1 - Z**2)
    return gradients


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    trace = []
    for _ in range(n_epochs):
        trace.append(rmse(forward(X, Ws)[-1], T))
        Ws = [W - learning_rate * G for W, G in zip(Ws, backward(X, T, Ws), strict=True)]
    return Ws, trace


def plot_trace(trace):
    plt.plot(trace)
