"""Feedforward networks that classify points in the plane.

A data matrix has one example per row: the inputs, then the targets. One target column holds 0
or 1; several are one-hot. "Error" is the cross-entropy, in natural logarithms.
"""

import matplotlib.pyplot as plt
import numpy as np

from .arrays import Array, floats, one_hot, require, require_count
from .nn.layers import Layer, ReLU, Sigmoid, dense_layers
from .nn.losses import BinaryCrossEntropy, SoftmaxCrossEntropy
from .nn.network import Network
from .nn.optimizers import GradientDescent
from .plots import scatter_classes

# Some copies of the assignment print 'I' for linear, and 'a' for circles.
_ACTIVATIONS: dict[str, type[Layer]] = {
    **dict.fromkeys(["linear", "l", "i"], Layer),
    **dict.fromkeys(["sigmoid", "s"], Sigmoid),
    **dict.fromkeys(["relu", "r"], ReLU),
}


def generateData(
    numExamples: int,
    distributionShape: str,
    numClasses: int = 2,
    numOutputs: int = 1,
    noise: float = 0.0,
) -> Array:
    """Return a random (numExamples, 2 + numOutputs) data matrix of Gaussian clusters ('g') or
    concentric circles ('c'), between about -6 and 6. `noise` is the probability that a label
    is corrupted.
    """
    require_count("numExamples", numExamples)
    require_count("numClasses", numClasses, minimum=2)
    require(distributionShape in ("g", "c", "a"), "distributionShape must be 'g' or 'c'")
    require(
        numOutputs == numClasses or (numClasses, numOutputs) == (2, 1),
        "numOutputs must equal numClasses, or be 1 for two classes",
    )
    require(0 <= noise <= 1, "noise is a probability, so it must be between 0 and 1")

    labels = np.random.permutation(numExamples) % numClasses
    place = _clusters if distributionShape == "g" else _circles
    points = place(labels, numClasses)

    corrupted = np.random.random(numExamples) < noise
    other_labels = (labels + np.random.randint(1, numClasses, numExamples)) % numClasses
    labels = np.where(corrupted, other_labels, labels)
    return np.column_stack([points, labels if numOutputs == 1 else one_hot(labels, numClasses)])


def plotData(X: Array) -> None:
    """Draw the points of a data matrix, with a colour for each class."""
    X = floats("X", X, "N", "2 + numOutputs")
    require(X.shape[1] > 2, "X must have two input columns and at least one target column")
    labels = X[:, 2] if X.shape[1] == 3 else X[:, 2:].argmax(axis=1)
    _, axes = plt.subplots()
    scatter_classes(axes, X[:, :2], labels)
    axes.set(xlabel="x1", ylabel="x2")
    axes.legend()


def train(
    X: Array, numInput: int, numHiddenUnits: int, numOutput: int, activationType: str, numIter: int
) -> tuple[Array, Array]:
    """Train a network with one hidden layer on the data matrix X, by gradient descent from
    random weights, and return (W1, W2). `activationType` is 'linear', 'sigmoid' or 'relu'.

    Each matrix is (1 + inputs, units), with the biases in row 0.
    """
    require_count("numIter", numIter, minimum=0)
    network = _network([numInput, numHiddenUnits, numOutput], activationType)
    inputs, targets = _split(X, numInput, numOutput)
    optimizer = GradientDescent(network.parameters())
    for _ in range(numIter):
        network.learn(inputs, targets, optimizer, rate=0.1)
    W1, b1, W2, b2 = network.parameters()
    return np.vstack([b1, W1]), np.vstack([b2, W2])


def predict(
    X: Array,
    W1: Array,
    W2: Array,
    numInput: int,
    numHiddenUnits: int,
    numOutput: int,
    activationType: str,
    verbosity: int,
) -> Array:
    """Return (N, numOutput + 1): the output probabilities for each row of the data matrix X,
    then that row's cross-entropy. `verbosity` affects only what is printed.
    """
    network = _network([numInput, numHiddenUnits, numOutput], activationType)
    W1 = floats("W1", W1, 1 + numInput, numHiddenUnits)
    W2 = floats("W2", W2, 1 + numHiddenUnits, numOutput)
    hidden, _, output = network.layers
    hidden.parameters = [W1[1:], W1[0]]
    output.parameters = [W2[1:], W2[0]]

    inputs, targets = _split(X, numInput, numOutput)
    errors = network.errors(inputs, targets)
    if verbosity:
        print(f"Mean cross-entropy over {len(errors)} examples: {errors.mean():.4f}")
    return np.column_stack([network.predict(inputs), errors])


class Model:
    """A network with `numHiddenLayers` hidden layers of `layerSize` units each. Its output is a
    sigmoid unit, or a softmax if there are several.
    """

    def __init__(
        self,
        numInputs: int = 2,
        numOutputs: int = 1,
        layerSize: int = 2,
        numHiddenLayers: int = 2,
        activationType: str = "R",
    ) -> None:
        """Keep the five arguments as attributes of the same names. `activationType` is
        'L' (linear), 'S' (sigmoid) or 'R' (ReLU).
        """
        require_count("numHiddenLayers", numHiddenLayers, minimum=0)
        self.numInputs = numInputs
        self.numOutputs = numOutputs
        self.layerSize = layerSize
        self.numHiddenLayers = numHiddenLayers
        self.activationType = activationType
        sizes = [numInputs, *[layerSize] * numHiddenLayers, numOutputs]
        self._network = _network(sizes, activationType)
        self._training_set: tuple[Array, Array] | None = None
        self._test_set: tuple[Array, Array] | None = None

    def setWeights(self, value: float) -> None:
        """Set every weight to `value`."""
        for weights in self._network.parameters():
            weights[...] = value

    def initWeights(self, mean: float, stdev: float) -> None:
        """Draw every weight from a normal distribution."""
        require(stdev >= 0, "stdev must not be negative")
        for weights in self._network.parameters():
            weights[...] = np.random.normal(mean, stdev, weights.shape)

    def setInput(self, X: Array) -> None:
        """Use the data matrix X as the training set."""
        self._training_set = _split(X, self.numInputs, self.numOutputs)

    def setTest(self, X: Array) -> None:
        """Use the data matrix X as the test set."""
        self._test_set = _split(X, self.numInputs, self.numOutputs)

    def train(self, numIter: int, stepSize: float) -> Array:
        """Run gradient descent from the current weights, and return (numIter, 2): the training
        and test error at each iteration.

        An iteration records the two mean errors, then steps along the whole set's mean gradient.
        """
        require_count("numIter", numIter, minimum=0)
        if self._training_set is None:
            raise ValueError("there is no training set: call setInput first")
        optimizer = GradientDescent(self._network.parameters())
        errors = np.empty((numIter, 2))
        for iteration in range(numIter):
            errors[iteration, 1] = self.test()
            errors[iteration, 0] = self._network.learn(*self._training_set, optimizer, stepSize)
        return errors

    def test(self) -> float:
        """Return the error on the test set."""
        if self._test_set is None:
            raise ValueError("there is no test set: call setTest first")
        errors = self._network.errors(*self._test_set)
        return float(errors.sum()) / len(errors)

    def predict(self, X1: Array) -> Array:
        """Return (N, numOutputs) probabilities for the (N, numInputs) inputs X1."""
        return self._network.predict(floats("X1", X1, "N", self.numInputs))


def _clusters(labels: Array, n_classes: int) -> Array:
    """Scatter each class round its own centre. The centres are evenly spaced on a circle."""
    radius = 3.5
    gap = 2 * radius * np.sin(np.pi / n_classes)  # Between neighbouring centres.
    centres = radius * _directions(np.pi / 4 + 2 * np.pi * labels / n_classes)
    return np.random.normal(centres, min(1, gap / 6))


def _circles(labels: Array, n_classes: int) -> Array:
    """Give each class a ring, and leave a gap between rings."""
    radii: Array = 6 * (labels + np.random.uniform(0.3, 0.8, len(labels))) / n_classes
    return radii[:, None] * _directions(np.random.uniform(0, 2 * np.pi, len(labels)))


def _directions(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _network(sizes: list[int], activation: str) -> Network:
    for size in sizes:
        require_count("the size of a layer", size)
    require(
        str(activation).lower() in _ACTIVATIONS,
        f"activationType must be 'linear', 'sigmoid', 'relu', 'L', 'S' or 'R', not {activation!r}",
    )
    loss = BinaryCrossEntropy() if sizes[-1] == 1 else SoftmaxCrossEntropy()
    return Network(dense_layers(sizes, _ACTIVATIONS[activation.lower()]), loss)


def _split(X: Array, n_inputs: int, n_outputs: int) -> tuple[Array, Array]:
    """Copy a data matrix's inputs and targets, so that later changes to it do not reach us."""
    X = floats("X", X, "N", n_inputs + n_outputs)
    require(len(X) > 0, "X has no examples")
    return X[:, :n_inputs].copy(), X[:, n_inputs:].copy()
