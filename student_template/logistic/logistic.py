"""Logistic regression and learning rates

The tasks are in README.md. Fill in each stub.
"""

import matplotlib.pyplot as plt
import numpy as np

# Part cost: The cost


def sigmoid(z):
    """Return the logistic function of each entry of z. It must stay finite for large z of
    either sign.
    """
    raise NotImplementedError


def cross_entropy(w, X, t):
    """Return the mean cross-entropy of the weights w over the rows of X. It must stay finite
    even where a prediction is confidently wrong.
    """
    raise NotImplementedError


# Part descent: Batch gradient descent


def gradient_descent(X, t, w0, eta, n_iterations):
    """Starting from w0, take `n_iterations` steps of size eta along the mean gradient.
    Return (w, errors), with one error per iteration.
    """
    raise NotImplementedError


# Part rates: Comparing learning rates


def compare_rates(optimizer, X, t):
    """Run `optimizer` for 500 iterations at each of the rates 0.5, 0.3, 0.1, 0.05 and 0.01,
    each time from the weights [0.1, 0, 0]. Draw one plot with five labelled curves and labelled
    axes, and return {rate: errors}.
    """
    raise NotImplementedError


# Part stochastic: Stochastic gradient descent


def stochastic_gradient_descent(X, t, w0, eta, n_epochs):
    """Starting from w0, take N steps of size eta per epoch, each on one example, in random
    order. Return (w, errors), with one error per epoch.
    """
    raise NotImplementedError
