"""The two comparisons of rates, judged against the student's own training functions."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from grader import expect

Curves = dict[float, np.ndarray]


class Drawing(NamedTuple):
    curves: Curves
    figures: list[expect.Figure]
    failure: expect.Failure | None = None  # Why the curves are wrong.


class Comparison(NamedTuple):
    """A call of compare_<kind>_rates, which should run <kind>_regression once per rate."""

    kind: str
    rates: tuple[float, ...]
    data: tuple[Any, ...]
    epochs: int
    after_epochs: tuple[int, ...] = ()
    atol: float = 1e-6
    noisy: tuple[float, ...] = ()  # Rates whose costs vary too much to compare.

    def arguments(self, rate: float) -> tuple[Any, ...]:
        """Those of the training function."""
        return (*self.data, rate, self.epochs, *self.after_epochs)

    def judge(
        self, student: Any, sandbox: expect.Sandbox, truth: Callable[..., np.ndarray] | None = None
    ) -> Drawing:
        """The curves are the true ones, or their own training's, or those of a stand-in for it."""
        drawing = None
        try:
            drawing = self.draw(student, sandbox)
            if truth is not None:
                with suppress(expect.Failure):
                    self._same(drawing.curves, lambda rate: truth(*self.arguments(rate)))
                    return drawing
            self._same(drawing.curves, lambda rate: self._own_costs(student, rate))
            return drawing
        except expect.Failure as failure:
            if failure.outcome != "failed" or isinstance(failure, expect.Forbidden):
                raise
            first = failure
        with suppress(expect.Failure):
            sandbox.replace(student, f"{self.kind}_regression", self._stand_in)
            again = self.draw(student, sandbox)
            self._same(again.curves, self._made_up_costs)
            return again
        if drawing is None:
            raise first
        return drawing._replace(failure=first)

    def draw(self, student: Any, sandbox: expect.Sandbox) -> Drawing:
        function = getattr(student, f"compare_{self.kind}_rates")
        result, figures = sandbox.draw(function, *self.data, self.epochs)
        curves = {
            rate: expect.array(costs, (self.epochs,), f"the curve for rate {rate:g}", finite=False)
            for rate, costs in expect.mapping(result, self.rates, "the result").items()
        }
        expect.that(len(result) == len(self.rates), "The result has more than the three rates.")
        return Drawing(curves, figures)

    def _same(self, curves: Curves, expected: Callable[[float], np.ndarray]) -> None:
        require_three(curves)
        for rate in (rate for rate in self.rates if rate not in self.noisy):
            what = f"the curve for rate {rate:g}"
            try:
                expect.close_curve(curves[rate], costs := expected(rate), what, atol=self.atol)
            except expect.Failure as failure:
                if failure.evidence.curves and np.isfinite(costs).all():
                    failure.message += " It should be what a fresh run at that rate gives."
                raise

    def _own_costs(self, student: Any, rate: float) -> np.ndarray:
        name = f"{self.kind}_regression"
        result = getattr(student, name)(*self.arguments(rate))
        costs = expect.sequence(result, 3, f"what {name} returns")[2]
        return expect.array(costs, (self.epochs,), f"the list of costs from {name}")

    def _made_up_costs(self, rate: float) -> np.ndarray:
        return np.asarray(np.log(20 / rate) + 1 / np.arange(1.0, self.epochs + 1))

    def _stand_in(self, *args: Any, **kwargs: Any) -> list[Any]:
        """A training function that has costs only for the right arguments."""
        given = [*args, *kwargs.values()]
        for rate in self.rates:
            wanted = self.arguments(rate)
            if len(given) >= len(wanted) and all(map(expect.is_close, given, wanted)):
                X, Y = self.data[:2]
                W, b = np.full(X.shape[1:] + Y.shape[1:], 0.1), np.full(Y.shape[1:], 0.1)
                return [W[()], b[()], self._made_up_costs(rate).tolist()]
        raise ValueError("not the arguments of any run")


def linear(x: np.ndarray, y: np.ndarray, w: float, b: float, epochs: int) -> Comparison:
    return Comparison("linear", (0.0001, 0.01, 0.8), (x, y, w, b), epochs)


def softmax(X: np.ndarray, Y: np.ndarray, epochs: int) -> Comparison:
    """With 100 rows there is one batch, so the costs do not depend on the shuffle."""
    return Comparison("softmax", (0.0001, 0.01, 1.0), (X, Y), epochs, (100,), atol=1e-4)


def require_three(curves: Mapping[float, np.ndarray]) -> None:
    alike = any(np.array_equal(a, b, equal_nan=True) for a, b in combinations(curves.values(), 2))
    moving = any(np.ptp(costs[np.isfinite(costs)].tolist() or [0]) for costs in curves.values())
    expect.that(moving and not alike, "The rates must give three different learning curves.")


def judge_curves(drawing: Drawing) -> None:
    if drawing.failure is not None:
        raise drawing.failure


def judge_plot(drawing: Drawing) -> expect.Panel:
    require_three(drawing.curves)
    return expect.rate_plot(drawing.figures, drawing.curves)


def judge_axes(drawing: Drawing) -> None:
    """Of the right plot, or failing that of the fullest one."""
    require_three(drawing.curves)
    try:
        panel = judge_plot(drawing)
    except expect.Failure:
        panel = max(reversed(expect.panels(drawing.figures)), key=lambda each: len(each.series))
    expect.labelled_axes(panel)
