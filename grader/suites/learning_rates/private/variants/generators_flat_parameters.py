"""Model-written sample.

Generators over one parameter array with the bias folded in; operator functions as the basics;
scipy.special, with no epsilon; own parameter names; a new unseeded default_rng() per call; the short
last batch is used, unweighted; costs shaped (n, 1); rates from largest to smallest; a figure-level
legend in mathtext powers of ten on log-log axes, left open; digits by matshow in one row.
"""
from itertools import islice
from operator import add, matmul, mul as multiply

import numpy as np
from matplotlib import pyplot
from scipy.special import log_softmax

NAMES = {1: r"$\eta = 10^{0}$", 0.8: r"$\eta = 8 \times 10^{-1}$", 0.01: r"$\eta = 10^{-2}$", 0.0001: r"$\eta = 10^{-4}$"}


def _take(stream, count):
    return np.fromiter(islice(stream, count), float).reshape(-1, 1)


def _augment(a):
    return np.c_[a, np.ones(len(a))]


def linear_regression(xs, ys, slope, intercept, eta, epochs):
    design, theta = _augment(xs), np.array([slope, intercept], float)

    def sweeps():
        while True:
            for row, target in zip(design, ys):
                theta[:] -= eta / len(ys) * (row @ theta - target) * row
            residual = design @ theta - ys
            yield residual @ residual / (2 * len(ys))

    costs = _take(sweeps(), epochs)
    return *theta, costs


def softmax(logits):
    return np.exp(log_softmax(logits, axis=1))


def softmax_regression(features, onehot, eta, epochs, size):
    rng, design = np.random.default_rng(), _augment(features)
    theta = np.zeros((design.shape[1], onehot.shape[1]))

    def batches():
        order = iter(rng.permutation(len(design)))
        while rows := list(islice(order, size)):
            log_p = log_softmax(design[rows] @ theta, axis=1)
            theta[:] -= eta / len(rows) * (design[rows].T @ (np.exp(log_p) - onehot[rows]))
            yield -np.vdot(onehot[rows], log_p) / len(rows)

    costs = _take((np.mean(list(batches())) for _ in range(epochs)), epochs)
    return theta[:-1], theta[-1], costs


def accuracy(features, onehot, weights, bias):
    return onehot[np.arange(len(onehot)), np.argmax(features @ weights + bias, axis=1)].mean()


def _compare(run, top):
    curves = {eta: run(eta)[-1] for eta in (top, 0.01, 0.0001)}
    figure = pyplot.figure()
    axes = figure.add_subplot(xlabel="epoch", ylabel="$J$", xscale="log", yscale="log")
    lines = [axes.plot(range(1, len(c) + 1), c)[0] for c in curves.values()]
    figure.legend(lines, [NAMES[eta] for eta in curves], loc="upper center", ncols=3)
    return curves


def compare_linear_rates(xs, ys, slope, intercept, epochs):
    return _compare(lambda eta: linear_regression(xs, ys, slope, intercept, eta, epochs), 0.8)


def compare_softmax_rates(features, onehot, epochs):
    return _compare(lambda eta: softmax_regression(features, onehot, eta, epochs, 100), 1)


def show_digits(rows, digits):
    figure = pyplot.figure(figsize=(1.5 * len(rows), 2))
    for i, (picture, digit) in enumerate(zip(np.reshape(rows, (-1, 28, 28)), digits), 1):
        figure.add_subplot(1, len(rows), i, title=f"digit {digit:d}", xticks=[], yticks=[]).matshow(picture)
