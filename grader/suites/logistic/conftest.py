"""What several checks share. Each runs once per submission."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from grader import expect

from . import forms, stand_in, task


@expect.shared()
def scripts(student: Any, sandbox: expect.Sandbox, template: Path) -> forms.Plots:
    """What the scripts plot. Nothing is run if the work is in function form."""
    plots = forms.Plots()
    if sandbox.scripts and not forms.is_function_form(student):
        for path in sandbox.scripts:
            plots.run(sandbox, path, *task.moved_data(template))
    return plots


@expect.shared()
def batch_curves(student: Any, template: Path) -> dict[float, np.ndarray]:
    """gradient_descent's errors on the handout's data at each rate, or none if it fails."""
    X, t = task.handout_data(template)
    with suppress(expect.Failure):
        return {rate: task.batch_errors(student, X, t, rate) for rate in task.RATES}
    return {}


@expect.shared()
def comparison(
    student: Any,
    sandbox: expect.Sandbox,
    rng: np.random.Generator,
    template: Path,
    batch_curves: dict[float, np.ndarray],
) -> stand_in.Comparison | expect.Failure:
    """compare_rates with the student's own batch curves replayed, which gives their real plot."""
    curves = batch_curves or stand_in.made_up_curves(rng)
    try:
        return stand_in.compare(student, sandbox, *task.handout_data(template), curves)
    except expect.Failure as failure:
        return failure
