"""Regression with any number of hidden layers

The tasks are in README.md. Fill in each stub.
"""

import numpy as np

# Part helpers: Helper functions


def add_ones(X):
    """Return X with a column of ones in front."""
    raise NotImplementedError


def rmse(Y, T):
    """Return the root mean squared error between Y and T, over all their entries."""
    raise NotImplementedError


def calc_standardize_parameters(X, T):
    """Return the means and standard deviations of the columns of X and T, in a dict with the
    keys 'Xmeans', 'Xstds', 'Tmeans' and 'Tstds'.
    """
    raise NotImplementedError


def standardize_X(X, stand_parms):
    """Return inputs in standard units, using the statistics in `stand_parms`."""
    raise NotImplementedError


def standardize_T(T, stand_parms):
    """Return targets in standard units, using the statistics in `stand_parms`."""
    raise NotImplementedError


def unstandardize_X(Xst, stand_parms):
    """Return standardized inputs in their original units."""
    raise NotImplementedError


def unstandardize_T(Tst, stand_parms):
    """Return standardized targets in their original units."""
    raise NotImplementedError


# Part weights: Initial weights


def make_weights(n_inputs, n_hiddens, n_outputs):
    """Return the list Ws of small random weight matrices, centred on zero: one for each hidden
    layer in the list `n_hiddens`, and one for the output layer.
    """
    raise NotImplementedError


# Part forward: The forward pass


def forward(Xst, Ws):
    """Return the output of every layer for standardized inputs: [Z1, ..., Zk, Yst]."""
    raise NotImplementedError


# Part backward: The backward pass


def backward(Xst, Tst, Ws):
    """Return the gradient of the mean squared error for each matrix, in the order and shapes
    of Ws. Leave Ws unchanged.
    """
    raise NotImplementedError


# Part train: Training


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    """Standardize the data, take one full-batch gradient step per epoch, and return
    (Ws, stand_parms, error_trace). The trace has one RMSE per epoch, in the units of T.
    """
    raise NotImplementedError


# Part use: Using the network


def use(X, Ws, stand_parms):
    """Return the output of every layer for inputs in their original units: [Z1, ..., Zk, Y].
    Only Y is unstandardized.
    """
    raise NotImplementedError
