import numpy as np


def column_means(X):
    """The mean of each column."""
    raise NotImplementedError


def rescale(X):
    """X divided by its largest absolute value."""
    raise NotImplementedError
