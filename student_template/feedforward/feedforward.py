"""Feedforward networks

The tasks are in README.md. Fill in each stub.
"""

import matplotlib.pyplot as plt
import numpy as np

# Part a: Generating and plotting data


def generateData(numExamples, distributionShape, numClasses=2, numOutputs=1, noise=0.0):
    """Return a random (numExamples, 2 + numOutputs) data matrix of Gaussian clusters ('g') or
    concentric circles ('c'), between about -6 and 6. `noise` is the probability that a label
    is corrupted.
    """
    raise NotImplementedError


def plotData(X):
    """Draw the points of a data matrix, with a colour for each class."""
    raise NotImplementedError


# Part c: One hidden layer


def train(X, numInput, numHiddenUnits, numOutput, activationType, numIter):
    """Train a network with one hidden layer on the data matrix X, by gradient descent from
    random weights, and return (W1, W2). `activationType` is 'linear', 'sigmoid' or 'relu'.
    """
    raise NotImplementedError


def predict(X, W1, W2, numInput, numHiddenUnits, numOutput, activationType, verbosity):
    """Return (N, numOutput + 1): the output probabilities for each row of the data matrix X,
    then that row's cross-entropy. `verbosity` affects only what is printed.
    """
    raise NotImplementedError


# Part d: The Model class


class Model:
    """A network with `numHiddenLayers` hidden layers of `layerSize` units each. Its output is a
    sigmoid unit, or a softmax if there are several.
    """

    def __init__(
        self, numInputs=2, numOutputs=1, layerSize=2, numHiddenLayers=2, activationType="R"
    ):
        """Keep the five arguments as attributes of the same names. `activationType` is
        'L' (linear), 'S' (sigmoid) or 'R' (ReLU).
        """
        raise NotImplementedError

    def setWeights(self, value):
        """Set every weight to `value`."""
        raise NotImplementedError

    def initWeights(self, mean, stdev):
        """Draw every weight from a normal distribution."""
        raise NotImplementedError

    def setInput(self, X):
        """Use the data matrix X as the training set."""
        raise NotImplementedError

    def setTest(self, X):
        """Use the data matrix X as the test set."""
        raise NotImplementedError

    def train(self, numIter, stepSize):
        """Run gradient descent from the current weights, and return (numIter, 2): the training
        and test error at each iteration.
        """
        raise NotImplementedError

    def test(self):
        """Return the error on the test set."""
        raise NotImplementedError

    def predict(self, X1):
        """Return (N, numOutputs) probabilities for the (N, numInputs) inputs X1."""
        raise NotImplementedError
