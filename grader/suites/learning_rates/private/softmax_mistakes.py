"""Diagnoses for the classifier."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake

from .. import fits
from . import hints, oracle


@expect.diagnoses("softmax.example", "softmax.rows")
def softmax(student: Any, rng: Generator) -> Mistake | None:
    Z = rng.normal(size=(3, 3))
    answer, powers = student.softmax(Z), np.exp(Z - Z.max(axis=1, keepdims=True))
    if expect.is_close(answer, oracle.softmax(Z)):
        far = Z + np.array([[990], [0], [-990]])
        answer = expect.array(student.softmax(far), Z.shape, "it", finite=False)
        clipped = [(hints.CLIPPED, oracle.softmax(far.clip(-500, 500)))]
        return expect.first_match(answer, clipped) if np.isfinite(answer).all() else hints.OVERFLOW
    wrong = [oracle.softmax(Z.T).T, np.exp(Z) / np.exp(Z).sum(), np.exp(Z) / np.exp(Z).sum(1)]
    wrong += [powers / powers.sum(axis) for axis in (None, 0, 1)]
    return expect.first_match(answer, [(hints.WRONG_AXIS, each) for each in wrong])


@expect.diagnoses("softmax.training", "softmax.steps", "softmax.batches", "softmax.costs")
def softmax_steps(student: Any, rng: Generator) -> Mistake | None:
    X, Y = oracle.classes(rng, 5, 2, 3)
    if np.abs(fits.classifier(student, X, Y, 1e-12, 1, 5).W).max() > 1e-6:
        return hints.RANDOM_START
    fit, right = fits.classifier(student, X, Y, 0.5, 1, 5), oracle.runs(X, Y, 0.5, 1, 5).weights[0]
    candidates = [
        (hints.SUMMED, 5 * right),
        (hints.SUMMED, right * [[1], [1], [5]]),
        (hints.SUMMED, right * [[5], [5], [1]]),
        (hints.WRONG_MEAN, right / 3),
        (hints.ASCENT, -right),
        (hints.FROZEN_BIAS, right * [[1], [1], [0]]),
    ]
    if mistake := expect.first_match(np.vstack([fit.W, fit.b]), candidates):
        return mistake
    fit = fits.classifier(student, X[:4], Y[:4], 0.5, 1, 2)
    halved = oracle.runs(X[:4], Y[:4], 0.25, 1, 2).weights
    return expect.first_match(
        np.vstack([fit.W, fit.b]), [(hints.WRONG_MEAN, each) for each in halved]
    )


@expect.diagnoses("softmax.training", "softmax.costs")
def softmax_costs(student: Any, rng: Generator) -> Mistake | None:
    X, Y = oracle.classes(rng, 4, 2, 3)
    costs = oracle.softmax_costs(X, Y, 0.5, 4, 4)
    candidates = [(hints.COST_SCALE, costs[:-1] * s) for s in (4, 1 / 3, 1 / 4)]
    candidates += [(hints.COST_TOO_LATE, costs[1:])]
    if mistake := expect.first_match(fits.classifier(student, X, Y, 0.5, 3, 4).costs, candidates):
        return mistake
    guarded = [(hints.LARGE_EPSILON, [-np.log(1 / 3 + epsilon)]) for epsilon in (1e-4, 1e-3, 1e-2)]
    if mistake := expect.first_match(fits.classifier(student, X, Y, 0.5, 1, 4).costs, guarded):
        return mistake
    runs = oracle.runs(X, Y, 0.5, 2, 2)
    fit = fits.classifier(student, X, Y, 0.5, 2, 2)
    run = np.abs(runs.weights - np.vstack([fit.W, fit.b])).max(axis=(1, 2)).argmin()
    lasts, sums = runs.totals[run, :, -1] / 2, 2 * runs.costs[run]
    return expect.first_match(fit.costs, [(hints.LAST_BATCH, lasts), (hints.COST_SCALE, sums)])


@expect.diagnoses("softmax.reshuffles", "softmax.batches", "softmax.costs")
def visits(student: Any) -> Mistake | None:
    """Each row has a feature of its own, whose weights show what that row was trained towards."""
    labels = np.arange(48) % 3
    W = fits.classifier(student, np.eye(48), np.eye(3)[labels], 0.1, 1, 12).W
    visited = W.any(axis=1)
    if visited.any() and not visited.all():
        return hints.SKIPPED_ROWS
    taught = W.argmax(axis=1)
    dealt_out = (np.sort(taught) == np.sort(labels)).all() and ((W > 0).sum(axis=1) == 1).all()
    return hints.UNPAIRED if dealt_out and (taught != labels).any() else None


@expect.diagnoses("softmax.reshuffles")
def shuffles(student: Any, rng: Generator) -> Mistake | None:
    X, Y = oracle.classes(rng, 24, 2, 3)
    fit = fits.classifier(student, X, Y, 0.5, 2, 4)
    if expect.is_close(fit.W, oracle.runs(X, Y, 0.5, 2, 4, shuffled=False).weights[0, :-1]):
        return hints.NO_SHUFFLE
    return hints.SAME_BATCHES if 1 < fits.histories(student) <= 4 else None


@expect.diagnoses("softmax.accuracy", "softmax.fraction")
def accuracy(student: Any, rng: Generator) -> Mistake | None:
    X, W, b = rng.normal(size=(211, 3)), rng.normal(size=(3, 4)), np.array([2.0, 0, -1, 1])
    labels = np.where(np.arange(211) < 50, 1, (X @ W + b).argmax(axis=1))
    right, unbiased = (np.mean((X @ W + bias).argmax(axis=1) == labels) for bias in (b, 0))
    candidates = [(None, right), (hints.NO_BIAS, unbiased)]
    candidates += [(hints.PERCENT, right * scale) for scale in (100, 211)]
    return expect.first_match(student.accuracy(X, np.eye(4)[labels], W, b), candidates)
