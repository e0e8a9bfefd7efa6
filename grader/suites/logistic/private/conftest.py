"""What several hidden checks share."""

from typing import Any

import numpy as np

from grader import expect

from .. import stand_in
from ..forms import Plots
from . import oracle
from .script_checks import Rerun
from .unseen import Unseen


@expect.shared(hidden=True)
def rerun(scripts: Plots, sandbox: expect.Sandbox, rng: np.random.Generator) -> Rerun:
    """What the scripts that drew curves draw on unseen data, the likeliest first."""
    plots = Rerun(data=Unseen(rng))
    for path, count in sorted(scripts.drawn_by.items(), key=lambda pair: -pair[1]):
        if count and not plots.is_perfect():
            plots.run(sandbox, path, plots.data.X, plots.data.t)
    return plots


@expect.shared(hidden=True)
def unseen_comparison(
    student: Any, sandbox: expect.Sandbox, rng: np.random.Generator
) -> stand_in.Comparison | expect.Failure:
    X, t, _ = oracle.problem(rng, 30)
    try:
        return stand_in.compare(student, sandbox, X, t, stand_in.made_up_curves(rng))
    except expect.Failure as failure:
        return failure
