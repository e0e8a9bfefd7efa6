"""Model-written sample.

Per-example steps in row order; weights (out, in) with the bias in the first column, set like any
other weight; errors summed, recorded after the pass; epsilon 1e-5 inside the logarithm; ReLU slope
1 at zero; np.random.*; rows sorted by class; a corrupted label becomes another class; one scatter
call per point, figure shown; prints; a global counter; an unguarded experiment at top level.
"""
import math
import numpy as np
import matplotlib.pyplot as plt

COLORS = ['red', 'blue', 'green', 'orange', 'purple', 'brown', 'pink', 'gray']
timesTrained = 0


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    X = np.zeros((numExamples, 2 + numOutputs))
    for i in range(numExamples):
        c = i * numClasses // numExamples
        if distributionShape == 'g':
            angle = math.pi / 4 + 2 * math.pi * c / numClasses
            X[i][0] = np.random.normal(3.5 * math.cos(angle), 0.7)
            X[i][1] = np.random.normal(3.5 * math.sin(angle), 0.7)
        elif distributionShape == 'c':
            r = (c + np.random.uniform(0, 0.6)) * 5.5 / numClasses
            angle = np.random.uniform(0, 2 * math.pi)
            X[i][0] = r * math.cos(angle)
            X[i][1] = r * math.sin(angle)
        else:
            print("unknown shape!")
            return None
        if np.random.rand() < noise:
            c = (c + np.random.randint(1, numClasses)) % numClasses
        if numOutputs == 1:
            X[i][2] = c
        else:
            X[i][2 + c] = 1
    return X


def plotData(X):
    for row in X:
        if len(row) == 3:
            c = int(row[2])
        else:
            c = list(row[2:]).index(1)
        plt.scatter(row[0], row[1], color=COLORS[c])
    plt.show()


def act(z, kind):
    if kind == 'S':
        return 1 / (1 + np.exp(-z))
    if kind == 'R':
        return np.maximum(z, 0)
    return z


def forwardOne(x, weights, kind):
    ins = []
    sums = []
    for W in weights:
        a = np.concatenate(([1.0], x))
        z = W.dot(a)
        ins.append(a)
        sums.append(z)
        x = act(z, kind)
    if len(z) == 1:
        y = act(z, 'S')
    else:
        y = np.exp(z - max(z))
        y = y / sum(y)
    return y, ins, sums


def learnOne(x, t, weights, kind, step):
    y, ins, sums = forwardOne(x, weights, kind)
    delta = y - t
    for l in range(len(weights) - 1, -1, -1):
        change = delta[:, None] * ins[l]
        if l > 0:
            delta = delta.dot(weights[l][:, 1:])
            if kind == 'S':
                delta = delta * ins[l][1:] * (1 - ins[l][1:])
            if kind == 'R':
                delta = delta * (sums[l - 1] >= 0)
        weights[l] -= step * change


def errorOne(y, t):
    if len(y) == 1:
        return -t[0] * math.log(y[0] + 1e-5) - (1 - t[0]) * math.log(1 - y[0] + 1e-5)
    e = 0
    for k in range(len(y)):
        e = e - t[k] * math.log(y[k] + 1e-5)
    return e


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    global timesTrained
    timesTrained += 1
    W1 = np.random.rand(numHiddenUnits, numInput + 1) - 0.5
    W2 = np.random.rand(numOutput, numHiddenUnits + 1) - 0.5
    kind = activationType[0].upper()
    for it in range(numIter):
        for row in X:
            learnOne(row[:numInput], row[numInput:], [W1, W2], kind, 0.01)
        if it % 100 == 0:
            print("run", timesTrained, "iteration", it)
    return W1, W2


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    result = []
    for row in X:
        y = forwardOne(row[:numInput], [W1, W2], activationType[0].upper())[0]
        result.append(list(y) + [errorOne(y, row[numInput:])])
        if verbosity:
            print(row, "->", result[-1])
    return np.array(result)


class Model:
    def __init__(self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType='R'):
        self.numInputs = numInputs
        self.numOutputs = numOutputs
        self.layerSize = layerSize
        self.numHiddenLayers = numHiddenLayers
        self.activationType = activationType
        self.weights = [np.zeros((layerSize, numInputs + 1))]
        for i in range(numHiddenLayers - 1):
            self.weights.append(np.zeros((layerSize, layerSize + 1)))
        self.weights.append(np.zeros((numOutputs, layerSize + 1)))

    def setWeights(self, value):
        for W in self.weights:
            W.fill(value)

    def initWeights(self, mean, stdev):
        for W in self.weights:
            for i in range(W.shape[0]):
                for j in range(W.shape[1]):
                    W[i][j] = np.random.normal(mean, stdev)

    def setInput(self, X):
        self.trainData = X

    def setTest(self, X):
        self.testData = X

    def totalError(self, data):
        total = 0
        for row in data:
            y = forwardOne(row[:self.numInputs], self.weights, self.activationType)[0]
            total += errorOne(y, row[self.numInputs:])
        return total

    def train(self, numIter, stepSize):
        errors = np.zeros((numIter, 2))
        n = self.numInputs
        for it in range(numIter):
            for row in self.trainData:
                learnOne(row[:n], row[n:], self.weights, self.activationType, stepSize)
            errors[it][0] = self.totalError(self.trainData)
            errors[it][1] = self.totalError(self.testData)
            print("iteration", it, "errors", errors[it])
        return errors

    def test(self):
        return self.totalError(self.testData)

    def predict(self, X1):
        return np.array([forwardOne(x, self.weights, self.activationType)[0] for x in X1])


X = generateData(100, 'g', 2, 1)
np.random.shuffle(X)
plotData(X)
net = Model()
net.setInput(X[:90])
net.setTest(X[90:])
net.initWeights(0.0, 0.01)
errors = net.train(100, 0.1)
print("test error", net.test())
