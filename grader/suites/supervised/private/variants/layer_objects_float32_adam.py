"""Model-written sample.

Layer objects, dataclasses and Adam. float32 everywhere, also in the graded layers, which use
sliding windows and which the networks call. A module-level unseeded default_rng(), Bernstein
polynomials, winding numbers, He initialisation, ReLU with slope 1 at zero, max pooling, a padded
LeNet (61,706) and an exact log-softmax. parameters() returns a tuple of copies.
"""
from __future__ import annotations

from dataclasses import dataclass, field
from math import comb, prod

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

rng = np.random.default_rng()


def f32(a):
    return np.asarray(a, dtype=np.float32)


def bezier_points(control_points, n, noise=0.0):
    degree = len(control_points) - 1
    s, k = rng.random((n, 1)), np.arange(degree + 1)
    points = ([comb(degree, i) for i in k] * s**k * (1 - s) ** (degree - k)) @ np.asarray(control_points)
    points[:, 1] += noise * rng.standard_normal(n)
    return f32(points)


def mean_absolute_error(y, t):
    return np.abs(f32(y).ravel() - f32(t).ravel()).mean()


def inside(points, polygon):
    rays = (np.asarray(polygon) @ [1, 1j])[None] - (np.asarray(points) @ [1, 1j])[:, None]
    return np.abs(np.angle(np.roll(rays, -1, axis=1) * rays.conj()).sum(axis=1)) > np.pi


def _windows(X, shape, stride, p):
    padded = np.pad(f32(X), [(0, 0), (p, p), (p, p), (0, 0)])
    return sliding_window_view(padded, shape[:2], axis=(1, 2))[:, ::stride, ::stride]


def conv2d_forward(X, W, b, stride=1, padding=0):
    return np.tensordot(_windows(X, W.shape, stride, padding), f32(W), [(4, 5, 3), (0, 1, 2)]) + f32(b)


def conv2d_backward(dY, X, W, stride=1, padding=0):
    dY, (n, h, w, c), p = f32(dY), X.shape, padding
    dW = np.tensordot(_windows(X, W.shape, stride, p), dY, [(0, 1, 2), (0, 1, 2)])
    spread = np.tensordot(f32(W), dY, [3, 3])
    dX = np.zeros((c, n, h + 2 * p, w + 2 * p), np.float32)
    for i, j in np.ndindex(W.shape[:2]):
        dX[..., i : i + stride * dY.shape[1] : stride, j : j + stride * dY.shape[2] : stride] += spread[i, j]
    return np.moveaxis(dX, 0, 3)[:, p : p + h, p : p + w], dW.transpose(1, 2, 0, 3), dY.sum((0, 1, 2))


def _tiles(X, size):
    n, h, w, c = X.shape
    return X.reshape(n, h // size, size, w // size, size, c)


def max_pool_forward(X, size=2):
    return f32(_tiles(X, size).max(axis=(2, 4)))


def max_pool_backward(dY, X, size=2):
    tiles = _tiles(X, size)
    mask = f32(tiles == tiles.max(axis=(2, 4), keepdims=True))
    return (mask / mask.sum((2, 4), keepdims=True) * f32(dY)[:, :, None, :, None]).reshape(X.shape)


@dataclass(eq=False)
class Param:
    value: np.ndarray
    grad: np.ndarray | float = 0.0
    m: np.ndarray | float = 0.0
    v: np.ndarray | float = 0.0

    def adam(self, rate, t):
        self.m = 0.9 * self.m + 0.1 * self.grad
        self.v = 0.999 * self.v + 0.001 * self.grad**2
        self.value -= rate * self.m / (1 - 0.9**t) / (np.sqrt(self.v / (1 - 0.999**t)) + 1e-8)


class Layer:
    params = ()

    def __call__(self, x):
        self.x = x
        self.y = self.forward(x)
        return self.y


class Dense(Layer):
    def __init__(self, *shape):
        self.W = Param(f32(rng.normal(0, (2 / prod(shape[:-1])) ** 0.5, shape)))
        self.b = Param(np.zeros(shape[-1], np.float32))
        self.params = self.W, self.b

    def forward(self, x):
        return x.reshape(len(x), -1) @ self.W.value + self.b.value

    def backward(self, g):
        self.W.grad, self.b.grad = self.x.reshape(len(g), -1).T @ g, g.sum(0)
        return (g @ self.W.value.T).reshape(self.x.shape)


class Conv(Dense):
    def __init__(self, size, n_in, n_out, padding=0):
        super().__init__(size, size, n_in, n_out)
        self.padding = padding

    def forward(self, x):
        return conv2d_forward(x, self.W.value, self.b.value, 1, self.padding)

    def backward(self, g):
        g, self.W.grad, self.b.grad = conv2d_backward(g, self.x, self.W.value, 1, self.padding)
        return g


class Pool(Layer):
    forward = staticmethod(max_pool_forward)

    def backward(self, g):
        return max_pool_backward(g, self.x)


class ReLU(Layer):
    def forward(self, x):
        return np.maximum(x, 0)

    def backward(self, g):
        return g * (self.x >= 0)


class Tanh(Layer):
    forward = staticmethod(np.tanh)

    def backward(self, g):
        return g * (1 - self.y**2)


@dataclass
class Sequential:
    layers: list[Layer]
    rate: float = 0.002
    steps: int = field(default=0, init=False)

    def __call__(self, x):
        for layer in self.layers:
            x = layer(x)
        return x

    def update(self, g):
        self.steps += 1
        for layer in reversed(self.layers):
            g = layer.backward(g)
            for param in layer.params:
                param.adam(self.rate, self.steps)

    def parameters(self):
        return tuple(p.value.copy() for layer in self.layers for p in layer.params)


class Regressor(Sequential):
    def predict(self, x):
        return self(4 * f32(x) - 2)

    def train(self, x, y, steps):
        y = f32(y).reshape(-1, 1)
        for _ in range(steps):
            self.update((self.predict(x) - y) / len(y))
        return self


class Detector(Regressor):
    def predict(self, x):
        return (1 + np.tanh(super().predict(x) / 2)) / 2


class Classifier(Sequential):
    def log_probabilities(self, X):
        z = self(f32(X))
        return z - np.logaddexp.reduce(z, axis=1, keepdims=True)

    def predict(self, X):
        return np.exp(np.vstack([self.log_probabilities(X[i : i + 128]) for i in range(0, len(X), 128)]))

    def fit(self, X, labels, epochs, batch_size):
        history = np.zeros(epochs, np.float32)
        for epoch in range(epochs):
            for rows in np.split(rng.permutation(len(X)), range(batch_size, len(X), batch_size)):
                log_p, target = self.log_probabilities(X[rows]), f32(np.eye(10)[labels[rows]])
                history[epoch] -= (target * log_p).sum() / len(X)
                self.update((np.exp(log_p) - target) / len(rows))
        return history


def fit_curve(x, y):
    return Regressor([Dense(1, 16), Tanh(), Dense(16, 16), Tanh(), Dense(16, 1)], 0.005).train(x, y, 2000)


def fit_region(points, labels):
    layers = [Dense(2, 32), ReLU(), Dense(32, 32), ReLU(), Dense(32, 1)]
    return Detector(layers, 0.01).train(points, labels, 1200)


def dense_network():
    return Classifier([Dense(784, 128), ReLU(), Dense(128, 64), ReLU(), Dense(64, 10)])


def cnn():
    return Classifier([Conv(3, 1, 8, 1), ReLU(), Pool(), Dense(14 * 14 * 8, 48), ReLU(), Dense(48, 10)])


def lenet5():
    features = [Conv(5, 1, 6, 2), ReLU(), Pool(), Conv(5, 6, 16), ReLU(), Pool()]
    return Classifier([*features, Dense(400, 120), ReLU(), Dense(120, 84), ReLU(), Dense(84, 10)])
