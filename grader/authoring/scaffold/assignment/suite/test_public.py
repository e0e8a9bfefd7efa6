"""Students get this file, so nothing in it may give the answer away."""

import numpy as np

from grader import expect


def test_standardize_example(student):
    """standardize centres each column of a small matrix, and gives them all the same spread."""
    X = np.array([[1.0, 10.0], [2.0, 30.0], [6.0, 20.0]])
    result = expect.array(student.standardize(X), X.shape, "the result")
    expect.close(result.mean(axis=0), [0, 0], "the mean of the result's columns", atol=1e-5)
    spreads = {"population": [1, 1], "sample": [(2 / 3) ** 0.5] * 2}
    expect.one_of(result.std(axis=0), spreads, "the spread of the result's columns")
