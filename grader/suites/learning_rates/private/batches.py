"""Explaining a shuffled run exactly, by trying every order that tiny data can come in."""

from typing import Any, NamedTuple

import numpy as np

from grader import expect

from .. import fits
from . import oracle

RATE, EPOCHS = 0.6, 2
SIZES = ((4, 2), (5, 2), (3, 1))  # Rows, and rows in a batch.


class Probe(NamedTuple):
    fit: fits.Classifier
    explanations: dict[str, oracle.Runs]  # By what became of the short batch.

    def allowed_costs(self) -> list[np.ndarray]:
        """A short batch counts like the others, or by its size."""
        found = []
        for short, runs in self.explanations.items():
            sums = runs.totals.sum(axis=2)
            found += [*runs.costs, *(sums / runs.sizes.sum())]
            if short == "weighted":
                found += [*(sums / (runs.sizes[0] * len(runs.sizes)))]
        return found

    def judge_costs(self) -> None:
        costs = expect.array(self.fit.costs, (EPOCHS,), "the list of costs")
        nearest = min(self.allowed_costs(), key=lambda each: np.abs(each - costs).max())
        slack = max(runs.slack for runs in self.explanations.values())
        expect.close_curve(costs, nearest, "the list of costs", atol=slack)


def probe(student: Any, X: np.ndarray, Y: np.ndarray, size: int) -> Probe:
    fit = fits.classifier(student, X, Y, RATE, EPOCHS, size)
    given, explanations = np.vstack([fit.W, fit.b]), {}
    for short in ("used", "dropped", "weighted") if len(X) % size else ("used",):
        runs = oracle.runs(X, Y, RATE, EPOCHS, size, short)
        if (fitting := np.abs(runs.weights - given).max(axis=(1, 2)) < 2e-5).any():
            explanations[short] = runs._replace(totals=runs.totals[fitting])
    case = "does not divide" if len(X) % size else "divides"
    expect.that(
        explanations,
        f"When batch_size {case} the number of rows, no shuffle explains your W and b. An epoch "
        "uses each row once, and takes one step along each batch's mean gradient.",
    )
    return Probe(fit, explanations)
