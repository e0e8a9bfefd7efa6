"""Diagnoses for the comparisons and the pictures."""

from contextlib import suppress
from itertools import permutations
from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake, Sandbox

from .. import comparisons, digits
from . import hints, oracle


@expect.diagnoses("linear_rates.example", "linear_rates.curves")
def resets(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    x, y, *start = oracle.points(rng, 5)
    curves = comparisons.linear(x, y, start[0], start[1], 20).draw(student, sandbox).curves
    for order in permutations(curves):
        (w, b), chained = start, []
        for rate in order:
            w, b, costs = oracle.line(x, y, w, b, rate, 20)
            chained.append(costs)
        if expect.is_close([curves[rate] for rate in order], chained):
            return hints.NOT_RESET
    return None


@expect.diagnoses("linear_rates.example", "linear_rates.curves")
def linear_settings(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    return _settings(student, sandbox, comparisons.linear(*oracle.points(rng, 5), 3))


@expect.diagnoses("softmax_rates.example", "softmax_rates.curves", "softmax_rates.batch_size")
def softmax_settings(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    return _settings(student, sandbox, comparisons.softmax(*oracle.classes(rng, 300, 2, 2), 3))


def _settings(student: Any, sandbox: Sandbox, comparison: comparisons.Comparison) -> Mistake | None:
    """What the comparison asks of a training function that only takes notes."""
    asked: list[Any] = []

    def record(*arguments: Any) -> list[Any]:
        asked.append(arguments[len(comparison.data) :])
        return [0.1, 0.1, [3.0, 2.0, 1.0]]

    sandbox.replace(student, f"{comparison.kind}_regression", record)
    with suppress(expect.StudentError):
        getattr(student, f"compare_{comparison.kind}_rates")(*comparison.data, comparison.epochs)
    rates, epochs, *sizes = expect.array(asked, (3, 2 + len(comparison.after_epochs)), "it").T
    if not np.allclose(np.sort(rates), comparison.rates):
        return hints.OTHER_RATES
    if (epochs != comparison.epochs).any():
        return hints.OTHER_EPOCHS
    return hints.OTHER_BATCH_SIZE if (np.array(sizes) != 100).any() else None


@expect.diagnoses("linear_rates.example", "linear_rates.plot")
def linear_plot(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    return _plot(comparisons.linear(*oracle.points(rng, 5), 5).draw(student, sandbox))


@expect.diagnoses("softmax_rates.example", "softmax_rates.plot")
def softmax_plot(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    return _plot(comparisons.softmax(*oracle.classes(rng, 100, 2, 2), 5).draw(student, sandbox))


def _plot(drawing: comparisons.Drawing) -> Mistake | None:
    comparisons.require_three(drawing.curves)
    panels = expect.panels(drawing.figures)

    def shown(panel: expect.Panel, along: str = "y") -> set[float]:
        drawn = [getattr(series, along) for series in panel.series]
        return {r for r, y in drawing.curves.items() if any(expect.is_close(d, y) for d in drawn)}

    if any(len(shown(panel, "x")) == 3 for panel in panels):
        return hints.SIDEWAYS
    if not (whole := [panel for panel in panels if len(shown(panel)) == 3]):
        return hints.SEPARATE_PLOTS if len(set().union(*map(shown, panels))) == 3 else None
    try:
        comparisons.judge_plot(drawing)
    except expect.Failure:
        labels = [series.label for series in whole[-1].series if series.label]
        if sum(bool(expect.numbers_in(label)) for label in labels) >= 3:
            return hints.WRONG_LEGEND
        return None if labels else hints.NO_LEGEND
    return None


@expect.diagnoses("softmax.digits", "softmax.pictures")
def pictures(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    images = rng.random((2, 28, 28))
    _, figures = sandbox.draw(student.show_digits, images.reshape(2, 784), np.array([7, 4]))
    shown = digits.pictures(figures)
    for mistake, image in ((hints.TRANSPOSED, images[0].T), (hints.UPSIDE_DOWN, images[0][::-1])):
        if any(digits.shows(picture, image) for picture, _ in shown):
            return mistake
    if [len(panel.images) for panel in expect.panels(figures)] == [2]:
        return hints.OVERDRAWN
    numbers = [expect.numbers_in(title) for _, title in shown[-2:]]
    return hints.POSITION if numbers in ([[0], [1]], [[1], [2]]) else None
