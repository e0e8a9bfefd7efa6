"""Calling the models of a curve and of a region."""

from typing import Any

import numpy as np

from grader import expect

from .models import ROUNDING

CURVE_ERROR = 0.03


def _in_strips(model: Any, inputs: np.ndarray) -> np.ndarray:
    """Predictions for a third of the x range at a time: a model must not need to see it all."""
    predicted = np.empty(len(inputs))
    for strip in np.array_split(inputs[:, 0].argsort(), 3):
        rows = np.sort(strip)
        given = model.predict(inputs[rows])
        predicted[rows] = expect.array(given, (len(rows),), "what predict returns")
    return predicted


def check_curve(student: Any, x: np.ndarray, y: np.ndarray, new: np.ndarray) -> None:
    """fit_curve on x and y comes close to the `new` points of the true curve."""
    model = expect.instance(student.fit_curve(x[:, None], y[:, None]), "what fit_curve returns")
    error = np.abs(_in_strips(model, new[:, :1]) - new[:, 1]).mean()
    expect.that(
        error <= CURVE_ERROR,
        "The fitted model is too far from the true curve. Centring and scaling x helps, "
        "and so do more steps.",
        expected=f"a mean absolute error of at most {CURVE_ERROR}",
        actual=f"{error:.4g}",
    )


def region_chances(
    student: Any, points: np.ndarray, labels: np.ndarray, new: np.ndarray
) -> np.ndarray:
    """What the model from fit_region predicts for the `new` points."""
    model = student.fit_region(points, labels.astype(float))
    chances = _in_strips(expect.instance(model, "what fit_region returns"), new)
    expect.that(
        np.abs(chances - 0.5).max() <= 0.5 + ROUNDING,
        "predict must return probabilities, from 0 to 1.",
        actual=f"values from {chances.min():.4g} to {chances.max():.4g}",
    )
    return chances
