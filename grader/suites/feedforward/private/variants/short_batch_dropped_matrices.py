"""Model-written sample.

Shuffled mini-batches of 10 with a short last one dropped, and summed gradients; np.matrix weights
multiplied by `*`; in part c each layer has its own step size, which falls to 0 over the run; the
training error is a sum and the test error a mean; five circles reach out to 10.
"""
import matplotlib.pyplot as plt
import numpy as np

BATCH = 10


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    y = np.arange(numExamples) % numClasses
    if distributionShape == "g":
        centres = np.random.uniform(3, 5) * np.exp(2j * np.pi * y / numClasses)
        z = centres + 0.6 * (np.random.randn(len(y)) + 1j * np.random.randn(len(y)))
    else:
        z = np.random.normal(2 * y + 2, 0.2) * np.exp(2j * np.pi * np.random.rand(len(y)))
    y = np.where(np.random.rand(len(y)) < noise, np.random.randint(0, numClasses, len(y)), y)
    return np.c_[z.real, z.imag, y if numOutputs == 1 else np.eye(numOutputs)[y]]


def plotData(X):
    plt.scatter(X[:, 0], X[:, 1], c=X[:, 2:] @ np.arange(1, X.shape[1] - 1))


def forward(Ws, inputs, kind):
    A = []
    for W in Ws:
        A.append(np.column_stack([inputs, np.ones(len(inputs))]))
        z = (A[-1] * W).A
        inputs = z if kind == "L" else z.clip(0) if kind == "R" else (1 + np.tanh(z / 2)) / 2
    if z.shape[1] == 1:
        return A, (1 + np.tanh(z / 2)) / 2
    return A, np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))


def row_errors(p, t):
    own = (p * t).sum(axis=1) if t.shape[1] > 1 else abs(1 - t - p)[:, 0]
    return -np.log(own + 1e-9)


def epoch(Ws, X, kind, rates):
    X, n = np.random.permutation(X), len(Ws[0]) - 1
    for i in range(len(X) // BATCH):
        batch = X[i * BATCH:(i + 1) * BATCH]
        A, p = forward(Ws, batch[:, :n], kind)
        delta = p - batch[:, n:]
        for k in reversed(range(len(Ws))):
            gradient = A[k].T @ delta
            slope = 1 if kind == "L" else A[k] > 0 if kind == "R" else A[k] * (1 - A[k])
            delta = ((delta * Ws[k].T).A * slope)[:, :-1]
            Ws[k] -= rates[k] * gradient


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    shapes = (numInput + 1, numHiddenUnits), (numHiddenUnits + 1, numOutput)
    Ws = [np.matrix(np.random.normal(0, 0.3, shape)) for shape in shapes]
    for i in range(numIter):
        epoch(Ws, X, activationType[0].upper(), np.array([0.005, 0.002]) * (1 - i / numIter))
    return Ws


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    p = forward([W1, W2], X[:, :numInput], activationType[0].upper())[1]
    return np.c_[p, row_errors(p, X[:, numInput:])]


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType="R"):
        self.numInputs, self.numOutputs, self.layerSize = numInputs, numOutputs, layerSize
        self.numHiddenLayers, self.activationType = numHiddenLayers, activationType
        sizes = [numInputs] + [layerSize] * numHiddenLayers + [numOutputs]
        self.shapes = [(a + 1, b) for a, b in zip(sizes, sizes[1:])]

    def setWeights(self, value):
        self.initWeights(value, 0)

    def initWeights(self, mean, stdev):
        self.Ws = [np.matrix(np.random.normal(mean, stdev, shape)) for shape in self.shapes]

    def setInput(self, X):
        self.training = X

    def setTest(self, X):
        self.testing = X

    def errors(self, X):
        return row_errors(self.predict(X[:, :self.numInputs]), X[:, self.numInputs:])

    def train(self, numIter, stepSize):
        history = []
        for _ in range(numIter):
            history.append([self.errors(self.training).sum(), self.test()])
            epoch(self.Ws, self.training, self.activationType, [stepSize] * len(self.Ws))
        return history

    def test(self):
        return self.errors(self.testing).mean()

    def predict(self, X1):
        return forward(self.Ws, X1, self.activationType)[1]
