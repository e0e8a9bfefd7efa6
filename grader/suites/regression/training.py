"""Reading what `train_sgd` returns, and what the student's other functions say it should be."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from grader import expect

from . import helpers, network
from .cases import Arrays, Case, examples
from .helpers import Scaling

EARLIER = ["add_ones", "rmse", "calc_standardize_parameters", *helpers.SCALERS, "forward"]


class Run(NamedTuple):
    Ws: Arrays
    scaling: Scaling
    trace: Any


def example() -> Case:
    """Training leaves the weights that the worked example has answers for."""
    return examples()[1]._replace(stand_ins={})


def train(student: Any, case: Case, Ws: Arrays, rate: float, epochs: int) -> Run:
    result = student.train_sgd(case.X, case.T, Ws, rate, epochs)
    trained, stand_parms, trace = expect.sequence(result, 3, "what train_sgd returns")
    values = helpers.read_statistics(stand_parms, case)
    stds = np.concatenate([values["Xstds"], values["Tstds"]])
    expect.that((stds > 0).all(), "A standard deviation in stand_parms is not positive.")
    return Run(network.shaped_like(trained, Ws, "matrix"), Scaling(stand_parms, values), trace)


def same_weights(actual: Arrays, expected: Arrays, when: str, atol: float = 2e-5) -> None:
    for i, (W, target) in enumerate(zip(actual, expected, strict=True)):
        what = f"the matrix of {network.layer_name(i, len(actual))} {when}"
        expect.close(W, target, what, rtol=0, atol=atol * max(1, np.abs(target).max()))


def same_trace(trace: Any, errors: np.ndarray, rtol: float = 1e-4) -> list[str]:
    """When the trace was recorded. `errors` has the RMSE at the start and after each step."""
    given = expect.array(trace, (len(errors) - 1,), "error_trace", finite=False)
    allowed = {"before": errors[:-1], "after": errors[1:]}
    if not (found := expect.match(given, allowed, rtol=rtol)):
        nearest = min(allowed.values(), key=lambda each: abs(each[0] - given[0]))
        expect.close_curve(given, nearest, "error_trace", rtol=rtol)
    return found


def own_gradients(student: Any, case: Case, scaling: Scaling, Ws: Arrays) -> Arrays:
    Xst, Tst = scaling.standard("X", case.X), scaling.standard("T", case.T)
    gradients = network.shaped_like(student.backward(Xst, Tst, Ws), Ws, "gradient")
    moves = max(np.abs(each).max() for each in gradients) > 1e-3 or Ws is not case.Ws
    expect.that(moves, "backward returns zeros, so training cannot move the weights.")
    return gradients


def own_errors(student: Any, case: Case, scaling: Scaling, path: list[Arrays]) -> list[np.ndarray]:
    """The RMSE for each Ws in `path`, from the student's `forward` and from their `use`."""

    def by_forward(Ws: Arrays) -> np.ndarray:
        Yst = network.own_prediction(student, scaling.standard("X", case.X), Ws)
        return scaling.original("T", Yst)

    def by_use(Ws: Arrays) -> np.ndarray:
        layers = expect.sequence(student.use(case.X, Ws, scaling.stand_parms), None, "the layers")
        return expect.array(layers[-1] if layers else None, case.T.shape, "the last result of use")

    found = []
    for predict in (by_forward, by_use):
        with suppress(expect.Failure):
            predictions = np.array([predict(Ws) for Ws in path])
            if np.ptp(predictions, axis=1).any():
                found.append(np.sqrt(np.mean((predictions - case.T) ** 2, axis=(1, 2))))
    return found


def trace_fits_any(trace: Any, candidates: list[np.ndarray], rtol: float = 1e-4) -> list[str]:
    message = "The trace is checked against your forward, whose output must depend on its input."
    expect.that(candidates, message)
    for errors in candidates[1:]:
        with suppress(expect.Failure):
            return same_trace(trace, errors, rtol)
    return same_trace(trace, candidates[0], rtol)
