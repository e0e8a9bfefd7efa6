"""Model-written sample.

A small reverse-mode differentiator of its own, with a class called Tensor, and an unused torch
import. RMSprop, np.random.*, ReLU with average pooling before it, a LeNet without padding (44,426)
and a CNN whose convolution has no bias. inside returns 0.0 or 1.0 as (n, 1); losses are (epochs, 1).
parameters() returns copies, and every update rebinds the arrays. Experiments under a main guard.
"""
import numpy as np
import torch


class Tensor:
    def __init__(self, data, *parents):
        self.data, self.parents, self.grad = data, parents, 0

    def backward(self, grad):
        # Every graph here is a tree, so plain recursion is enough.
        self.grad = grad
        for parent, pull in self.parents:
            if parent.parents or isinstance(parent, Parameter):
                parent.backward(pull(grad))

    def __matmul__(self, other):
        return Tensor(self.data @ other.data, (self, lambda g: g @ other.data.T), (other, lambda g: self.data.T @ g))

    def __add__(self, bias):
        return Tensor(self.data + bias.data, (self, lambda g: g), (bias, lambda g: g.reshape(-1, g.shape[-1]).sum(0)))

    def reshape(self, *shape):
        return Tensor(self.data.reshape(shape), (self, lambda g: g.reshape(self.data.shape)))

    def tanh(self):
        y = np.tanh(self.data)
        return Tensor(y, (self, lambda g: g * (1 - y**2)))

    def relu(self):
        return Tensor(self.data.clip(min=0), (self, lambda g: g * (self.data > 0)))

    def pool(self):
        x = self.data
        y = (x[:, ::2, ::2] + x[:, 1::2, ::2] + x[:, ::2, 1::2] + x[:, 1::2, 1::2]) / 4
        return Tensor(y, (self, lambda g: (g / 4).repeat(2, 2).repeat(2, 1)))

    def conv(self, kernel, s=1, p=0):
        (n, h, w, c), (kh, kw, _, k) = self.data.shape, kernel.data.shape
        x = np.pad(self.data, ((0, 0), (p, p), (p, p), (0, 0)))
        oh, ow = (h + 2 * p - kh) // s + 1, (w + 2 * p - kw) // s + 1
        sn, sh, sw, sc = x.strides
        view = np.lib.stride_tricks.as_strided(x, (n, oh, ow, kh, kw, c), (sn, sh * s, sw * s, sh, sw, sc))

        def fold(g):
            g, out = g.reshape(view.shape), np.zeros(x.shape)
            for i, j in np.ndindex(oh, ow):
                out[:, i * s : i * s + kh, j * s : j * s + kw] += g[:, i, j]
            return out[:, p : p + h, p : p + w]

        return (Tensor(view.reshape(n * oh * ow, -1), (self, fold)) @ kernel.reshape(-1, k)).reshape(n, oh, ow, k)


class Parameter(Tensor):
    square = 0


def conv2d_forward(X, W, b, stride=1, padding=0):
    return (Tensor(X).conv(Tensor(W), stride, padding) + Tensor(b)).data


def conv2d_backward(dY, X, W, stride=1, padding=0):
    x, w, b = Parameter(X), Parameter(W), Parameter(np.zeros(W.shape[3]))
    (x.conv(w, stride, padding) + b).backward(dY)
    return x.grad, w.grad, b.grad


def _blocks(X, size):
    n, h, w, c = X.shape
    return X.reshape(n, h // size, size, w // size, size, c).transpose(0, 1, 3, 5, 2, 4).reshape(n, h // size, w // size, c, -1)


def max_pool_forward(X, size=2):
    return _blocks(X, size).max(-1)


def max_pool_backward(dY, X, size=2):
    places = _blocks(np.arange(X.size).reshape(X.shape), size)
    dX = np.zeros(X.size)
    dX[np.take_along_axis(places, _blocks(X, size).argmax(-1)[..., None], -1).ravel()] = dY.ravel()
    return dX.reshape(X.shape)


def bezier_points(control_points, n, noise=0.0):
    s = np.random.rand(n)
    basis = np.ones((1, n))
    for _ in control_points[1:]:
        basis = np.pad(basis * (1 - s), ((0, 1), (0, 0))) + np.pad(basis * s, ((1, 0), (0, 0)))
    x, y = np.transpose(control_points) @ basis
    return np.column_stack([x, np.random.normal(y, noise)])


def mean_absolute_error(y, t):
    return np.linalg.norm(np.ravel(y) - np.ravel(t), 1) / np.size(y)


def inside(points, polygon):
    px, py = np.hsplit(np.asarray(points), 2)
    (ax, ay), (bx, by) = np.transpose(polygon), np.roll(polygon, 1, 0).T
    side = (bx - ax) * (py - ay) - (px - ax) * (by - ay)
    up, down = (ay <= py) & (py < by) & (side > 0), (by <= py) & (py < ay) & (side < 0)
    return (up.sum(1, keepdims=True) != down.sum(1, keepdims=True)) * 1.0


class Module:
    def __init__(self, graph, *shapes):
        self.graph, self.t = graph, 0
        scale = lambda s: 0.05 if len(s) == 1 else np.sqrt(2 / np.prod(s[:-1]))
        self.leaves = [Parameter(np.random.randn(*s) * scale(s)) for s in shapes]

    def parameters(self):
        return [np.array(p.data) for p in self.leaves]

    def predict(self, X):
        return self.link(self.graph(Tensor(np.asarray(X)), *self.leaves).data)

    def step(self, X, T, lr):
        z = self.graph(Tensor(X), *self.leaves)
        y = self.link(z.data)
        z.backward((y - T) / len(X))
        self.t += 1
        for p in self.leaves:
            p.square = 0.95 * p.square + 0.05 * p.grad**2
            p.data = p.data - lr * p.grad / (np.sqrt(p.square / (1 - 0.95**self.t)) + 1e-7)
        return y


def three_layers(x, y, width, link):
    def graph(x, w1, b1, w2, b2, w3, b3):
        return ((Tensor(3.5 * (x.data - 0.5)) @ w1 + b1).tanh() @ w2 + b2).tanh() @ w3 + b3

    x, y = np.asarray(x), np.reshape(y, (-1, 1))
    model = Module(graph, (x.shape[1], width), (width,), (width, width), (width,), (width, 1), (1,))
    model.link = link
    for lr in np.linspace(0.02, 0.0001, 3000):
        rows = np.random.choice(len(x), 200)
        model.step(x[rows], y[rows], lr)
    return model


def fit_curve(x, y):
    return three_layers(x, y, 8, lambda z: z)


def fit_region(points, labels):
    return three_layers(points, labels, 24, lambda z: 1 / (1 + np.exp(-z)))


class Digits(Module):
    def link(self, z):
        e = np.exp(z - z.max(1)[:, None])
        return e / e.sum(1)[:, None]

    def predict(self, X):
        return np.concatenate([Module.predict(self, part) for part in np.array_split(X, len(X) // 100 + 1)])

    def fit(self, X, labels, epochs=1, batch_size=32):
        T, losses = np.identity(10)[labels], np.zeros((epochs, 1))
        for e in range(epochs):
            order = np.argsort(np.random.rand(len(X)))
            for i in range(0, len(X), batch_size):
                rows = order[i : i + batch_size]
                losses[e] -= np.sum(T[rows] * np.log(self.step(X[rows], T[rows], 0.002) + 1e-12))
        return losses / len(X)


def dense_network():
    graph = lambda x, w, b, v, c: (x.reshape(-1, 784) @ w + b).relu() @ v + c
    return Digits(graph, (784, 200), (200,), (200, 10), (10,))


def cnn():
    graph = lambda x, k, w, b: x.conv(k).pool().relu().reshape(-1, 11 * 11 * 12) @ w + b
    return Digits(graph, (7, 7, 1, 12), (11 * 11 * 12, 10), (10,))


def lenet5():
    def graph(x, k1, c1, k2, c2, w1, b1, w2, b2, w3, b3):
        x = ((x.conv(k1) + c1).pool().relu().conv(k2) + c2).pool().relu().reshape(-1, 256)
        return ((x @ w1 + b1).relu() @ w2 + b2).relu() @ w3 + b3

    return Digits(graph, (5, 5, 1, 6), (6,), (5, 5, 6, 16), (16,), (256, 120), (120,), (120, 84), (84,), (84, 10), (10,))


if __name__ == "__main__":
    mnist = np.load("mnist.npz")
    for make in dense_network, cnn, lenet5:
        print(make.__name__, make().fit(mnist["x_train"][..., None] / 255, mnist["y_train"], 20, 32))
