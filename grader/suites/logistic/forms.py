"""Work comes as functions or as scripts, and each check has a verdict for either form."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from grader import expect

from . import task

NAMES = ("sigmoid", "cross_entropy", *task.OPTIMIZERS)
MAX_PANELS, MAX_CURVES = 20, 30  # Kept of one script, and of one set of axes.
SCRIPT_CPU = 50  # Seconds for one script. The rubric limits them all together.


@dataclass
class Plots:
    """The curves that scripts drew on one data set, a list for each set of axes."""

    ran: bool = False
    panels: list[list[expect.Series]] = field(default_factory=list)
    drawn_by: dict[str, int] = field(default_factory=dict)  # The most on one set of axes.
    failure: expect.Failure | None = None

    @property
    def curves(self) -> list[expect.Series]:
        return [curve for panel in self.panels for curve in panel]

    def run(self, sandbox: expect.Sandbox, path: str, X: np.ndarray, t: np.ndarray) -> None:
        rows = [[f"{value:.10g}" for value in row] for row in np.column_stack([X, t])]
        commas, spaces = ("".join(gap.join(row) + "\n" for row in rows).encode() for gap in ", ")
        files = {"data.csv": commas, "data.txt": spaces, "data/logistic.csv": commas}
        script = sandbox.script(path, files, SCRIPT_CPU)
        panels = [panel for figure in script.figures for panel in figure.panels]
        found = [curves for panel in panels if (curves := list(filter(_is_curve, panel.series)))]
        self.ran, self.failure = True, self.failure or script.failure
        self.panels += [each[-MAX_CURVES:] for each in sorted(found, key=len)[-MAX_PANELS:]]
        self.drawn_by[path] = max(map(len, found), default=0)

    @contextmanager
    def otherwise(self, verdict: Callable[[Self], None]) -> Iterator[None]:
        """Judge the functions in the block; if they fail and scripts ran, let `verdict` decide."""
        try:
            yield
        except expect.Failure as failure:
            if not (self.curves or (self.ran and isinstance(failure, expect.Missing))):
                raise
            self.judge(verdict)

    def judge(self, verdict: Callable[[Self], None]) -> None:
        try:
            verdict(self)
        except expect.Failure as failure:
            failure.described = True  # No call led to it.
            if self.failure is not None:
                evidence, cause = failure.evidence, self.failure.evidence
                evidence.error = f"{self.failure.message} {cause.error}".strip()
                evidence.place, evidence.source_line = cause.place, cause.source_line
            raise

    def require_work(self, student: Any) -> None:
        """Scripts that draw no curve leave nothing to grade, unless there are functions too."""
        if self.ran and not self.curves and not _defined(student, NAMES[1:]):
            message = "No script plotted a curve of errors, and the functions are not defined."
            raise self.failure or expect.Failure(message)


def rates_named(curve: expect.Series) -> list[float]:
    numbers = expect.numbers_in(curve.label)
    return [rate for rate in task.RATES if any(abs(n - rate) < 1e-7 for n in numbers)]


def names_every_rate(curves: list[expect.Series]) -> bool:
    named = [rates for curve in curves if (rates := rates_named(curve))]
    return len(named) >= len(task.RATES) and set().union(*named) == set(task.RATES)


def matching(
    panel: list[expect.Series], fits: Callable[[np.ndarray, float], bool]
) -> dict[float, list[expect.Series]]:
    """The curves that fit each rate.

    With a mis-scaled gradient, a curve or two can fit some other rate than the legend gives them.
    They do not count. Where more fit, it is the legend that is wrong.
    """
    found = {r: curves for r in task.RATES if (curves := [c for c in panel if fits(c.y, r)])}
    if len(found) > 2:
        return found
    return {
        rate: curves
        for rate, curves in found.items()
        if any(rate in (rates_named(curve) or [rate]) for curve in curves)
    }


def is_function_form(student: Any) -> bool:
    """Whether the work follows the template, so that its top-level code must not be run.

    Names alone do not tell: a script may use some of them, and the untouched template has all.
    """
    names = _defined(student, [*NAMES, "compare_rates"])
    X, t, w = np.ones((2, 3)), np.array([0.0, 1.0]), np.array(task.START)
    calls: list[int] = []

    def optimizer(*args: Any, **kwargs: Any) -> None:
        calls.append(len(args) + len(kwargs))
        raise InterruptedError("the grader needs no more of this call")

    def descend(name: str) -> expect.Failure | None:
        return _failure(lambda: task.weights(getattr(student, name)(X, t, w, 0.1, 1), 3))

    if "compare_rates" not in names:
        return len(names) == len(NAMES) and not any(map(descend, task.OPTIMIZERS))
    if isinstance(_failure(lambda: student.compare_rates(optimizer, X, t)), expect.Missing):
        return not all(isinstance(descend(name), expect.Missing) for name in task.OPTIMIZERS)
    return max(calls, default=0) >= 5 or len(names) >= len(NAMES)


def _defined(student: Any, names: Any) -> list[str]:
    """Those that are defined, or would be but for a fault such as a syntax error."""
    found = []
    for name in names:
        try:
            getattr(student, name)
        except expect.Failure as failure:
            if not failure.evidence.error or failure.evidence.error.startswith("Did you mean"):
                continue
        found.append(name)
    return found


def _failure(call: Callable[[], object]) -> expect.Failure | None:
    try:
        call()
    except expect.Failure as failure:
        return failure
    return None


def _is_curve(series: expect.Series) -> bool:
    """Values against evenly spaced steps: not a scatter of the data, a segment or a level line."""
    gaps = np.diff(series.x)
    if not len(gaps) or gaps[0] <= 0 or not np.allclose(gaps, gaps[0]):
        return False
    return (len(gaps) > 1 or task.has_settled(series.y)) and not (series.y == series.y[0]).all()
