"""Model-written sample.

A dataclass over one flat parameter vector, with a recursive forward pass that returns its own
backward closure; weights (out, in) with the bias in the last column, set like any weight; summed
full-batch gradient but mean error, recorded after the step; exact errors from logits, with no
epsilon; scipy.special; a new unseeded default_rng() per call; the inner circle is a disc; corrupted
labels redrawn from all classes; the axes are returned; a main guard.
"""
from dataclasses import dataclass, field

import numpy as np
from matplotlib import pyplot
from scipy.special import expit, logsumexp, softmax

UNITS = {
    "l": (lambda z: z, np.ones_like),
    "s": (expit, lambda z: expit(z) * expit(-z)),
    "r": (lambda z: z.clip(min=0), lambda z: np.heaviside(z, 1)),
}


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    rng = np.random.default_rng()
    y = np.sort(np.arange(numExamples) % numClasses)[::-1]

    def polar(r, phi):
        return np.c_[r * np.cos(phi), r * np.sin(phi)]

    match distributionShape:
        case "g":
            xy = rng.normal(polar(4.0, np.pi / 2 + y * 2 * np.pi / numClasses), 0.9)
        case "c":
            band = 5 / (2 * numClasses - 1)
            r = band * (2 * y + np.sqrt(rng.random(numExamples)))
            xy = polar(r, rng.uniform(-np.pi, np.pi, numExamples))
        case _:
            raise ValueError(f"unknown shape {distributionShape!r}")
    y = np.where(rng.random(numExamples) < noise, rng.integers(numClasses, size=numExamples), y)
    return np.c_[xy, y if numOutputs == 1 else y[:, None] == np.arange(numOutputs)]


def plotData(X, ax=None):
    ax = ax or pyplot.figure().add_subplot(aspect="equal")
    for k, target in enumerate(np.unique(X[:, 2:], axis=0)):
        ax.scatter(*X[(X[:, 2:] == target).all(1), :2].T, s=12, edgecolors="k", label=f"class {k}")
    ax.legend()
    return ax


def _logits(matrices, x, unit):
    """The logits, and a function from their gradient to each matrix's gradient."""
    *below, W = matrices
    f, slope = unit
    if below:
        z, pull_below = _logits(below, x, unit)
        x = f(z)
    a = np.c_[x, np.ones(len(x))]

    def pull(g):
        return (pull_below(g @ W[:, :-1] * slope(z)) if below else []) + [g.T @ a]

    return a @ W.T, pull


def _probabilities(z):
    return expit(z) if z.shape[1] == 1 else softmax(z, axis=1)


def _entropy(z, t):
    normaliser = np.logaddexp(0, z[:, 0]) if z.shape[1] == 1 else logsumexp(z, axis=1)
    return normaliser - (z * t).sum(1)


@dataclass
class Model:
    numInputs: int = 2
    numOutputs: int = 1
    layerSize: int = 2
    numHiddenLayers: int = 2
    activationType: str = "R"
    data: dict = field(default_factory=dict, repr=False)

    def __post_init__(self):
        sizes = [self.numInputs] + self.numHiddenLayers * [self.layerSize] + [self.numOutputs]
        self.shapes = [(m, n + 1) for n, m in zip(sizes, sizes[1:])]
        self.ends = np.cumsum([m * n for m, n in self.shapes])
        self.theta = np.zeros(self.ends[-1])

    @property
    def matrices(self):
        return [part.reshape(s) for part, s in zip(np.split(self.theta, self.ends[:-1]), self.shapes)]

    def _run(self, x):
        return _logits(self.matrices, x, UNITS[self.activationType[0].lower()])

    def _error(self, name):
        x, t = self.data[name]
        return float(_entropy(self._run(x)[0], t).mean())

    def _descend(self, rate):
        x, t = self.data["train"]
        z, pull = self._run(x)
        self.theta = self.theta - rate * np.concatenate(pull(_probabilities(z) - t), axis=None)

    def setWeights(self, value):
        self.theta[:] = value

    def initWeights(self, mean, stdev):
        self.theta = np.random.default_rng().normal(mean, stdev, self.theta.size)

    def setInput(self, X):
        self.data["train"] = np.hsplit(np.array(X), [self.numInputs])

    def setTest(self, X):
        self.data["test"] = np.hsplit(np.array(X), [self.numInputs])

    def train(self, numIter, stepSize):
        trace = []
        for _ in range(numIter):
            self._descend(stepSize)
            trace += self._error("train"), self._error("test")
        return np.reshape(trace, (numIter, 2))

    def test(self):
        return self._error("test")

    def predict(self, X1):
        return _probabilities(self._run(np.asarray(X1))[0])


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    model = Model(numInput, numOutput, numHiddenUnits, 1, activationType)
    model.initWeights(0, 0.3)
    model.setInput(X)
    for _ in range(numIter):
        model._descend(0.1 / len(X))
    return tuple(model.matrices)


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    z, _ = _logits([W1, W2], X[:, :numInput], UNITS[activationType[0].lower()])
    table = np.c_[_probabilities(z), _entropy(z, X[:, numInput:])]
    if verbosity:
        print(table.round(3))
    return table


if __name__ == "__main__":
    plotData(generateData(500, "c", 3, 3, 0.05))
    pyplot.show()
