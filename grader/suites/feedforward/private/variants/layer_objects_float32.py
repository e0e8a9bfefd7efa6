"""Model-written sample.

Layer objects with __slots__, all in float32; biases kept apart and zeroed by setWeights and
initWeights; part c returns them as a last row; full-batch mean gradient and mean error, recorded
before the step; clip at 1e-6; ReLU slope 0 at zero; an unseeded default_rng() at module level;
shuffled rows; class 0 is the outermost ring; a colour-mapped scatter on a figure that is returned.
"""
from __future__ import annotations

import matplotlib.pyplot as plt
import numpy as np

RNG = np.random.default_rng()
F = np.float32


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    y = RNG.permutation(numExamples) % numClasses
    if distributionShape == "g":
        z = 3.6 * np.exp(1j * (2 * np.pi * y / numClasses - np.pi / 4))
        z = z + 0.75 * (RNG.standard_normal(numExamples) + 1j * RNG.standard_normal(numExamples))
    elif distributionShape in ("c", "a"):
        radius = (numClasses - y - RNG.uniform(0, 0.5, numExamples)) * 6 / numClasses
        z = radius * np.exp(2j * np.pi * RNG.random(numExamples))
    else:
        raise ValueError(distributionShape)
    y = (y + (RNG.random(numExamples) < noise) * RNG.integers(1, numClasses, numExamples)) % numClasses
    return np.column_stack([z.real, z.imag, y if numOutputs == 1 else np.eye(numOutputs)[y]]).astype(F)


def plotData(X):
    X = np.asarray(X)
    fig, ax = plt.subplots()
    dots = ax.scatter(X[:, 0], X[:, 1], c=X[:, 2] if X.shape[1] == 3 else X[:, 2:].argmax(1), cmap="viridis")
    fig.colorbar(dots, label="class")
    return fig


class Dense:
    __slots__ = ("w", "b", "x")

    def __init__(self, w, b=None):
        self.w = np.array(w, F)
        self.b = np.zeros(self.w.shape[1], F) if b is None else np.array(b, F)

    def __call__(self, x):
        self.x = x
        return x @ self.w + self.b

    def back(self, grad, rate):
        below = grad @ self.w.T
        self.w -= F(rate) * (self.x.T @ grad)
        self.b -= F(rate) * grad.sum(0)
        return below


class Identity:
    def __call__(self, x):
        return x

    def back(self, grad, rate):
        return grad


class Sigmoid:
    def __call__(self, x):
        self.y = np.exp(-np.logaddexp(F(0), -x))
        return self.y

    def back(self, grad, rate):
        return grad * self.y * (1 - self.y)


class ReLU:
    def __call__(self, x):
        self.on = x > 0
        return x * self.on

    def back(self, grad, rate):
        return grad * self.on


class Sequential:
    def __init__(self, dense, name):
        kind = {"L": Identity, "I": Identity, "S": Sigmoid, "R": ReLU}[name[0].upper()]
        self.layers = [layer for d in dense for layer in (d, kind())][:-1]
        self.width = len(dense[0].w)

    def __call__(self, data):
        x = np.asarray(data, F)[:, : self.width]
        for layer in self.layers:
            x = layer(x)
        if x.shape[1] == 1:
            return Sigmoid()(x)
        e = np.exp(x - x.max(1, keepdims=True))
        return e / e.sum(1, keepdims=True)

    def losses(self, data):
        p, t = np.clip(self(data), 1e-6, 1 - 1e-6), np.asarray(data, F)[:, self.width :]
        if p.shape[1] == 1:
            p, t = np.hstack([p, 1 - p]), np.hstack([t, 1 - t])
        return -(t * np.log(p)).sum(1)

    def step(self, data, rate):
        grad = (self(data) - np.asarray(data, F)[:, self.width :]) / len(data)
        for layer in reversed(self.layers):
            grad = layer.back(grad, rate)


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    shapes = (numInput, numHiddenUnits), (numHiddenUnits, numOutput)
    dense = [Dense(RNG.normal(0, shape[0] ** -0.5, shape)) for shape in shapes]
    net = Sequential(dense, activationType)
    for _ in range(numIter):
        net.step(X, 0.05)
    return tuple(np.vstack([d.w, d.b]) for d in dense)


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity=0):
    net = Sequential([Dense(W[:-1], W[-1]) for W in (W1, W2)], activationType)
    return np.column_stack([net(X), net.losses(X)])


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType="R"):
        self.numInputs = numInputs
        self.numOutputs = numOutputs
        self.layerSize = layerSize
        self.numHiddenLayers = numHiddenLayers
        self.activationType = activationType
        self._net = self._train = self._test = None

    def _rebuild(self, make):
        sizes = [self.numInputs, *[self.layerSize] * self.numHiddenLayers, self.numOutputs]
        self._net = Sequential([Dense(make(s)) for s in zip(sizes, sizes[1:])], self.activationType)

    def setWeights(self, value):
        self._rebuild(lambda shape: np.full(shape, value))

    def initWeights(self, mean, stdev):
        self._rebuild(lambda shape: RNG.normal(mean, stdev, shape))

    def setInput(self, X):
        self._train = np.array(X, F)

    def setTest(self, X):
        self._test = np.array(X, F)

    def train(self, numIter, stepSize):
        history = np.empty((numIter, 2), F)
        for row in history:
            row[:] = self._net.losses(self._train).mean(), self.test()
            self._net.step(self._train, stepSize)
        return history

    def test(self):
        return self._net.losses(self._test).mean()

    def predict(self, X1):
        return self._net(X1)
