"""Slow, obvious ways to the right answer, which share no code with the solution."""

import numpy as np


def slopes(function, array, step=1e-6):
    """Central differences of function() as each entry of `array` is nudged in place."""
    result = np.empty(array.shape)
    for index in np.ndindex(array.shape):
        original = array[index]
        array[index] = original + step
        above = function()
        array[index] = original - step
        result[index] = (above - function()) / (2 * step)
        array[index] = original
    return result


def assert_gradients(gradients, function, arrays):
    for gradient, array in zip(gradients, arrays, strict=True):
        np.testing.assert_allclose(gradient, slopes(function, array), atol=1e-7, strict=True)


def convolve(X, W, b, stride, padding):
    X = np.pad(X, [(0, 0), (padding, padding), (padding, padding), (0, 0)])
    height, width = W.shape[:2]
    rows = range(0, X.shape[1] - height + 1, stride)
    columns = range(0, X.shape[2] - width + 1, stride)
    Y = [[np.tensordot(X[:, i : i + height, j : j + width], W, 3) for j in columns] for i in rows]
    return np.transpose(Y, (2, 0, 1, 3)) + b
