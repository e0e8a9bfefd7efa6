"""Model-written sample.

An object per neuron, whose bias starts as the int 0; part c returns layer objects inside named
tuples; shuffled per-example steps; the training error is the running mean of the pass, and the test
error is taken after it; the gradient goes through a logarithm guarded by 1e-5; only 'reLU' is known,
and any other name is linear; the picture is turned at random at each call; unequal classes; clusters
that overlap a little and are clipped; centres marked on the plot, and a panel per class.
"""
import math
import random
from collections import namedtuple

import matplotlib.pyplot as plt
import numpy as np

Trained = namedtuple("Trained", "neurons kind")
EPS = 1e-5


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    turn = np.random.uniform(0, 2 * np.pi)
    y = np.random.choice(numClasses, numExamples, p=np.linspace(1.35, 0.65, numClasses) / numClasses)
    if distributionShape == "g":
        spread = 4 * np.sin(np.pi / numClasses) / (1.7 if numClasses == 2 else 2)
        z = 4 * np.exp(1j * (turn + 2 * np.pi * y / numClasses))
        z = z + spread * (np.random.randn(numExamples) + 1j * np.random.randn(numExamples))
    else:
        radius = (y + 1 + np.random.normal(0, 0.25, numExamples)) * 5 / numClasses
        z = radius * np.exp(1j * np.random.uniform(0, 2 * np.pi, numExamples))
    for i in range(numExamples):
        if random.random() < noise:
            y[i] = random.choice([k for k in range(numClasses) if k != y[i]])
    targets = y if numOutputs == 1 else np.eye(numOutputs)[y]
    return np.column_stack([z.real.clip(-8, 8), z.imag.clip(-8, 8), targets])


def plotData(X):
    kinds = np.unique(X[:, 2:], axis=0)
    _, panels = plt.subplots(1, len(kinds))
    for k, panel in enumerate(panels):
        rows = X[(X[:, 2:] == kinds[k]).all(axis=1)]
        panel.scatter(rows[:, 0], rows[:, 1], facecolors="none", edgecolors=f"C{k}")
        panel.plot(rows[:, 0].mean(), rows[:, 1].mean(), "k+")


def squash(z):
    return 0.5 + 0.5 * math.tanh(z / 2)


class Neuron:
    def __init__(self, weights):
        self.weights, self.bias = weights, 0

    def fire(self, x, kind):
        self.x = x
        self.z = self.bias + sum(w * v for w, v in zip(self.weights, x))
        self.out = squash(self.z) if kind == "S" else max(self.z, 0) if kind == "R" else self.z
        return self.out


def run(layers, kind, x):
    for layer in layers:
        x = [n.fire(x, kind if layer is not layers[-1] else "L") for n in layer]
    if len(x) == 1:
        return [squash(x[0])]
    e = [math.exp(v - max(x)) for v in x]
    return [v / sum(e) for v in e]


def loss(y, t):
    own = sum(a * b for a, b in zip(y, t)) if len(y) > 1 else y[0] if t[0] else 1 - y[0]
    return -math.log(own + EPS)


def one_pass(layers, kind, rows, n, rate):
    total = 0
    for row in random.sample(rows, len(rows)):
        y, t = run(layers, kind, row[:n]), row[n:]
        total += loss(y, t)
        pulls = [(a - b) * (1 - EPS * math.exp(loss(y, t))) for a, b in zip(y, t)]
        for layer in reversed(layers):
            below = [0] * len(layer[0].x)
            for unit, pull in zip(layer, pulls):
                if layer is not layers[-1] and kind != "L":
                    pull *= unit.out * (1 - unit.out) if kind == "S" else unit.z >= 0
                for j, v in enumerate(unit.x):
                    below[j] += pull * unit.weights[j]
                    unit.weights[j] -= rate * pull * v
                unit.bias -= rate * pull
            pulls = below
    return total / len(rows)


def make(sizes, draw):
    return [[Neuron([draw() for _ in range(a)]) for _ in range(b)] for a, b in zip(sizes, sizes[1:])]


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    kind = {"sigmoid": "S", "reLU": "R"}.get(activationType, "L")
    layers = make([numInput, numHiddenUnits, numOutput], lambda: random.gauss(0, 0.01))
    for _ in range(numIter):
        one_pass(layers, kind, X.tolist(), numInput, 0.1)
    return Trained(layers[0], kind), Trained(layers[1], "S")


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    ys = [run([W1.neurons, W2.neurons], W1.kind, row[:numInput]) for row in X.tolist()]
    return [y + [loss(y, row[numInput:])] for y, row in zip(ys, X.tolist())]


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType="R"):
        self.numInputs, self.numOutputs, self.layerSize = numInputs, numOutputs, layerSize
        self.numHiddenLayers, self.activationType = numHiddenLayers, activationType
        self.sizes = [numInputs] + [layerSize] * numHiddenLayers + [numOutputs]

    def setWeights(self, value):
        self.layers = make(self.sizes, lambda: value)

    def initWeights(self, mean, stdev):
        self.layers = make(self.sizes, lambda: random.gauss(mean, stdev))

    def setInput(self, X):
        self.rows = X.tolist()

    def setTest(self, X):
        self.held_out = X.tolist()

    def train(self, numIter, stepSize):
        return [
            (one_pass(self.layers, self.activationType, self.rows, 2, stepSize), self.test())
            for _ in range(numIter)
        ]

    def test(self):
        return np.mean([loss(run(self.layers, self.activationType, r[:2]), r[2:]) for r in self.held_out])

    def predict(self, X1):
        return [run(self.layers, self.activationType, x) for x in X1.tolist()]
