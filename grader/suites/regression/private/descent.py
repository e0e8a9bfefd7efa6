"""Replaying `train_sgd`: from the right answers, or else from the student's own functions."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from grader import expect

from .. import helpers, network, training
from ..cases import Arrays, Case
from ..fairness import Fairly
from ..helpers import Scaling
from . import oracle


class Replay(NamedTuple):
    """A run to ask for, and what to compare. Each judge returns when the trace was recorded."""

    rate: float
    epochs: int
    weights: bool = True
    trace: bool = True
    slack: float = 1.0  # A long or unstable run magnifies the rounding of float32.

    def judge(self, fairly: Fairly, case: Case) -> list[str]:
        earlier = [*training.EARLIER, "backward", "use"]  # A trace may well come from `use`.
        return fairly.judge(case, earlier, self._strictly, self._by_own_functions)

    def _strictly(self, student: Any, case: Case) -> list[str]:
        scales, ddof = own_scales(student, case), None
        with suppress(expect.Failure):
            ddof = helpers.statistics(student, case)
        run = training.train(student, case, case.Ws, self.rate, self.epochs)
        expect.that(
            ddof in (helpers.ddof_of(run.scaling.values, case), None),
            "train_sgd and calc_standardize_parameters use different kinds of standard deviation.",
        )
        runs = [descend(case, run.scaling, self.rate * scale, self.epochs) for scale in scales]
        Ws, errors = min(runs, key=lambda each: np.abs(each[0][-1] - run.Ws[-1]).max())
        return self._compare(run, Ws, [errors])

    def _by_own_functions(self, student: Any, case: Case) -> list[str]:
        own = helpers.read_statistics(student.calc_standardize_parameters(case.X, case.T), case)
        run = training.train(student, case, case.Ws, self.rate, self.epochs)
        for key, value in own.items():
            expect.close(run.scaling.values[key], value, f"stand_parms['{key}']")
        path = [case.Ws]
        for _ in range(self.epochs):
            gradients = training.own_gradients(student, case, run.scaling, path[-1])
            path.append([W - self.rate * g for W, g in zip(path[-1], gradients, strict=True)])
        errors = training.own_errors(student, case, run.scaling, path) if self.trace else []
        return self._compare(run, path[-1], errors)

    def _compare(self, run: training.Run, Ws: Arrays, errors: list[np.ndarray]) -> list[str]:
        if self.weights:
            when = "after one epoch" if self.epochs == 1 else "after several epochs"
            training.same_weights(run.Ws, Ws, when, 2e-5 * self.slack)
        return training.trace_fits_any(run.trace, errors, 1e-4 * self.slack) if self.trace else []


def descend(case: Case, scaling: Scaling, rate: float, epochs: int) -> tuple[Arrays, np.ndarray]:
    """The last weights, and the RMSE at the start and after each step."""
    Xst, Tst, Ws = scaling.standard("X", case.X), scaling.standard("T", case.T), case.Ws
    predictions = [(layers := oracle.forward(Xst, Ws))[-1]]
    for _ in range(epochs):
        gradients = oracle.gradients(Xst, Tst, Ws, layers)
        Ws = [W - rate * gradient for W, gradient in zip(Ws, gradients, strict=True)]
        predictions.append((layers := oracle.forward(Xst, Ws))[-1])
    misses = scaling.original("T", np.array(predictions)) - case.T
    return Ws, np.sqrt(np.mean(misses**2, axis=(1, 2)))


def unstable_rate(case: Case) -> float:
    """The gentlest of a few rates at which the second step raises the error."""
    values = helpers.true_statistics(case.X, case.T)
    for rate in (1.0, 1.5, 2.0, 2.5):
        errors = descend(case, Scaling(values, values), rate, 2)[1]
        if errors[2] > 1.05 * errors[1]:
            break
    return rate


def own_scales(student: Any, case: Case) -> list[float]:
    """The scale of the student's backward, or all that are allowed if it has none of them."""
    with suppress(expect.Failure):
        scale = network.backward(student, case)
        if own := [float(s) for s in case.scales if abs(scale / s - 1) < 1e-3]:
            return own[:1]
    return sorted(set(case.scales.tolist()))
