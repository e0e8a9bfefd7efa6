"""Supervised learning, from a curve to LeNet-5

The tasks are in README.md. Fill in each stub.
"""

import numpy as np

# Part curve: Fitting a curve


def bezier_points(control_points, n, noise=0.0):
    """Return (n, 2) points at random places along the Bézier curve of two or more control
    points, with normal noise of standard deviation `noise` added to y.
    """
    raise NotImplementedError


def mean_absolute_error(y, t):
    """Return the mean absolute error between predictions y and targets t."""
    raise NotImplementedError


def fit_curve(x, y):
    """Train three dense layers with tanh hidden units on the (n, 1) arrays x and y, and return
    a model with a method predict(x).
    """
    raise NotImplementedError


# Part region: Inside or outside


def inside(points, polygon):
    """Return whether each of the (n, 2) points is inside the simple polygon whose (m, 2)
    vertices are given. The polygon need not be convex.
    """
    raise NotImplementedError


def fit_region(points, labels):
    """Train a network on (n, 2) points labelled 1 (inside) or 0 (outside), and return a model
    whose method predict(points) gives the probability of being inside.
    """
    raise NotImplementedError


# Part layers: Convolution and pooling


def conv2d_forward(X, W, b, stride=1, padding=0):
    """Return the cross-correlation of the zero-padded images X with the filters W, plus the
    biases b, as (N, output height, output width, channels out).
    """
    raise NotImplementedError


def conv2d_backward(dY, X, W, stride=1, padding=0):
    """Given the gradient dY for the output of `conv2d_forward`, return (dX, dW, db).
    dW and db are summed over the batch.
    """
    raise NotImplementedError


def max_pool_forward(X, size=2):
    """Return the largest value in each non-overlapping `size` x `size` window of the images X,
    channel by channel.
    """
    raise NotImplementedError


def max_pool_backward(dY, X, size=2):
    """Given the gradient dY for the output of `max_pool_forward`, return dX."""
    raise NotImplementedError


# Part digits: A dense network and a CNN


def dense_network():
    """Return a new, untrained network of dense layers for 28x28x1 digits. It has the methods
    fit(X, labels, epochs, batch_size), which returns one mean loss per epoch; predict(X), which
    returns (N, 10) probabilities; and parameters(), which returns the trainable arrays, the
    first layer's weights first.
    """
    raise NotImplementedError


def cnn():
    """Return a new, untrained network that begins with a convolution. It has the same methods
    as `dense_network`.
    """
    raise NotImplementedError


# Part lenet: LeNet-5


def lenet5():
    """Return a new, untrained LeNet-5: 6 and then 16 filters of 5x5, each followed by 2x2
    pooling, then dense layers of 120, 84 and 10 units. It has the same methods as
    `dense_network`.
    """
    raise NotImplementedError
