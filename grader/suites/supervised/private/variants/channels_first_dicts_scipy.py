"""Model-written sample.

Weights in a dict, stored (out, in) and (out, in, height, width), with column biases and one example
per column. scipy's expit, softmax and comb; an unused scikit-learn import. The graded convolution
loops over output positions. Adagrad for the small networks, Nesterov momentum for digits, tanh with
max pooling, a padded LeNet (61,706), a clip at 1e-5, batches in the given order, 0/1 integers from
inside. At top level, pandas reads a file that is not there, and a figure is saved and closed.
"""
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import comb, expit, softmax
from sklearn.metrics import accuracy_score

train_frame = pd.read_csv("mnist_train.csv")


def bezier_points(P, m, noise=0.0):
    P, d = np.asarray(P, dtype=float), len(P) - 1
    t = np.random.uniform(0, 1, (m, 1))
    B = sum(comb(d, i) * t**i * (1 - t) ** (d - i) * P[i] for i in range(d + 1))
    if noise > 0:
        B[:, 1] += np.random.normal(0, noise, m)
    return B


def mean_absolute_error(Y_hat, Y):
    return np.average(np.absolute(np.reshape(Y_hat, -1) - np.reshape(Y, -1)))


def inside(Q, V):
    # A point is inside when it lies under an odd number of edges.
    x, y = np.transpose(Q)
    count = np.zeros(len(x), dtype=int)
    for (x0, y0), (x1, y1) in zip(V, np.roll(V, -1, axis=0)):
        if x0 != x1:
            count += ((x0 <= x) != (x1 <= x)) & (y < y0 + (x - x0) * (y1 - y0) / (x1 - x0))
    return count % 2


def zero_pad(A, pad):
    out = np.zeros((A.shape[0], A.shape[1] + 2 * pad, A.shape[2] + 2 * pad, A.shape[3]))
    out[:, pad : pad + A.shape[1], pad : pad + A.shape[2]] = A
    return out


def conv2d_forward(A_prev, W, b, stride=1, pad=0):
    A, (fh, fw) = zero_pad(A_prev, pad), W.shape[:2]
    Z = [
        [np.einsum("mhwc,hwck->mk", A[:, i : i + fh, j : j + fw], W) + b for j in range(0, A.shape[2] - fw + 1, stride)]
        for i in range(0, A.shape[1] - fh + 1, stride)
    ]
    return np.transpose(Z, (2, 0, 1, 3))


def conv2d_backward(dZ, A_prev, W, stride=1, pad=0):
    A, (fh, fw) = zero_pad(A_prev, pad), W.shape[:2]
    dA, dW = np.zeros_like(A), np.zeros_like(W)
    for i in range(dZ.shape[1]):
        for j in range(dZ.shape[2]):
            box = np.s_[:, i * stride : i * stride + fh, j * stride : j * stride + fw]
            dA[box] += np.einsum("mk,hwck->mhwc", dZ[:, i, j], W)
            dW += np.einsum("mk,mhwc->hwck", dZ[:, i, j], A[box])
    if pad:
        dA = dA[:, pad:-pad, pad:-pad]
    return dA, dW, np.einsum("mhwk->k", dZ)


def max_pool_forward(A, f=2):
    out = A[:, ::f, ::f]
    for i, j in np.ndindex(f, f):
        out = np.maximum(out, A[:, i::f, j::f])
    return out


def max_pool_backward(dP, A, f=2):
    P, dA, free = max_pool_forward(A, f), np.zeros_like(A), np.ones(dP.shape, bool)
    for i, j in np.ndindex(f, f):
        hit = free & (A[:, i::f, j::f] == P)
        dA[:, i::f, j::f] = dP * hit
        free &= ~hit
    return dA


class NeuralNetwork:
    """Images are held as (channels, height, width, examples), which the pooling above also suits."""

    def __init__(self, shapes, output, first_pad=0):
        self.L, self.output, self.first_pad, self.params = len(shapes), output, first_pad, {}
        for l, shape in enumerate(shapes, 1):
            self.params[f"W{l}"] = np.random.standard_normal(shape) / np.sqrt(np.prod(shape[1:]))
            self.params[f"b{l}"] = np.zeros((shape[0], 1))
        self.memory = {key: np.zeros_like(value) for key, value in self.params.items()}

    def parameters(self):
        return list(self.params.values())

    def forward(self, X):
        X = np.asarray(X)
        A = zero_pad(X.transpose(3, 1, 2, 0), self.first_pad) if X.ndim == 4 else (X.T - 0.5) / 0.25
        cache, m = {}, len(X)
        for l in range(1, self.L + 1):
            W, b, shape = self.params[f"W{l}"], self.params[f"b{l}"], A.shape
            if W.ndim == 4:
                o = shape[1] - W.shape[2] + 1
                cols = np.stack([A[:, i : i + o, j : j + o] for i, j in np.ndindex(W.shape[2:])], 1).reshape(W[0].size, -1)
                Z = (W.reshape(len(W), -1) @ cols + b).reshape(len(W), o, o, m)
                A = np.tanh(max_pool_forward(Z))
            else:
                cols = A.reshape(-1, m)
                Z = W @ cols + b
                A = np.tanh(Z) if l < self.L else self.output(Z)
            cache[l] = shape, cols, Z, A
        return A, cache

    def gradients(self, X, Y):
        AL, cache = self.forward(X)
        d, grads = (AL - Y) / len(X), {}
        for l in range(self.L, 0, -1):
            W, (shape, cols, Z, A) = self.params[f"W{l}"], cache[l]
            if l < self.L:
                d = d.reshape(A.shape) * (1 - A**2)
            if W.ndim == 4:
                d = max_pool_backward(d, Z).reshape(len(W), -1)
            grads[f"W{l}"], grads[f"b{l}"] = (d @ cols.T).reshape(W.shape), d.sum(axis=1, keepdims=True)
            if l > 1:
                d = W.reshape(len(W), -1).T @ d
            if l > 1 and W.ndim == 4:
                dcols, d, o = d.reshape(W.shape[1:] + Z.shape[1:]), np.zeros(shape), Z.shape[1]
                for i, j in np.ndindex(W.shape[2:]):
                    d[:, i : i + o, j : j + o] += dcols[:, i, j]
        return AL, grads

    def adagrad(self, X, Y, alpha, iterations):
        for _ in range(iterations):
            for key, g in self.gradients(X, np.reshape(Y, (1, -1)))[1].items():
                self.memory[key] += g * g
                self.params[key] -= alpha * g / np.sqrt(self.memory[key] + 1e-10)
        return self

    def fit(self, X, y, num_epochs, mini_batch_size):
        costs = []
        for epoch in range(num_epochs):
            batch_costs = []
            for k in range(0, len(X), mini_batch_size):
                Y = np.arange(10)[:, None] == y[k : k + mini_batch_size]
                AL, grads = self.gradients(X[k : k + mini_batch_size], Y)
                batch_costs.append(-np.log(np.clip(AL[Y], 1e-5, 1 - 1e-5)).mean())
                for key, g in grads.items():
                    self.memory[key] = 0.9 * self.memory[key] + g
                    self.params[key] -= 0.015 * (g + 0.9 * self.memory[key])
            costs.append(np.mean(batch_costs))
            print("Cost after epoch %i: %f" % (epoch, costs[-1]))
        return costs

    def predict(self, X):
        return np.hstack([self.forward(X[k : k + 100])[0] for k in range(0, len(X), 100)]).T


def fit_curve(X, Y):
    return NeuralNetwork([(20, 1), (10, 20), (1, 10)], lambda Z: Z).adagrad(X, Y, 0.1, 3000)


def fit_region(X, Y):
    return NeuralNetwork([(24, 2), (16, 24), (1, 16)], expit).adagrad(X, Y, 0.3, 2000)


def by_column(Z):
    return softmax(Z, axis=0)


def dense_network():
    return NeuralNetwork([(96, 784), (10, 96)], by_column)


def cnn():
    return NeuralNetwork([(8, 1, 3, 3), (16, 8, 4, 4), (10, 400)], by_column)


def lenet5():
    return NeuralNetwork([(6, 1, 5, 5), (16, 6, 5, 5), (120, 400), (84, 120), (10, 84)], by_column, 2)


images = train_frame.drop(columns="label").to_numpy().reshape(-1, 28, 28, 1) / 255
plt.plot(lenet5().fit(images, train_frame["label"].to_numpy(), 30, 64))
plt.savefig("lenet_cost.png")
plt.close()
