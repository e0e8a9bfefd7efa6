"""Each diagnosis names a mistake only if that mistake reproduces the student's answer."""

from typing import Any

import numpy as np
from numpy.random import Generator

from grader import expect
from grader.expect import Mistake, Sandbox

from .. import helpers, network
from . import hints, oracle, slips
from .training_mistakes import steps, trace, units

__all__ = ["steps", "trace", "units"]


@expect.diagnoses("helpers.examples", "helpers.add_ones")
def ones(student: Any, rng: Generator) -> Mistake | None:
    X = rng.normal(size=(4, 3))
    return expect.first_match(student.add_ones(X), [(hints.ONES_LAST, np.insert(X, 3, 1, axis=1))])


@expect.diagnoses("helpers.examples", "helpers.rmse")
def root(student: Any, rng: Generator) -> Mistake | None:
    Y, T = rng.normal(size=(2, 5, 3)) * [1, 3, 9]
    squares = (Y - T) ** 2
    others = [np.sqrt(squares.sum() / count) for count in (1, 5)]
    others += [np.sqrt(squares.sum()) / count for count in (5, 15)]
    others += [np.sqrt(squares.mean(axis)).mean() for axis in (0, 1, ())]
    others += [np.sqrt(squares.mean(0))]
    candidates = [(hints.NO_ROOT, squares.mean()), *((hints.NOT_ALL_ENTRIES, x) for x in others)]
    return expect.first_match(student.rmse(Y, T), candidates)


@expect.diagnoses("helpers.examples", "helpers.statistics")
def statistics(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "outputs")
    found = expect.mapping(student.calc_standardize_parameters(case.X, case.T), helpers.KEYS, "it")
    for name, data in (("X", case.X), ("T", case.T)):
        shapes = (), data.shape[1:], (1, data.shape[1])
        candidates = [(hints.POOLED, np.full(s, data.std(ddof=d))) for d in (0, 1) for s in shapes]
        for variances in (data.var(0), data.var(0, ddof=1)):
            candidates += [(hints.VARIANCE, variances), (hints.VARIANCE, variances[None])]
        if mistake := expect.first_match(found[f"{name}stds"], candidates):
            return mistake
    mixed = [[case.X.std(0, ddof=ddof), case.T.std(0, ddof=1 - ddof)] for ddof in (0, 1)]
    return expect.first_match(
        [found["Xstds"], found["Tstds"]], [(hints.TWO_DEVIATIONS, each) for each in mixed]
    )


@expect.diagnoses("helpers.examples", "helpers.scaling")
def scalers(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "square")
    scaling, A = helpers.own_scaling(student, case), case.Xst
    for name, other in ("XT", "TX"):
        there = [(hints.OWN_STATISTICS, (A - A.mean(0)) / A.std(0, ddof=d)) for d in (0, 1)]
        means, stds = scaling.values[f"{name}means"], scaling.values[f"{name}stds"]
        back = [(hints.UNDO_ORDER, (A + means) * stds)]
        for first, second in (other, other), (name, other), (other, name):
            means, stds = scaling.values[f"{first}means"], scaling.values[f"{second}stds"]
            there.append((hints.OTHER_STATISTICS, (A - means) / stds))
            back.append((hints.OTHER_STATISTICS, A * stds + means))
        for function, candidates in (
            (f"standardize_{name}", there),
            (f"unstandardize_{name}", back),
        ):
            if mistake := expect.first_match(
                getattr(student, function)(A, scaling.stand_parms), candidates
            ):
                return mistake
    return None


@expect.diagnoses("weights.*")
def weights(student: Any) -> Mistake | None:
    Ws, again = (student.make_weights(9, [8, 7], 6) for _ in range(2))
    Ws = [expect.array(W, (None, None), "it") for W in expect.sequence(Ws, 3, "it")]
    if [W.shape for W in Ws] == [(9, 8), (8, 7), (7, 6)]:
        return hints.NO_BIAS_ROW
    if all((W >= 0).all() and W.size and np.ptp(W) > 0 for W in Ws):
        return hints.POSITIVE
    if expect.match(again, {0: Ws}):
        return hints.SAME_WEIGHTS
    if all(W.shape[1] > 1 and W.any() and (W[:, :1] == W).all() for W in Ws):
        return hints.SAME_UNITS
    if len(expect.sequence(student.make_weights(2, [2] * 5, 2), None, "it")) == 3:
        return hints.FIXED_DEPTH
    W = expect.sequence(student.make_weights(60, [60], 1), 2, "it")[0]
    return hints.TOO_WIDE if expect.array(W, (61, 60), "it").std() > 1.12 else None


@expect.diagnoses("forward.*")
def forward(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "outputs")
    Xst, Ws, (*hidden, Yst) = case.Xst, case.Ws, case.layers
    activations = (lambda a: a, lambda a: 1 / (1 + np.exp(-a)), lambda a: a.clip(0))
    candidates = [
        (hints.SQUASHED_OUTPUT, [*hidden, np.tanh(Yst)]),
        *((hints.OTHER_ACTIVATION, slips.forward(case, each)) for each in activations),
        (hints.OTHER_ACTIVATION, [*map(np.arctanh, hidden), Yst]),
        *((hints.ONE_TANH, slips.forward(case, np.tanh, only=i)) for i in range(len(hidden))),
        (hints.BIAS_LAST, oracle.forward(Xst, [np.roll(W, 1, axis=0) for W in Ws])),
        (hints.NO_BIAS, oracle.forward(Xst, [np.insert(W[1:], 0, 0, axis=0) for W in Ws])),
        (hints.WITH_INPUTS, [Xst, *case.layers]),
        (hints.ONLY_OUTPUT, Yst),
    ]
    return expect.first_match(student.forward(Xst, Ws), candidates)


@expect.diagnoses("backward.*")
def backward(student: Any, sandbox: Sandbox, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "square")
    Xst, Tst = rng.normal(size=(2, 5, 3))
    case = oracle.solved(case.X, case.T, Xst, Tst, case.Ws)
    right, depth = case.gradients, len(case.Ws)
    slopes = (
        *(lambda Z: 1 - Z, lambda Z: Z * (1 - Z), lambda Z: (1 - Z) ** 2, lambda Z: 1 + Z**2),
        *(lambda Z: (1 - Z**2) ** 2, lambda Z: 1 - 2 * Z),
    )
    candidates = [
        *((hints.NO_SLOPE, slips.backward(case, slopes=count)) for count in range(depth - 1)),
        (hints.TANH_TWICE, slips.backward(case, lambda Z: 1 - np.tanh(Z) ** 2)),
        *((hints.WRONG_SLOPE, slips.backward(case, slope)) for slope in slopes),
        (hints.OUTPUT_SLOPE, slips.backward(case, at_output=1 - case.layers[-1] ** 2)),
        (hints.WRONG_ROW, slips.backward(case, back=lambda W: W[:-1].T)),
        (hints.UNTRANSPOSED, slips.backward(case, back=lambda W: W[1:])),
        (hints.FLIPPED, [-g for g in right]),
        (hints.SUMMED, [5 * g for g in right]),
        (hints.AVERAGED_AGAIN, slips.backward(case, back=lambda W: W[1:].T / 5)),
        (hints.AVERAGED_AGAIN, slips.backward(case, back=lambda W: W[1:].T / 15)),
        (hints.REVERSED, right[::-1]),
        (hints.NO_BIAS_GRADIENT, [np.insert(g[1:], 0, 0, axis=0) for g in right]),
        *(
            (hints.BIAS_SCALE, [np.vstack([factor * g[0], g[1:]]) for g in right])
            for factor in (5, 15, 1 / 5, 1 / 15)
        ),
    ]
    answer, (_, _, Ws) = sandbox.watch(student.backward, case.Xst, case.Tst, case.Ws)
    if not expect.match(Ws, {0: case.Ws}):
        return hints.CHANGED_WS
    return expect.first_match(
        answer, ((m, [s * g for g in gs]) for m, gs in candidates for s in case.scales)
    )


@expect.diagnoses("backward.*")
def clipping(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "square")
    given = network.shaped_like(student.backward(case.Xst, case.Tst, case.Ws), case.Ws, "gradient")
    limit = max(np.abs(g).max() for g in given)
    rights = [[scale * g for g in case.gradients] for scale in case.scales]
    clipped = [(hints.CLIPPED, [g.clip(-limit, limit) for g in right]) for right in rights]
    return (
        expect.first_match(given, [*((None, right) for right in rights), *clipped])
        if limit > 0.1
        else None
    )


@expect.diagnoses("use.*")
def use(student: Any, rng: Generator) -> Mistake | None:
    case = oracle.case(rng, "square")
    scaling = helpers.own_scaling(student, case)
    X, (*hidden, Yst) = scaling.original("X", case.Xst), case.layers
    unscaled = {**scaling.values, "Xmeans": np.zeros(3), "Xstds": np.ones(3)}
    afresh = [{**scaling.values, "Xmeans": X.mean(0), "Xstds": X.std(0, ddof=d)} for d in (0, 1)]
    candidates = [
        (hints.STANDARD_Y, case.layers),
        (hints.RAW_X, oracle.use(X, case.Ws, unscaled)),
        *((hints.OWN_STATISTICS, oracle.use(X, case.Ws, values)) for values in afresh),
        (hints.HIDDEN_UNSTANDARDIZED, [scaling.original("T", Z) for Z in case.layers]),
        (hints.OTHER_STATISTICS, [*hidden, scaling.original("X", Yst)]),
        (hints.ONLY_OUTPUT, scaling.original("T", Yst)),
    ]
    return expect.first_match(student.use(X, case.Ws, scaling.stand_parms), candidates)
