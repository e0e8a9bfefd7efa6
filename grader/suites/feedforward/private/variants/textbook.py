"""Model-written sample, and the base of most bugs: part c and Model share no training code.

Weights (in, out) with biases apart, zeroed by setWeights and initWeights; part c keeps them in row
0; mean gradient and mean error, recorded after the step; clip at 1e-12; ReLU slope 1 at zero in
Model.
"""
import matplotlib.pyplot as plt
import numpy as np


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    y = np.arange(numExamples) % numClasses
    if distributionShape == "g":
        turn = 2 * np.pi * y / numClasses + 0.5
        points = 3.5 * np.c_[np.cos(turn), np.sin(turn)] + np.random.normal(0, 0.7, (len(y), 2))
    else:
        angle = np.random.uniform(0, 2 * np.pi, len(y))
        radius = (y + np.random.uniform(0.4, 0.9, len(y))) * 6 / numClasses
        points = np.c_[radius * np.cos(angle), radius * np.sin(angle)]
    flip = np.random.rand(len(y)) < noise
    y = np.where(flip, (y + np.random.randint(1, numClasses, len(y))) % numClasses, y)
    return np.c_[points, y if numOutputs == 1 else np.eye(numOutputs)[y]]


def plotData(X):
    classes = X[:, 2] if X.shape[1] == 3 else X[:, 2:].argmax(axis=1)
    plt.scatter(X[:, 0], X[:, 1], c=classes)
    plt.show()


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def with_ones(A):
    return np.c_[np.ones(len(A)), A]


def two_layers(inputs, W1, W2, kind):
    A = with_ones(inputs) @ W1
    H = {"linear": A, "sigmoid": sigmoid(A), "relu": np.maximum(A, 0)}[kind.lower()]
    S = with_ones(H) @ W2
    if S.shape[1] == 1:
        return H, sigmoid(S)
    return H, np.exp(S) / np.exp(S).sum(axis=1, keepdims=True)


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    W1 = np.random.normal(0, 0.3, (numInput + 1, numHiddenUnits))
    W2 = np.random.normal(0, 0.3, (numHiddenUnits + 1, numOutput))
    inputs, T = X[:, :numInput], X[:, numInput:]
    for _ in range(numIter):
        H, Y = two_layers(inputs, W1, W2, activationType)
        D2 = (Y - T) / len(T)
        slope = {"linear": 1, "sigmoid": H * (1 - H), "relu": H > 0}[activationType.lower()]
        D1 = D2 @ W2[1:].T * slope
        W2 = W2 - 0.05 * with_ones(H).T @ D2
        W1 = W1 - 0.05 * with_ones(inputs).T @ D1
    return W1, W2


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    Y, T = two_layers(X[:, :numInput], W1, W2, activationType)[1], X[:, numInput:]
    E = -(T * np.log(Y + 1e-12)).sum(axis=1)
    if numOutput == 1:
        E -= ((1 - T) * np.log(1 - Y + 1e-12))[:, 0]
    return np.c_[Y, E]


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType="R"):
        self.numInputs, self.numOutputs, self.layerSize = numInputs, numOutputs, layerSize
        self.numHiddenLayers, self.activationType = numHiddenLayers, activationType
        sizes = [numInputs] + [layerSize] * numHiddenLayers + [numOutputs]
        self.shapes = list(zip(sizes, sizes[1:]))
        self.W = [np.random.randn(*shape) for shape in self.shapes]
        self.b = [np.zeros(units) for _, units in self.shapes]

    def setWeights(self, value):
        self.W = [np.full(shape, float(value)) for shape in self.shapes]
        self.b = [np.zeros_like(b) for b in self.b]

    def initWeights(self, mean, stdev):
        self.W = [np.random.normal(mean, stdev, shape) for shape in self.shapes]
        self.b = [0 * b for b in self.b]

    def setInput(self, X):
        self.training = X

    def setTest(self, X):
        self.testing = X

    def unit(self, z):
        if self.activationType == "R":
            return np.maximum(0, z)
        return sigmoid(z) if self.activationType == "S" else z

    def slope(self, z):
        if self.activationType == "R":
            return z >= 0
        return sigmoid(z) * (1 - sigmoid(z)) if self.activationType == "S" else 1

    def forward(self, a):
        self.a, self.z = [], []
        for W, b in zip(self.W, self.b):
            self.a.append(a)
            z = a @ W + b
            self.z.append(z)
            a = self.unit(z)
        if self.numOutputs == 1:
            return sigmoid(z)
        e = np.exp(z - z.max(axis=1, keepdims=True))
        return e / e.sum(axis=1, keepdims=True)

    def error(self, X):
        y, t = self.forward(X[:, :2]).clip(1e-12, 1 - 1e-12), X[:, 2:]
        if self.numOutputs == 1:
            return -np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))
        return -np.mean(np.sum(t * np.log(y), axis=1))

    def step(self, X, rate):
        y = self.forward(X[:, :2])
        delta = (y - X[:, 2:]) / len(X)
        for k in reversed(range(len(self.W))):
            dW, db = self.a[k].T @ delta, delta.sum(axis=0)
            if k:
                delta = delta @ self.W[k].T * self.slope(self.z[k - 1])
            self.W[k] -= rate * dW
            self.b[k] -= rate * db

    def train(self, numIter, stepSize):
        errors = []
        for i in range(numIter):
            self.step(self.training, stepSize)
            errors.append([self.error(self.training), self.error(self.testing)])
        return np.array(errors)

    def test(self):
        return self.error(self.testing)

    def predict(self, X1):
        return self.forward(X1)
