"""The checks that students can run: the handout's worked examples, and properties."""

import numpy as np
import pytest

from grader import expect

from . import basics, comparisons, digits, fits


@pytest.mark.usefixtures("wrong_basics")
def test_basics_example(student):
    """add, multiply and matmul are right for two 2x2 matrices."""
    for name in basics.OPERATIONS:
        basics.judge(student, name)


def test_linear_example(repaired):
    """linear_regression reproduces the worked example."""
    x, y = np.array([2.0, 1.0]), np.array([3.0, 4.0])
    fit = fits.line(repaired, x, y, 0.5, 1.0, 0.2, 1)
    expect.close([fit.w, fit.b], [0.92, 1.32], "(w, b) after one epoch")
    fit = fits.line(repaired, x, y, 0.5, 1.0, 0.2, 2)
    expect.close([fit.w, fit.b], [1.0688, 1.4848], "(w, b) after two epochs")
    expect.close_curve(fit.costs, [0.7808, 0.61986368], "the list of costs")


def test_linear_rates_example(repaired, sandbox):
    """compare_linear_rates returns your three runs, and plots them with a legend and labels."""
    x, y = np.array([0.5, 2.0, 1.0, 3.0, 2.5]), np.array([1.2, 2.1, 1.4, 3.1, 2.4])
    judge_everything(comparisons.linear(x, y, -1.0, 0.5, 30).judge(repaired, sandbox))


def test_softmax_example(repaired):
    """softmax turns each row into probabilities, even a row of large numbers."""
    Z = np.array([np.log([1.0, 2.0, 5.0]), [1000.0, 1000.0, 0.0]])
    expect.close(repaired.softmax(Z[:1]), [[0.125, 0.25, 0.625]], "the result of softmax")
    expect.close(
        repaired.softmax(Z), [[0.125, 0.25, 0.625], [0.5, 0.5, 0]], "the result of softmax"
    )


def test_softmax_training(repaired):
    """softmax_regression reproduces the worked example."""
    X, Y = np.array([[1.0, 0, 2], [0, 1, 1], [2, 1, 0], [1, 1, 1]]), np.eye(2)[[0, 1, 0, 0]]
    fit = fits.classifier(repaired, X, Y, 0.4, 1, 4)
    expect.close(fit.W, [[0.2, -0.2], [0.05, -0.05], [0.1, -0.1]], "W after one epoch")
    expect.close(fit.b, [0.1, -0.1], "b after one epoch")
    costs = fits.classifier(repaired, X, Y, 0.4, 2, 4).costs
    expect.close_curve(costs, [0.693147, 0.478957], "the list of costs")


def test_softmax_reshuffles(repaired):
    """softmax_regression deals the rows into new batches in every epoch."""
    # Two shuffles allow 16 histories. Three allow 64, and 45 rows fill 16 or fewer of them less
    # than once in 1e12 runs.
    message = "The rows stay with the same batch mates. Every epoch needs a new shuffle of them."
    expect.that(fits.histories(repaired) > 16, message)


def test_softmax_accuracy(repaired):
    """accuracy is the fraction of rows whose highest score is for their own class."""
    X, Y = np.array([[3.0, 0], [0, 2], [0.5, 0], [0, 3], [2, 4]]), np.eye(3)[[0, 1, 2, 0, 1]]
    W, b = np.array([[1.0, 0, 0], [0, 1, 0]]), np.array([0.0, 0, 1])
    fits.judge_accuracy(repaired, 0.8, X, Y, W, b)


def test_softmax_digits(repaired, sandbox):
    """show_digits draws each row as a picture, with its label in the title."""
    seven, four = np.zeros((2, 28, 28))
    seven[5:8, 7:21] = seven[5:23, 18:21] = 1
    four[4:16, 7:10] = four[13:16, 7:22] = four[7:24, 16:19] = 1
    digits.judge(repaired, sandbox, np.array([seven.ravel(), four.ravel()]), np.array([7, 4]))


def test_softmax_rates_example(repaired, sandbox, rng):
    """compare_softmax_rates returns your three runs, and plots them with a legend and labels."""
    Y = np.eye(3)[np.arange(100) % 3]
    X = Y @ [[1.5, 0], [0, 1.5], [-1, -1]] + rng.uniform(-1, 1, (100, 2))
    judge_everything(comparisons.softmax(X, Y, 8).judge(repaired, sandbox))


def judge_everything(drawing):
    comparisons.judge_curves(drawing)
    expect.labelled_axes(comparisons.judge_plot(drawing))
