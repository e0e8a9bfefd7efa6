import numpy as np

from grader import expect


def test_mean_example(student):
    """column_means gives the example's means."""
    expect.close(student.column_means(np.array([[1.0, 2], [3, 6]])), [2, 4], "the result")


def test_scale_example(student):
    """rescale gives the example's values."""
    expect.close(student.rescale(np.array([[1.0, -4]])), [[0.25, -1]], "the result")
