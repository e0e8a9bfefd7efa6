"""Judges for `forward`, `backward` and `use`. Each names the first layer that is wrong."""

from typing import Any

import numpy as np

from grader import expect

from .cases import Arrays, Case
from .helpers import Scaling

EVERY_LAYER = slice(None)


def layer_name(index: int, count: int) -> str:
    return "the output layer" if index == count - 1 else f"hidden layer {index + 1}"


def shaped_like(value: Any, like: Arrays, noun: str) -> Arrays:
    """`value` as one array per layer, in the shapes of `like`."""
    items = expect.sequence(value, len(like), f"the list with each layer's {noun}")
    return [
        expect.array(item, like[i].shape, f"the {noun} of {layer_name(i, len(like))}")
        for i, item in enumerate(items)
    ]


def same_layers(value: Any, expected: Arrays, which: slice = EVERY_LAYER) -> None:
    layers = shaped_like(value, expected, "result")
    for i in range(len(layers))[which]:
        what = f"the result of {layer_name(i, len(layers))}"
        # float32 rounds at the size of the terms of a sum, however small the sum is.
        expect.close(layers[i], expected[i], what, atol=1e-4 * max(1, np.abs(expected[i]).max()))


def same_direction(value: Any, expected: Arrays, case: Case, tolerance: float = 1e-4) -> float:
    """`value` is `expected` times one positive number, which is returned."""
    given = shaped_like(value, expected, "gradient")
    with np.errstate(all="ignore"):
        scale = float(np.sum(given[-1] * expected[-1]) / np.sum(expected[-1] ** 2))
    size = tolerance * max(np.abs(each).max() for each in expected)
    if not (
        1e-4 < scale < 1e6 and expect.is_close(given[-1], scale * expected[-1], atol=scale * size)
    ):
        scale = min(case.scales, key=lambda allowed: abs(allowed - scale))
    for i in reversed(range(len(given))):  # The order in which backpropagation reaches them.
        what = f"the gradient of {layer_name(i, len(given))}"
        try:
            expect.close(given[i], scale * expected[i], what, atol=scale * size)
        except expect.Failure as failure:
            failure.message += " The layers after it are right." if i < len(given) - 1 else ""
            raise
    return scale


def one_scale(scales: list[float], cases: list[Case]) -> None:
    """One of the four allowed errors explains the size of every gradient."""
    fits = [np.abs(s / case.scales - 1) < 1e-3 for s, case in zip(scales, cases, strict=True)]
    expect.that(
        np.all(fits, axis=0).any(),
        "The gradient has the right direction but the wrong size. It must be that of the mean "
        "squared error or half of it, over all entries or over the rows, and always the same one.",
        expected="1, 2, K or 2K times the gradient of half the mean over all entries",
        actual=", ".join(
            f"{scale:.4g} times with N = {len(case.Tst)} and K = {case.Tst.shape[1]}"
            for scale, case in zip(scales, cases, strict=True)
        ),
    )


def forward(student: Any, case: Case) -> None:
    same_layers(student.forward(case.Xst, case.Ws), case.layers)


def backward(student: Any, case: Case) -> float:
    return same_direction(student.backward(case.Xst, case.Tst, case.Ws), case.gradients, case)


def backward_of_own_forward(student: Any, case: Case) -> float:
    """Against finite differences of the student's `forward`, with steps that suit float32."""

    def error(Ws: Arrays) -> float:
        return float(np.mean((own_prediction(student, case.Xst, Ws) - case.Tst) ** 2) / 2)

    gradients = student.backward(case.Xst, case.Tst, case.Ws)
    shaped_like(gradients, case.Ws, "gradient")
    slopes = expect.numeric_gradient(error, case.Ws, step=1e-3)
    expect.that(all(each.any() for each in slopes), "forward ignores some of the weights.")
    scale = same_direction(gradients, slopes, case, tolerance=5e-3)
    return next((float(s) for s in case.scales if abs(scale / s - 1) < 0.01), scale)


def own_prediction(student: Any, Xst: np.ndarray, Ws: Arrays) -> np.ndarray:
    layers = expect.sequence(student.forward(Xst, Ws), None, "the result of forward")
    expect.that(layers, "forward returned no layers.")
    return expect.array(layers[-1], (len(Xst), Ws[-1].shape[1]), "the last result of forward")


def use(student: Any, case: Case, scaling: Scaling, which: slice) -> None:
    X = scaling.original("X", case.Xst).round(7)  # So that a report shows 0, not 3e-09.
    result = student.use(X, case.Ws, scaling.stand_parms)
    same_layers(result, [*case.layers[:-1], scaling.original("T", case.layers[-1])], which)


def use_of_own_forward(student: Any, case: Case, scaling: Scaling, which: slice) -> None:
    layers = shaped_like(student.forward(case.Xst, case.Ws), case.layers, "result")
    expect.that(np.ptp(layers[0]) > 0, "forward ignores its inputs.")
    use(student, case._replace(layers=layers), scaling, which)
