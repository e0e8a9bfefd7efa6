"""Model-written sample, which borrows the layers of quick_textbook.

A model has no layers until fit, so predict raises and parameters() is empty before it. No digit
network has biases. The dense network is a single layer that starts at zero. An epoch's loss is
measured on all the data after its last step.
"""
from math import comb

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def bezier_points(control_points, n, noise=0.0):
    d, t = len(control_points) - 1, np.random.rand(n, 1)
    points = sum(comb(d, i) * t**i * (1 - t) ** (d - i) * control_points[i] for i in range(d + 1))
    points[:, 1] += np.random.normal(0, noise, n)
    return points


def mean_absolute_error(y, t):
    return np.mean(np.abs(y - t))


def inside(points, polygon):
    x, y = points.T
    count = np.zeros(len(x), int)
    for i in range(len(polygon)):
        (x1, y1), (x2, y2) = polygon[i - 1], polygon[i]
        if y1 != y2:
            spans = (min(y1, y2) <= y) & (y < max(y1, y2))
            count += spans & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return count % 2 == 1


def unfold(X, W, stride, p):
    padded = np.pad(X, [(0, 0), (p, p), (p, p), (0, 0)])
    return sliding_window_view(padded, W.shape[:2], (1, 2))[:, ::stride, ::stride]


def conv2d_forward(X, W, b, stride=1, padding=0):
    return np.einsum("nijchw,hwck->nijk", unfold(X, W, stride, padding), W) + b


def conv2d_backward(dY, X, W, stride=1, padding=0):
    (n, h, w, c), p = X.shape, padding
    dX = np.zeros((n, h + 2 * p, w + 2 * p, c))
    for i, j in np.ndindex(dY.shape[1:3]):
        top, left = i * stride, j * stride
        dX[:, top : top + W.shape[0], left : left + W.shape[1]] += np.einsum("nk,hwck->nhwc", dY[:, i, j], W)
    dW = np.einsum("nijchw,nijk->hwck", unfold(X, W, stride, p), dY)
    db = dY.sum(axis=(0, 1, 2))
    return dX[:, p : p + h, p : p + w], dW, db


def blocks(X, size):
    n, h, w, c = X.shape
    return X.reshape(n, h // size, size, w // size, size, c)


def max_pool_forward(X, size=2):
    return blocks(X, size).max(axis=(2, 4))


def max_pool_backward(dY, X, size=2):
    mask = blocks(X, size) == blocks(X, size).max(axis=(2, 4), keepdims=True)
    return (mask * dY[:, :, None, :, None]).reshape(X.shape)


# Inside the networks, the last axis runs over the examples.
class Dense:
    def __init__(self, n_in, n_out):
        self.W = (np.random.randn(n_out, n_in) / n_in**0.5).astype("f")
        self.b = np.zeros((n_out, 1), "f")
        self.params = [self.W, self.b]

    def forward(self, x):
        self.shape, self.x = x.shape, x.reshape(self.W.shape[1], -1)
        return self.W @ self.x + self.b

    def learn(self, g):
        g = g.reshape(len(self.W), -1)
        self.grads = [g @ self.x.T, g.sum(1, keepdims=True)]

    def backward(self, g):
        return (self.W.T @ g.reshape(len(self.W), -1)).reshape(self.shape)


class Conv(Dense):
    def __init__(self, c_in, c_out):
        super().__init__(25 * c_in, c_out)

    def forward(self, x):
        self.image, m = x.shape, x.shape[1] - 4
        return super().forward(sliding_window_view(x, (m, m), (1, 2)).transpose(0, 1, 2, 4, 5, 3)).reshape(len(self.W), m, m, -1)

    def backward(self, g):
        parts, dx, m = super().backward(g), np.zeros(self.image, "f"), g.shape[1]
        for i, j in np.ndindex(5, 5):
            dx[:, i : i + m, j : j + m] += parts[:, i, j]
        return dx


class Tanh:
    params = grads = []

    def forward(self, x):
        self.y = np.tanh(x)
        return self.y

    def learn(self, g):
        pass

    def backward(self, g):
        return g * (1 - self.y**2)


class Pool(Tanh):
    def forward(self, x):
        rows = x[:, ::2] + x[:, 1::2]
        return (rows[:, :, ::2] + rows[:, :, 1::2]) / 4

    def backward(self, g):
        return (g / 4).repeat(2, 2).repeat(2, 1)


class Net:
    def __init__(self, layers, rate):
        self.layers, self.rate, self.t = layers, rate, 0
        self.moments = {}

    def parameters(self):
        return [p for layer in self.layers for p in layer.params]

    def run(self, x):
        x = np.ascontiguousarray(x.T, "f")
        for layer in self.layers:
            x = layer.forward(x)
        return x.T

    def step(self, x, target):
        out = self.predict(x)
        g = ((out - target) / len(x)).T.astype("f")
        for layer in self.layers[::-1]:
            layer.learn(g)
            if layer is not self.layers[0]:
                g = layer.backward(g)
        self.t += 1
        for i, layer in enumerate(self.layers):
            for j, (p, grad) in enumerate(zip(layer.params, layer.grads)):
                m, v = self.moments.setdefault((i, j, p.shape), np.zeros((2, *p.shape), "f"))
                m += 0.1 * (grad - m)
                v += 0.01 * (grad**2 - v)
                p -= self.rate * m / (np.sqrt(v) + 1e-8)
        return out


class Curve(Net):
    def predict(self, x):
        return self.run(4 * x - 2)


class Region(Net):
    def predict(self, x):
        return 1 / (1 + np.exp(-self.run(6 * x - 3)))


def fit_curve(x, y):
    model = Curve([Dense(1, 8), Tanh(), Dense(8, 8), Tanh(), Dense(8, 1)], 0.02)
    for _ in range(400):
        model.step(x, y)
        model.rate *= 0.995
    return model


def fit_region(points, labels):
    model = Region([Dense(2, 16), Tanh(), Dense(16, 16), Tanh(), Dense(16, 1)], 0.03)
    for _ in range(300):
        model.step(points, labels[:, None])
    return model


class Classifier(Net):
    def __init__(self, build, rate):
        super().__init__([], rate)
        self.build = build

    def predict(self, X):
        if not self.layers:
            raise RuntimeError("call fit first")
        z = self.run(X)
        e = np.exp(z - z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def fit(self, X, labels, epochs, batch_size):
        if not self.layers:
            self.layers = self.build()
            for layer in self.layers:
                layer.params, layer.b = layer.params[:1], 0
        T, losses = np.eye(10)[labels], []
        for _ in range(epochs):
            for rows in np.array_split(np.random.permutation(len(X)), -(-len(X) // batch_size)):
                self.step(X[rows], T[rows])
            P = np.vstack([self.predict(X[i : i + 100]) for i in range(0, len(X), 100)])
            losses.append(-np.sum(T * np.log(P + 1e-5)) / len(X))
        return losses


def dense_network():
    def build():
        layer = Dense(784, 10)
        layer.W[:] = 0
        return [layer]

    return Classifier(build, 0.003)


def cnn():
    return Classifier(lambda: [Conv(1, 4), Pool(), Tanh(), Dense(576, 10)], 0.01)


def lenet5():
    def build():
        features = [Conv(1, 6), Pool(), Tanh(), Conv(6, 16), Pool(), Tanh()]
        return [*features, Dense(256, 120), Tanh(), Dense(120, 84), Tanh(), Dense(84, 10)]

    return Classifier(build, 0.003)
