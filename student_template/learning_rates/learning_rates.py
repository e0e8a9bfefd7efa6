"""Learning rates in linear and softmax regression

The tasks are in README.md. Fill in each stub.
"""

import matplotlib.pyplot as plt
import numpy as np

# Part basics: Basic operations


def add(a, b):
    """Return the elementwise sum of a and b."""
    raise NotImplementedError


def multiply(a, b):
    """Return the elementwise product of a and b."""
    raise NotImplementedError


def matmul(A, B):
    """Return the matrix product of A and B."""
    raise NotImplementedError


# Part linear: Linear regression


def linear_regression(x, y, w, b, learning_rate, n_epochs):
    """Fit the line w*x + b, and return (w, b, costs). The cost is sum((w*x + b - y)**2) / (2*n).
    An epoch visits the examples in order, and each step follows the gradient of that example's
    term alone. `costs` holds the cost on all the data after each epoch.
    """
    raise NotImplementedError


# Part linear_rates: Three rates for the line


def compare_linear_rates(x, y, w, b, n_epochs):
    """Run `linear_regression` from the same start at the rates 0.0001, 0.01 and 0.8. Draw one
    plot with three labelled curves and labelled axes, and return {rate: costs}.
    """
    raise NotImplementedError


# Part softmax: Softmax regression


def softmax(Z):
    """Return the softmax of each row of Z. It must stay finite for large entries."""
    raise NotImplementedError


def softmax_regression(X, Y, learning_rate, n_epochs, batch_size):
    """Fit softmax(X @ W + b) to the one-hot rows of Y, and return (W, b, costs). Start from
    zeros, reshuffle every epoch, and step along each batch's mean cross-entropy gradient.
    `costs` holds each epoch's mean batch cost, each taken before its step.
    """
    raise NotImplementedError


def accuracy(X, Y, W, b):
    """Return the fraction of rows of X whose most probable class is the one marked in Y."""
    raise NotImplementedError


def show_digits(images, labels):
    """Draw each row of 784 pixels as a 28x28 picture, with its integer label in its title."""
    raise NotImplementedError


# Part softmax_rates: Three rates for the classifier


def compare_softmax_rates(X, Y, n_epochs):
    """Run `softmax_regression` in batches of 100 at the rates 0.0001, 0.01 and 1. Draw one plot
    with three labelled curves and labelled axes, and return {rate: costs}.
    """
    raise NotImplementedError
