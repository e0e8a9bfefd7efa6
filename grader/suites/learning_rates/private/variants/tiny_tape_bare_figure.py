"""Model-written sample.

A home-made graph of closures in the spirit of the original exercise; random.sample for the order;
the short last batch is used and weighted; probabilities floored at 1e-12; figures are bare
matplotlib Figure objects that never touch pyplot, saved to files (the digits' one is also
returned); legends with fixed decimals and the final cost ("rate 0.0100 (final cost 0.213)");
left-aligned digit titles; a warning; a top-level self-test.
"""
import random
import warnings

import numpy as np
from matplotlib.figure import Figure


def add(a, b):
    return np.add(a, b)


def multiply(a, b):
    return np.multiply(a, b)


def matmul(A, B):
    return np.asarray(A) @ np.asarray(B)


class Node:
    """A value, and a function that sends a descent step back to the variables behind it."""

    def __init__(self, value, send=None):
        self.value = value
        self.send = send or self.assign_sub

    def assign_sub(self, step):
        self.value = self.value - step


def affine(X, W, b):
    def send(step):
        W.send(np.dot(np.transpose(X), step))
        b.send(np.sum(step, axis=0))

    return Node(add(np.dot(X, W.value), b.value), send)


def squared_error(out, y, n):
    r = out.value - y
    return Node(np.sum(r * r) / (2 * n), lambda rate: out.send(rate * r / n))


def cross_entropy(out, Y):
    P = softmax(out.value)
    cost = -np.log(np.maximum(P[Y == 1], 1e-12)).mean()
    return Node(cost, lambda rate: out.send(rate * (P - Y) / len(Y)))


def softmax(Z):
    E = np.exp(Z - np.max(Z, 1)[:, np.newaxis])
    return E / np.sum(E, 1)[:, np.newaxis]


def linear_regression(x, y, w, b, learning_rate, n_epochs):
    w, b, n, costs = Node(w), Node(b), len(x), []
    for _ in range(n_epochs):
        for i in range(n):
            squared_error(affine(x[i:i + 1], w, b), y[i:i + 1], n).send(learning_rate)
        costs.append(float(squared_error(affine(x, w, b), y, n).value))
    return float(w.value), float(b.value), costs


def softmax_regression(X, Y, learning_rate, n_epochs, batch_size):
    if len(X) % batch_size:
        warnings.warn("the last batch is short")
    W, b, costs = Node(np.zeros((X.shape[1], Y.shape[1]))), Node(np.zeros(Y.shape[1])), []
    for _ in range(n_epochs):
        todo, seen = random.sample(range(len(X)), len(X)), []
        while todo:
            rows, todo = todo[:batch_size], todo[batch_size:]
            cost = cross_entropy(affine(X[rows], W, b), Y[rows])
            cost.send(learning_rate)
            seen.append((cost.value, len(rows)))
        values, sizes = zip(*seen)
        costs.append(np.average(values, weights=sizes))
    return W.value, b.value, costs


def accuracy(X, Y, W, b):
    return float(np.mean(add(matmul(X, W), b).argmax(1) == Y.argmax(1)))


def show_digits(images, labels):
    fig = Figure(figsize=(2, 2 * len(labels)))
    for ax, image, label in zip(fig.subplots(len(labels), squeeze=False)[:, 0], images, labels):
        ax.imshow(image.reshape(28, 28), cmap="binary", vmin=0)
        ax.set_title(f"y = {label}", loc="left")
    fig.savefig("digits.png", dpi=40)
    return fig


def chart(curves, path):
    fig = Figure()
    ax = fig.subplots()
    for (rate, costs), style in zip(curves.items(), ("-", "--", ":")):
        ax.plot(costs, style, color="black", label=f"rate {rate:.4f} (final cost {costs[-1]:.3f})")
    ax.set_xlabel("passes over the data")
    ax.set_ylabel("loss")
    ax.legend(loc="best")
    fig.savefig(path)
    return curves


def compare_linear_rates(x, y, w, b, n_epochs):
    return chart({r: linear_regression(x, y, w, b, r, n_epochs)[2] for r in (0.0001, 0.01, 0.8)}, "linear.svg")


def compare_softmax_rates(X, Y, n_epochs):
    return chart({r: softmax_regression(X, Y, r, n_epochs, 100)[2] for r in (0.0001, 0.01, 1)}, "softmax.svg")


assert np.allclose(softmax(np.array([[1000.0, 1000.0]])), 0.5)
print("self-test passed")
