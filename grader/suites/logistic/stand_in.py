"""An optimizer that costs nothing to run and remembers how `compare_rates` called it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from grader import expect

from . import task

MAX_RUNS = 50


class Run(NamedTuple):
    X: Any
    t: Any
    w0: Any
    eta: float
    count: Any
    errors: np.ndarray


class Comparison(NamedTuple):
    """What one call of `compare_rates` did."""

    runs: list[Run]
    result: Any
    figures: list[expect.Figure]

    def check_runs(self, X: np.ndarray, t: np.ndarray) -> None:
        expect.that(self.runs, "compare_rates never called the optimizer that it was given.")
        rates = sorted({float(f"{run.eta:.6g}") for run in self.runs}, reverse=True)
        message = "compare_rates must run the optimizer at each of the five rates, and no other."
        expect.that(tuple(rates) == task.RATES, message, actual=expect.brief(rates))
        for run in self.runs:
            expect.close(run.count, task.ITERATIONS, "the number of iterations asked for")
            rows = [expect.array(run.X, X.shape, "the optimizer's X")]
            rows += [expect.array(run.t, t.shape, "the optimizer's t")]
            given, wanted = (np.column_stack(each) for each in (rows, [X, t]))
            given, wanted = (
                each[np.argsort(each[:, 0], kind="stable")] for each in (given, wanted)
            )
            expect.close(given, wanted, "the data given to the optimizer")

    def check_starts(self) -> None:
        expect.that(self.runs, "compare_rates never called the optimizer that it was given.")
        for run in self.runs:
            expect.close(run.w0, task.START, "the w0 given to the optimizer")

    def check_result(self) -> None:
        expect.that(self.runs, "compare_rates never called the optimizer that it was given.")
        made = {run.eta: run.errors for run in self.runs}
        for rate, errors in expect.mapping(
            self.result, made, "what compare_rates returned"
        ).items():
            expect.close_curve(errors, made[rate], "the curve returned for a rate")
        expect.sequence(list(self.result), len(task.RATES), "what compare_rates returned")

    def plot(self) -> expect.Panel:
        """The plot of the returned curves, or of the optimizer's if none came back."""
        try:
            returned = expect.mapping(self.result, task.RATES, "what compare_rates returned")
            curves = {r: expect.array(e, (None,), "a returned curve") for r, e in returned.items()}
            expect.that(all(len(each) > 1 for each in curves.values()), "A curve is empty.")
            return expect.rate_plot(self.figures, curves)
        except expect.Failure:
            made = {run.eta: run.errors for run in self.runs}
            if len(made) < len(task.RATES):
                raise
        return expect.rate_plot(self.figures, made)


def compare(
    student: Any,
    sandbox: expect.Sandbox | None,
    X: np.ndarray,
    t: np.ndarray,
    curves: Mapping[float, np.ndarray],
) -> Comparison:
    """Call `compare_rates` with an optimizer that answers from `curves`, and draw if `sandbox`."""
    runs: list[Run] = []
    as_list = False

    def optimizer(*args: Any, **kwargs: Any) -> tuple[np.ndarray, Any]:
        expect.that(
            len(runs) < MAX_RUNS, "compare_rates must run the optimizer once for each rate."
        )
        X, t, w0, eta, count = _arguments(args, kwargs)
        eta = float(f"{expect.number(eta, 'the rate given to the optimizer'):.6g}")
        errors = curves.get(eta, 1 + abs(eta) / np.arange(1, task.ITERATIONS + 1))
        runs.append(Run(X, t, w0, eta, count, errors))
        return final_weights(eta), errors.tolist() if as_list else errors

    def attempt() -> Comparison:
        if sandbox is None:
            return Comparison(runs, student.compare_rates(optimizer, X, t), [])
        return Comparison(runs, *sandbox.draw(student.compare_rates, optimizer, X, t))

    try:
        return attempt()
    except expect.StudentError:
        if not runs:
            raise
    runs.clear()
    as_list = True  # Their own optimizers may return lists, and their code may count on that.
    return attempt()


def final_weights(eta: float) -> np.ndarray:
    return np.array([1.0, -1.0, eta])


def outcome(shared: Comparison | expect.Failure) -> Comparison:
    """Fixtures hand on a failure as a value, since scripts may yet earn the check."""
    if isinstance(shared, expect.Failure):
        raise shared
    return shared


def made_up_curves(rng: np.random.Generator) -> dict[float, np.ndarray]:
    steps = np.arange(task.ITERATIONS)
    return {
        rate: 0.2 + 0.5 * np.exp(-rate * steps / 40) + rng.uniform(0, rate / 10, len(steps))
        for rate in task.RATES
    }


def _arguments(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    """Students name parameters as they like, so keywords are told apart by their values."""
    named = [value for value in kwargs.values() if not isinstance(value, bool | str | None)]
    arrays = [value for value in named if not np.isscalar(value)]
    rates = [value for value in named if isinstance(value, float | np.floating)]
    counts = [value for value in named if isinstance(value, int | np.integer)]
    found = [*args, *arrays, *rates[: len(args) < 4], *counts]
    expect.that(len(found) >= 5, "The optimizer takes X, t, w0, eta and the number of iterations.")
    return found[:5]
