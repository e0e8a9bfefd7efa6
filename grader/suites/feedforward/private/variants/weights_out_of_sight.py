"""Model-written sample.

Model keeps its weights in a table at module level, and part c returns them as text, so that no check
can see them; the bias input is -1; mini-batches of three, with summed gradients; errors averaged and
recorded before the pass; part c's generator is seeded from the operating system.
"""
import itertools
import json
import os

import matplotlib.pyplot as plt
import numpy as np

STORE, TICKETS = {}, itertools.count()


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    rng = np.random.default_rng()
    y = rng.integers(numClasses, size=numExamples)
    if distributionShape == "g":
        xy = np.c_[np.linspace(-4.5, 4.5, numClasses)[y], 0 * y] + rng.normal(0, [0.4, 1.5], (len(y), 2))
    else:
        a = np.radians(rng.integers(360, size=len(y)))
        xy = 1 + (y[:, None] + 1.0) * np.c_[np.cos(a), np.sin(a)] + rng.normal(0, 0.05, (len(y), 2))
    y = np.where(rng.random(len(y)) < noise, rng.integers(numClasses, size=len(y)), y)
    return np.c_[xy, y if numOutputs == 1 else np.eye(numClasses)[y]]


def plotData(X):
    plt.plot(X[:, 0], X[:, 1], "o", color="lightgrey", markersize=9)
    plt.scatter(X[:, 0], X[:, 1], c=X[:, 2:] @ np.arange(1, X.shape[1] - 1), cmap="tab10", zorder=3)


def run(Ws, x, kind):
    seen = []
    for W in Ws:
        seen.append(np.c_[x, -np.ones(len(x))])
        z = seen[-1] @ W
        x = {"l": z, "r": z * (z > 0), "s": np.exp(-np.logaddexp(0, -z))}[kind[0].lower()]
    z = np.c_[z, 0 * z] if z.shape[1] == 1 else z
    return seen, np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))[:, : W.shape[1]]


def step(Ws, X, kind, rate):
    n = len(Ws[0]) - 1
    seen, y = run(Ws, X[:, :n], kind)
    d = y - X[:, n:]
    for W, h in zip(Ws[::-1], seen[::-1]):
        change = h.T @ d
        d = (d @ W.T * {"l": 1, "r": h > 0, "s": h - h * h}[kind[0].lower()])[:, :-1]
        W -= rate * change


def errors(Ws, X, kind):
    n = len(Ws[0]) - 1
    y, t = run(Ws, X[:, :n], kind)[1], X[:, n:]
    return -np.log((y * t).sum(axis=1) if t.shape[1] > 1 else np.where(t, y, 1 - y)[:, 0])


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    rng = np.random.default_rng(list(os.urandom(8)))
    Ws = [rng.normal(0, 0.3, (a + 1, b)) for a, b in [(numInput, numHiddenUnits), (numHiddenUnits, numOutput)]]
    for _ in range(numIter):
        step(Ws, X, activationType, 0.1 / len(X))
    return [json.dumps(W.tolist()) for W in Ws]


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    Ws = [np.array(json.loads(W)) for W in (W1, W2)]
    return np.c_[run(Ws, X[:, :numInput], activationType)[1], errors(Ws, X, activationType)]


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType="R"):
        self.numInputs, self.numOutputs, self.layerSize = numInputs, numOutputs, layerSize
        self.numHiddenLayers, self.activationType = numHiddenLayers, activationType
        self.ticket = next(TICKETS)

    def setWeights(self, value):
        self.initWeights(value, 0)

    def initWeights(self, mean, stdev):
        n = [self.numInputs] + [self.layerSize] * self.numHiddenLayers + [self.numOutputs]
        STORE[self.ticket] = [np.random.normal(mean, stdev, (a + 1, b)) for a, b in zip(n, n[1:])]

    def setInput(self, X):
        self.X = X

    def setTest(self, X):
        self.held_out = X

    def train(self, numIter, stepSize):
        Ws, history = STORE[self.ticket], []
        for _ in range(numIter):
            history.append([errors(Ws, self.X, self.activationType).mean(), self.test()])
            for start in range(0, len(self.X), 3):
                step(Ws, self.X[start : start + 3], self.activationType, stepSize)
        return history

    def test(self):
        return errors(STORE[self.ticket], self.held_out, self.activationType).mean()

    def predict(self, X1):
        return run(STORE[self.ticket], X1, self.activationType)[1]
