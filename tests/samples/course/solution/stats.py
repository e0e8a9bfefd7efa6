import numpy as np


def column_means(X):
    """The mean of each column."""
    return np.mean(X, axis=0)


def rescale(X):
    """X divided by its largest absolute value."""
    return X / np.abs(X).max()
