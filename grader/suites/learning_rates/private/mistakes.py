"""Each diagnosis names a mistake only if that mistake reproduces the student's answer."""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake

from .. import basics, fits
from . import hints, oracle
from .figure_mistakes import *  # noqa: F403
from .softmax_mistakes import *  # noqa: F403


@expect.diagnoses("basics.example", "basics.multiply")
def multiply(student: Any) -> Mistake | None:
    return expect.first_match(
        student.multiply(basics.A, basics.B), [(hints.PRODUCTS, basics.A @ basics.B)]
    )


@expect.diagnoses("basics.example", "basics.matmul")
def matmul(student: Any) -> Mistake | None:
    A, B = basics.A, basics.B
    return expect.first_match(
        student.matmul(A, B), [(hints.PRODUCTS, A * B), (hints.OPERAND_ORDER, B @ A)]
    )


@expect.diagnoses("linear.example", "linear.steps", "linear.any_run")
def line_steps(student: Any, rng: Generator) -> Mistake | None:
    x, y, w, b = oracle.points(rng, 5)
    rate, errors = 0.2, w * x + b - y
    scaled = {1.0: None, 5: hints.NOT_DIVIDED, 2: hints.EXTRA_TWO, 0.5: hints.EXTRA_TWO}
    scaled[-1] = hints.ASCENT
    candidates = [(m, oracle.line(x, y, w, b, scale * rate, 1)[:2]) for scale, m in scaled.items()]
    candidates += [
        (hints.FULL_BATCH, (w - rate * np.mean(errors * x), b - rate * np.mean(errors))),
        (hints.IGNORED_START, oracle.line(x, y, 0, 0, rate, 1)[:2]),
    ]
    for order in permutations(range(2)):
        point = [w, b]
        for x_i, y_i in zip(x, y, strict=True):
            for i in order:
                point[i] -= rate * (point[0] * x_i + point[1] - y_i) * (x_i, 1)[i] / len(x)
        candidates.append((hints.IN_TURN, (point[0], point[1])))
    orders = np.array(list(permutations(range(len(x)))))
    candidates += [(hints.OTHER_ORDER, oracle.line(x[i], y[i], w, b, rate, 1)[:2]) for i in orders]
    return expect.first_match(fits.line(student, x, y, w, b, rate, 1)[:2], candidates)


@expect.diagnoses("linear.example", "linear.costs", "linear.any_run")
def line_costs(student: Any, rng: Generator) -> Mistake | None:
    x, y, w, b = oracle.points(rng, 5)
    costs = oracle.line(x, y, w, b, 0.2, 3)[2]
    candidates = [(hints.COST_SCALE, costs * scale) for scale in (2, 5, 10, 25, 0.2, 0.5)]
    candidates += [(hints.COST_TOO_EARLY, np.append(oracle.line_cost(x, y, w, b), costs[:-1]))]
    return expect.first_match(fits.line(student, x, y, w, b, 0.2, 3).costs, candidates)


@expect.diagnoses("linear.*")
def line_length(student: Any, rng: Generator) -> Mistake | None:
    data = oracle.points(rng, 5)
    lengths = [
        len(expect.sequence(fits.line(student, *data, rate, 25).costs, None, "it"))
        for rate in (0.01, 1e-20)
    ]
    if lengths[1] == lengths[0] + 25 > 25:
        return hints.KEPT_COSTS
    return hints.STOPS_EARLY if lengths[1] < lengths[0] == 25 else None
