"""Diagnoses for `train_sgd`."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake, Sandbox

from .. import training
from . import hints, oracle, slips
from .descent import descend, own_scales


@expect.diagnoses("train.trace", "train.errors", "train.rates")
def units(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "outputs")
    run = training.train(student, case, case.Ws, 1e-20, 1)
    scaling, stds = run.scaling, run.scaling.values["Tstds"]
    Yst, Tst = (
        oracle.forward(scaling.standard("X", case.X), case.Ws)[-1],
        scaling.standard("T", case.T),
    )
    error = np.sqrt(np.mean((Yst - Tst) ** 2))
    candidates = [(hints.ONE_DEVIATION, [error * std]) for std in (stds.mean(), stds[0])]
    if expect.is_close(
        sandbox.watch(student.standardize_T, case.T, scaling.stand_parms)[1][0], Tst
    ):
        candidates += [
            (hints.IN_PLACE, [np.sqrt(np.mean((scaling.original("T", Yst) - Tst) ** 2))])
        ]
    return expect.first_match(run.trace, candidates)


@expect.diagnoses("train.*")
def steps(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "deep")
    rate, Ws = 0.3 * own_scales(student, case)[0], case.Ws
    run = training.train(student, case, Ws, 0.3, 1)
    Xst, Tst = run.scaling.standard("X", case.X), run.scaling.standard("T", case.T)
    right = slips.step(Xst, Tst, Ws, rate)
    raw = (case.X, case.T), (case.X, Tst), (Xst, case.T)
    candidates = [
        (None, right),
        (hints.ASCENT, slips.step(Xst, Tst, Ws, -rate)),
        (hints.RESCALED_STEP, slips.step(Xst, Tst, Ws, rate / len(Xst))),
        *((hints.RAW_DATA, slips.step(X, T, Ws, rate)) for X, T in raw),
        *((hints.FROZEN, Ws[:i] + right[i:]) for i in range(1, len(Ws) + 1)),
        *((hints.FROZEN, right[:i] + Ws[i:]) for i in range(1, len(Ws))),
        (hints.FROZEN, [right[0], *Ws[1:-1], right[-1]]),
        (hints.ONE_AT_A_TIME, slips.step_per_row(Xst, Tst, Ws, rate)),
        *((hints.LAYER_BY_LAYER, slips.step_per_layer(Xst, Tst, Ws, rate, way)) for way in (1, -1)),
    ]
    return expect.first_match(run.Ws, candidates)


@expect.diagnoses("train.trace", "train.errors", "train.rates")
def trace(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "deep")
    run = training.train(student, case, case.Ws, 1e-20, 1)  # No step, so backward plays no part.
    _, errors = descend(case, run.scaling, 0, 1)
    standard = errors[:1] / run.scaling.values["Tstds"]
    candidates = [(hints.STANDARD_TRACE, standard), (hints.SQUARED_TRACE, errors[:1] ** 2)]
    if mistake := expect.first_match(run.trace, [(None, errors[:1]), *candidates]):
        return mistake
    training.same_trace(run.trace, errors)
    for rate in (1e-20, 5.0):
        run = training.train(student, case, case.Ws, rate, 25)
        if len(expect.array(run.trace, (None,), "it", finite=False)) < 25:
            return hints.STOPS_EARLY
    return None
