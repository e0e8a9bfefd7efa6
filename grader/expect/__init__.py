"""What suites check with. Each helper returns a clean value or raises Failure.

`what` names the value in the suite's own words, as in "the gradient for layer 1". It reaches the
student even from a hidden check, and the values themselves do not.
"""

from grader.expect.arrays import (
    array,
    close,
    close_curve,
    curve,
    instance,
    is_close,
    mapping,
    number,
    sequence,
    that,
)
from grader.expect.conventions import first_match, match, one_of
from grader.expect.figures import curves_by_rate, labelled_axes, numbers_in, panels, rate_plot
from grader.expect.gradients import gradient, numeric_gradient
from grader.expect.mistakes import diagnoses
from grader.expect.sharing import shared
from grader.expect.statistics import FALSE_ALARM, mean, normal, proportion
from grader.model.failure import Failure, Forbidden, Missing, Mistake, StudentError
from grader.model.figure import Figure, Panel, Series
from grader.sandbox.remote import Remote, brief
from grader.sandbox.tools import Sandbox, Script, keep

__all__ = [
    "FALSE_ALARM", "Failure", "Figure", "Forbidden", "Missing", "Mistake", "Panel", "Remote",
    "Sandbox", "Script", "Series", "StudentError", "array", "brief", "close", "close_curve",
    "curve", "curves_by_rate", "diagnoses", "first_match", "gradient", "instance", "is_close",
    "keep", "labelled_axes", "mapping", "match", "mean", "normal", "number", "numbers_in",
    "numeric_gradient", "one_of", "panels", "proportion", "rate_plot", "sequence", "shared", "that",
]  # fmt: skip
