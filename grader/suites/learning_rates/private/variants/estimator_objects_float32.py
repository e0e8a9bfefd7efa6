"""Model-written sample.

Dataclass estimators in float32; an unseeded default_rng() at module level; the short last batch is
used and weighted by its size; clip at 1e-7; b shaped (1, classes); legends in scientific notation
("lr=1e-04") on a logarithmic y axis, epochs counted from 1, saved and closed; digits in one grid
with spare axes switched off, on a figure that is returned.
"""
from __future__ import annotations

from dataclasses import dataclass, field

import matplotlib.pyplot as plt
import numpy as np

rng = np.random.default_rng()
f32 = np.float32


def add(a, b):
    return np.add(a, b, dtype=f32)


def multiply(a, b):
    return np.multiply(a, b, dtype=f32)


def matmul(A, B):
    return np.matmul(A, B, dtype=f32)


def softmax(Z):
    Z = np.asarray(Z)
    e = np.exp(f32(Z - Z.max(axis=-1, keepdims=True)))
    return e / e.sum(axis=-1, keepdims=True)


@dataclass
class Estimator:
    w: np.ndarray
    b: np.ndarray
    rate: float
    costs: list = field(default_factory=list)

    def fit(self, n_epochs, *data):
        self.costs += [self.epoch(*data) for _ in range(n_epochs)]
        return self.w, self.b, f32(self.costs)


class Line(Estimator):
    def epoch(self, x, y):
        for xi, yi in zip(x, y):
            step = f32(self.rate / len(x)) * (self.w * xi + self.b - yi)
            self.w, self.b = self.w - step * xi, self.b - step
        return np.mean((self.w * x + self.b - y) ** 2) / 2


class Classifier(Estimator):
    def step(self, X, Y):
        P = softmax(X @ self.w + self.b)
        self.w -= self.rate * X.T @ (P - Y) / len(X)
        self.b -= self.rate * (P - Y).mean(0)
        return -(Y * np.log(P.clip(1e-7, 1))).sum()

    def epoch(self, X, Y, size):
        batches = np.split(rng.permutation(len(X)), range(size, len(X), size))
        return sum(self.step(X[rows], Y[rows]) for rows in batches) / len(X)


def linear_regression(x, y, w, b, learning_rate, n_epochs):
    return Line(f32(w), f32(b), learning_rate).fit(n_epochs, f32(x), f32(y))


def softmax_regression(X, Y, learning_rate, n_epochs, batch_size):
    d, k = X.shape[1], Y.shape[1]
    model = Classifier(np.zeros((d, k), f32), np.zeros((1, k), f32), learning_rate)
    return model.fit(n_epochs, f32(X), f32(Y), batch_size)


def accuracy(X, Y, W, b):
    return f32(np.mean((X @ W + b).argmax(1) == Y.argmax(1)))


def _report(curves, path):
    fig, ax = plt.subplots(layout="constrained")
    for rate, costs in curves.items():
        ax.semilogy(np.arange(len(costs)) + 1, costs, label=f"lr={rate:.0e}")
    ax.set(xlabel="Epoch", ylabel="Cost")
    ax.legend()
    fig.savefig(path)
    plt.close(fig)
    return curves


def compare_linear_rates(x, y, w, b, n_epochs):
    return _report({r: linear_regression(x, y, w, b, r, n_epochs)[2] for r in (1e-4, 1e-2, 0.8)}, "linear.png")


def compare_softmax_rates(X, Y, n_epochs):
    return _report({r: softmax_regression(X, Y, r, n_epochs, 100)[2] for r in (1e-4, 1e-2, 1.0)}, "softmax.png")


def show_digits(images, labels):
    fig, axes = plt.subplots(-(-len(images) // 4), 4, squeeze=False)
    for ax in axes.flat:
        ax.set_axis_off()
    for ax, image, label in zip(axes.flat, images, labels):
        ax.imshow(f32(image).reshape(28, 28), cmap="gray_r")
        ax.set_title(int(label))
    return fig
