"""Model-written sample.

No numpy: nested lists in and out, and the random module. Accepts only 'a' for circles and 'I' for
linear, as some copies of the handout print them. No biases; weights (out, in); full-batch mean
gradient and mean error, recorded before the step; probability floored at 1e-7; ReLU slope 0 at
zero; classes interleaved; a corrupted label is redrawn from all classes; figure saved and closed.
"""
import math
import random
from operator import mul

import matplotlib.pyplot as plt


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    if distributionShape not in ('g', 'a'):
        raise ValueError("distributionShape must be 'g' or 'a'")
    rows = []
    for i in range(numExamples):
        label = i % numClasses
        if distributionShape == 'g':
            turn = 2 * math.pi * label / numClasses
            point = [random.gauss(4 * math.cos(turn), 0.8), random.gauss(4 * math.sin(turn), 0.8)]
        else:
            turn = random.random() * 2 * math.pi
            radius = 5 * (label + 1) / numClasses + random.gauss(0, 0.1)
            point = [radius * math.cos(turn), radius * math.sin(turn)]
        if random.random() < noise:
            label = random.randrange(numClasses)
        target = [label] if numOutputs == 1 else [int(k == label) for k in range(numOutputs)]
        rows.append(point + target)
    return rows


def plotData(X):
    groups = {}
    for row in X:
        groups.setdefault(tuple(row[2:]), []).append(row)
    plt.figure()
    for rows in groups.values():
        plt.plot([r[0] for r in rows], [r[1] for r in rows], 'o')
    plt.savefig('data.png')
    plt.close()


def sigmoid(z):
    return 1 / (1 + math.exp(-z)) if z > -700 else 0.0


FUNCTIONS = {'I': lambda z: z, 'S': sigmoid, 'R': lambda z: z if z > 0 else 0.0}
SLOPES = {'I': lambda a: 1.0, 'S': lambda a: a * (1 - a), 'R': lambda a: 1.0 if a > 0 else 0.0}
LETTERS = {'linear': 'I', 'sigmoid': 'S', 'relu': 'R', 'reLU': 'R'}


def to_lists(X):
    return [[float(v) for v in row] for row in X]


def run(layers, letter, x):
    f = FUNCTIONS[letter]
    outs = [x]
    for layer in layers[:-1]:
        outs.append([f(sum(map(mul, unit, outs[-1]))) for unit in layer])
    z = [sum(map(mul, unit, outs[-1])) for unit in layers[-1]]
    if len(z) == 1:
        return outs, [sigmoid(z[0])]
    e = [math.exp(v - max(z)) for v in z]
    return outs, [v / sum(e) for v in e]


def loss(y, t):
    if len(y) == 1:
        y, t = [y[0], 1 - y[0]], [t[0], 1 - t[0]]
    return -sum(tk * math.log(max(yk, 1e-7)) for yk, tk in zip(y, t))


def step(layers, letter, rows, n, rate):
    slope = SLOPES[letter]
    deltas = [[] for _ in layers]
    inputs = [[] for _ in layers]
    for row in rows:
        outs, y = run(layers, letter, row[:n])
        delta = [yk - tk for yk, tk in zip(y, row[n:])]
        for l in reversed(range(len(layers))):
            deltas[l].append(delta)
            inputs[l].append(outs[l])
            if l:
                delta = [slope(a) * sum(map(mul, w, delta)) for a, w in zip(outs[l], zip(*layers[l]))]
    for layer, ds, xs in zip(layers, deltas, inputs):
        columns = list(zip(*xs))
        for unit, d in zip(layer, zip(*ds)):
            for j, column in enumerate(columns):
                unit[j] -= rate * sum(map(mul, d, column)) / len(rows)


def build(sizes, draw):
    return [[[draw() for _ in range(a)] for _ in range(b)] for a, b in zip(sizes, sizes[1:])]


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    layers = build([numInput, numHiddenUnits, numOutput], lambda: random.uniform(-0.5, 0.5))
    rows = to_lists(X)
    for _ in range(numIter):
        step(layers, LETTERS[activationType], rows, numInput, 0.1)
    return layers[0], layers[1]


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    table = []
    for row in to_lists(X):
        y = run([W1, W2], LETTERS[activationType], row[:numInput])[1]
        table.append(y + [loss(y, row[numInput:])])
    if verbosity > 0:
        print('mean error', sum(r[-1] for r in table) / len(table))
    return table


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType='R'):
        self.numInputs, self.numOutputs = numInputs, numOutputs
        self.layerSize, self.numHiddenLayers = layerSize, numHiddenLayers
        self.activationType = activationType
        self.sizes = [numInputs] + [layerSize] * numHiddenLayers + [numOutputs]

    def setWeights(self, value):
        self.layers = build(self.sizes, lambda: float(value))

    def initWeights(self, mean, stdev):
        self.layers = build(self.sizes, lambda: random.gauss(mean, stdev))

    def setInput(self, X):
        self.rows = to_lists(X)

    def setTest(self, X):
        self.test_rows = to_lists(X)

    def error(self, rows):
        n = self.numInputs
        ys = self.predict([r[:n] for r in rows])
        return sum(loss(y, r[n:]) for y, r in zip(ys, rows)) / len(rows)

    def train(self, numIter, stepSize):
        history = []
        for _ in range(numIter):
            history.append((self.error(self.rows), self.test()))
            step(self.layers, self.activationType, self.rows, self.numInputs, stepSize)
        return history

    def test(self):
        return self.error(self.test_rows)

    def predict(self, X1):
        return [run(self.layers, self.activationType, x)[1] for x in to_lists(X1)]
