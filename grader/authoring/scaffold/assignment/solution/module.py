"""The reference. Stubs get each graded signature, and the first paragraph of its docstring."""

import numpy as np


def standardize(X):
    """Return the (N, D) matrix X with each column at mean 0 and standard deviation 1.

    Students do not see this paragraph, so it may explain the answer.
    """
    return (X - np.mean(X, axis=0)) / np.std(X, axis=0)
