"""Model-written sample.

Textbook notation with examples as columns; weights (out, in) in a dict keyed by layer number; no
biases; summed gradient and summed error, recorded before the step; epsilon 1e-8; a naive sigmoid
that may warn of overflow; ReLU slope 1 at zero; Playground's own Gaussians for two classes; evenly
spaced angles on jittered circles; an exact share of labels is corrupted; a list of colours in one
scatter call, saved, shown and closed; unused torch import.
"""
import numpy as np
import matplotlib.pyplot as plt
import torch

EPS = 1e-8


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    blocks, y = [], []
    for k, rows in enumerate(np.array_split(np.arange(numExamples), numClasses)):
        m = len(rows)
        if distributionShape == 'g':
            a = 2 * np.pi * k / numClasses
            mu = [(2, 2), (-2, -2)][k] if numClasses == 2 else (4 * np.cos(a), 4 * np.sin(a))
            blocks.append(np.random.multivariate_normal(mu, 0.5 * np.eye(2), m))
        else:
            a = np.linspace(0, 2 * np.pi, m, endpoint=False)
            ring = 5.0 * (k + 1) / numClasses * np.array([np.cos(a), np.sin(a)]).T
            blocks.append(ring + np.random.normal(0, 0.7 / numClasses, (m, 2)))
        y += [k] * m
    y = np.array(y)
    # Random rounding keeps each label's chance of corruption at exactly `noise`.
    bad = np.random.permutation(numExamples)[:int(noise * numExamples + np.random.rand())]
    y[bad] = (y[bad] + np.random.randint(1, numClasses, len(bad))) % numClasses
    T = y.reshape(-1, 1) if numOutputs == 1 else np.eye(numClasses)[y]
    return np.concatenate([np.vstack(blocks), T], axis=1)


def plotData(X):
    y = np.argmax(X[:, 2:], axis=1) if X.shape[1] > 3 else X[:, 2].astype(int)
    plt.scatter(X[:, 0], X[:, 1], c=['C%d' % k for k in y], marker='x')
    plt.axis([-6, 6, -6, 6])
    plt.savefig('points.pdf')
    plt.show()
    plt.close('all')


def g(Z, kind, derivative=False):
    if kind in ('S', 'sigmoid'):
        s = 1. / (1. + np.exp(-Z))
        return s * (1 - s) if derivative else s
    if kind in ('R', 'relu', 'reLU'):
        return (Z >= 0) * (1. if derivative else Z)
    if kind in ('L', 'linear'):
        return 1. if derivative else Z
    raise Exception('bad activation ' + kind)


def fprop(W, A0, kind):
    L = len(W)
    A, Z = {0: A0}, {}
    for l in range(1, L + 1):
        Z[l] = np.dot(W[l], A[l - 1])
        A[l] = g(Z[l], kind)
    if len(Z[L]) == 1:
        return g(Z[L], 'S'), A, Z
    E = np.exp(Z[L] - Z[L].max(axis=0))
    return E / E.sum(axis=0), A, Z


def bprop(W, A0, T, kind, eta):
    Y, A, Z = fprop(W, A0, kind)
    D = {len(W): Y - T}
    for l in range(len(W) - 1, 0, -1):
        D[l] = np.dot(W[l + 1].T, D[l + 1]) * g(Z[l], kind, True)
    return {l: W[l] - eta * np.dot(D[l], A[l - 1].T) for l in W}


def xent(Y, T):
    E = -np.sum(T * np.log(Y + EPS), axis=0)
    if len(Y) == 1:
        E -= (1 - T[0]) * np.log(1 - Y[0] + EPS)
    return E


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    W = {1: np.random.randn(numHiddenUnits, numInput) * .1, 2: np.random.randn(numOutput, numHiddenUnits) * .1}
    for i in range(numIter):
        W = bprop(W, X.T[:numInput], X.T[numInput:], activationType, 0.001)
    return [W[1], W[2]]


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    Y = fprop({1: W1, 2: W2}, X.T[:numInput], activationType)[0]
    E = xent(Y, X.T[numInput:])
    if verbosity >= 1:
        print('total error %f' % E.sum())
    return np.vstack([Y, E]).T


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType='R'):
        self.numInputs = numInputs
        self.numOutputs = numOutputs
        self.layerSize = layerSize
        self.numHiddenLayers = numHiddenLayers
        self.activationType = activationType
        n = [numInputs] + [layerSize] * numHiddenLayers + [numOutputs]
        self.W = {l: np.empty((n[l], n[l - 1])) for l in range(1, len(n))}

    def setWeights(self, value):
        self.W = {l: np.full_like(w, value) for l, w in self.W.items()}

    def initWeights(self, mean, stdev):
        self.W = {l: np.random.normal(mean, stdev, w.shape) for l, w in self.W.items()}

    def setInput(self, X):
        self.A0, self.T = X.T[:self.numInputs], X.T[self.numInputs:]

    def setTest(self, X):
        self.testA0, self.testT = X.T[:self.numInputs], X.T[self.numInputs:]

    def train(self, numIter, stepSize):
        trainE, testE = [], []
        for i in range(numIter):
            trainE.append(xent(self.predict(self.A0.T).T, self.T).sum())
            testE.append(self.test())
            self.W = bprop(self.W, self.A0, self.T, self.activationType, stepSize)
        return np.array([trainE, testE]).T

    def test(self):
        return xent(self.predict(self.testA0.T).T, self.testT).sum()

    def predict(self, X1):
        return fprop(self.W, X1.T, self.activationType)[0].T
