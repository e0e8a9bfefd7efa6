"""Exact answers on small data. Where the rows are shuffled, every order is tried."""

from contextlib import suppress

import numpy as np

from grader import expect

from .. import basics, comparisons, digits, fits
from . import batches, oracle


def test_basics_add(student, rng):
    """add is elementwise."""
    for shape in ((5,), (3, 4)):
        basics.judge(student, "add", *rng.normal(size=(2, *shape)))


def test_basics_multiply(student, rng):
    """multiply is elementwise."""
    for shape in ((5,), (3, 4)):
        basics.judge(student, "multiply", *rng.normal(size=(2, *shape)))


def test_basics_matmul(student, rng):
    """matmul is the matrix product, for matrices of any shape."""
    for rows, inner, columns in ((3, 5, 2), (2, 3, 4), (1, 2, 1)):
        A, B = rng.integers(-40, 40, (rows, inner)) / 8, rng.integers(1, 40, (inner, columns)) / 8
        basics.judge(student, "matmul", A, B)


def same_line(student, *arguments):
    fit, (w, b, costs) = fits.line(student, *arguments), oracle.line(*arguments)
    when = "one epoch" if len(costs) == 1 else "several epochs"
    expect.close([fit.w, fit.b], [w, b], f"(w, b) after {when}", atol=2e-5)
    return fit.costs, costs


def test_linear_steps(repaired, rng):
    """Each example in turn moves w and b together, along the gradient of its own term."""
    for n, rate, epochs in ((6, 0.7, 1), (1, 0.1, 1), (9, 0.3, 3)):
        same_line(repaired, *oracle.points(rng, n), rate, epochs)


def test_linear_costs(repaired, rng):
    """costs holds the cost of your line on all the data, after each epoch."""
    x, y, w, b = oracle.points(rng, 8)
    runs = [fits.line(repaired, x, y, w, b, 0.2, epochs) for epochs in (1, 2, 3)]
    with np.errstate(over="ignore", invalid="ignore"):
        costs = [oracle.line_cost(x, y, run.w, run.b) for run in runs]
    expect.that(len(set(costs)) == 3, "Training does not change the line from epoch to epoch.")
    expect.close_curve(runs[-1].costs, costs, "the list of costs")


def test_linear_any_run(repaired, rng):
    """Every epoch is run and recorded in the same way, whatever the size and the rate."""
    x, y, w, b = oracle.points(rng, 3)
    for arguments in (
        (*oracle.points(rng, 130), 0.5, 2),
        (*oracle.points(rng, 5), 0.005, 103),
        (x, y, w, b, 1e-20, 25),  # The cost stands still.
        (np.abs(x) + 4, y, w, b, 0.8, 3),  # It rises: each step overshoots.
    ):
        expect.close_curve(*same_line(repaired, *arguments), "the list of costs")


def test_linear_rates_curves(linear_drawing):
    """compare_linear_rates returns a run from the same start for each of the three rates."""
    comparisons.judge_curves(linear_drawing)


def test_linear_rates_plot(linear_drawing):
    """One plot shows the three curves that it returns, and a legend names their rates."""
    comparisons.judge_plot(linear_drawing)


def test_linear_rates_axes(linear_drawing):
    """The plot has a label on both axes."""
    comparisons.judge_axes(linear_drawing)


def test_softmax_rows(repaired, rng):
    """softmax works row by row, for any shape and for entries from -1,000 to 1,000."""
    small = [rng.integers(-32, 32, shape) / 8 for shape in ((4, 4), (1, 5), (6, 2))]
    large = small[0] + [[996], [-996], [0], [720]]
    for Z in (*small, large, rng.permutation([[1000.0, -1000, 999], [-800, 0, 750]])):
        expect.close(repaired.softmax(Z), oracle.softmax(Z), "the result of softmax", atol=2e-5)


def test_softmax_steps(repaired, rng):
    """From zeros, W and b step along the mean gradient, in every epoch and at any rate."""
    for shape, rate, epochs in (
        ((7, 4, 3), 0.5, 1),
        ((5, 5, 4), 1.0, 4),
        ((130, 1, 2), 0.3, 2),
        ((4, 2, 3), 0.05, 53),
    ):
        X, Y = oracle.classes(rng, *shape)
        fit = fits.classifier(repaired, X, Y, rate, epochs, len(X))
        weights = oracle.runs(X, Y, rate, epochs, len(X)).weights[0]
        when = "one epoch" if epochs == 1 else "several epochs"
        expect.close(fit.W, weights[:-1], f"W after {when} of one batch", atol=1e-5)
        expect.close(fit.b, weights[-1], f"b after {when} of one batch", atol=1e-5)


def test_softmax_batches(repaired, rng):
    """An epoch uses each row once, in batches of batch_size, with one step for each batch."""
    for rows, size in batches.SIZES:
        batches.probe(repaired, *oracle.classes(rng, rows, 3, min(3, rows - 1)), size)


def test_softmax_costs(repaired, rng):
    """costs holds each epoch's mean batch cost, with each batch's taken before its step."""
    X, Y = oracle.classes(rng, 5, 2, 3)
    for rate, epochs in ((0.5, 4), (1e-20, 25)):
        runs = oracle.runs(X, Y, rate, epochs, 5)
        costs = fits.classifier(repaired, X, Y, rate, epochs, 5).costs
        expect.close_curve(costs, runs.costs[0], "the list of costs", atol=runs.slack)
    for rows, size in batches.SIZES[:2]:
        batches.probe(repaired, *oracle.classes(rng, rows, 3, 3), size).judge_costs()


def test_softmax_fraction(repaired, rng):
    """accuracy is the fraction of rows that W and b classify correctly."""
    for rows, features, count, wrong in (
        (137, 3, 5, 41),
        (4, 4, 4, 1),
        (23, 6, 2, 16),
        (1, 2, 3, 0),
    ):
        X, W = rng.integers(-8, 8, (rows, features)) / 4, rng.integers(-4, 5, (features, count)) / 4
        b = rng.permutation(count) * (1 - 1 / 128)  # Scores are exact in float32, and never tie.
        labels = ((X @ W + b).argmax(axis=1) + (rng.permutation(rows) < wrong)) % count
        fits.judge_accuracy(repaired, 1 - wrong / rows, X, np.eye(count)[labels], W, b)


def test_softmax_pictures(repaired, sandbox, rng):
    """show_digits draws any number of digits, each under its own label."""
    for labels in (np.array([7, 0, 9, 6, 8, 3, 3, 1, 5, 2, 4]), rng.integers(2, 10, 1)):
        images = (rng.random((len(labels), 784)) < 0.3) * rng.uniform(0.9, 1, (len(labels), 784))
        digits.judge(repaired, sandbox, images, labels)


def test_softmax_rates_curves(softmax_drawing):
    """compare_softmax_rates returns a fresh run for each of the three rates."""
    comparisons.judge_curves(softmax_drawing)


def test_softmax_rates_batch_size(repaired, sandbox, rng):
    """Its runs use batches of 100."""
    # All rows but one are alike, so the costs show how many steps an epoch takes. Where the odd
    # row falls moves them by under 0.002, and one step more or less by over 0.02.
    X, Y = np.tile(rng.uniform(2, 2.3, 2), (500, 1)), np.eye(2)[[0] * 499 + [1]]
    comparison = comparisons.softmax(X, Y, 2)._replace(atol=0.005, noisy=(1.0,))
    comparisons.judge_curves(comparison.judge(repaired, sandbox, oracle.softmax_costs))

    def exactly_100(*args, **kwargs):  # Batches of 101 would take as many steps.
        given = [*args, *kwargs.values()]
        if len(given) == 5 and all(type(each) in (int, float) for each in given[2:]):
            expect.that(100 in given[2:], "softmax_regression is given another batch size.")
        raise ValueError("there is no need to train again")

    sandbox.replace(repaired, "softmax_regression", exactly_100)
    with suppress(expect.StudentError):
        repaired.compare_softmax_rates(X, Y, 2)


def test_softmax_rates_plot(softmax_drawing):
    """One plot shows the three curves that it returns, and a legend names their rates."""
    comparisons.judge_plot(softmax_drawing)


def test_softmax_rates_axes(softmax_drawing):
    """The plot has a label on both axes."""
    comparisons.judge_axes(softmax_drawing)
