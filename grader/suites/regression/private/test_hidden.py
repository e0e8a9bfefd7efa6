"""Exact answers at many depths, row counts and output counts."""

from itertools import pairwise

import numpy as np

from grader import expect

from .. import helpers, network
from .descent import Replay, unstable_rate

# The cases of `train` and `use`. The helpers are judged on all of them.
END_TO_END = ("shallow", "deep", "outputs", "one_row", "many_rows")
AWKWARD = ("square", "one_row", "narrow", "many_rows", "many_layers")


def test_helpers_add_ones(student, cases):
    """add_ones puts a column of ones in front of any matrix."""
    for case in cases.values():
        helpers.add_ones(student, case)


def test_helpers_rmse(student, cases):
    """rmse is taken over all entries."""
    for name in END_TO_END:
        helpers.rmse(student, cases[name])


def test_helpers_statistics(student, cases):
    """calc_standardize_parameters gives each column's mean and standard deviation."""
    kinds = {helpers.statistics(student, cases[name]) for name in END_TO_END}
    expect.that(len(kinds) == 1, "The deviations are sometimes a population's, else a sample's.")


def test_helpers_scaling(student, cases):
    """The four scaling functions use the statistics that they are given."""
    for case in map(cases.get, END_TO_END):
        scaling = helpers.own_scaling(student, case)
        for name in helpers.SCALERS:
            helpers.scaler(student, case, name, scaling)


def make_weights(student, sizes):
    like = [np.empty((1 + inputs, units)) for inputs, units in pairwise(sizes)]
    Ws = student.make_weights(sizes[0], sizes[1:-1], sizes[-1])
    return network.shaped_like(Ws, like, "matrix")


def test_weights_shapes(student, rng):
    """make_weights gives one matrix per layer, for any number of layers of any sizes."""
    deep = rng.permutation(np.arange(2, 9)).tolist()
    for sizes in ([1, 1, 1], [4, 2, 3], [3, 3, 3, 3, 3], [2, 4, 3, 4, 2, 2, 3], deep):
        Ws = make_weights(student, sizes)
    expect.that(np.ptp(Ws[0]) > 0, "The weights are all the same.")


def test_weights_distribution(student):
    """Every matrix is random and centred on zero, with a standard deviation of at most 1."""
    again, Ws = (make_weights(student, [60, 60, 60, 60]) for _ in range(2))
    for i, W in enumerate(Ws):
        what = f"The weights of {network.layer_name(i, len(Ws))}"
        expect.that(W.std() <= 1.12, f"{what} are spread too widely.", actual=f"{W.std():.3g}")
        centred = abs(W.sum()) <= 6 * np.linalg.norm(W)
        expect.that(centred, f"{what} are not centred on zero.", actual=f"{W.mean():.3g}")
        expect.that((again[i] != W).any(), f"{what} are the same in every call.")
        varied = np.ptp(W[1:], axis=0).any() and np.ptp(W[1:], axis=1).any()
        expect.that(varied and (Ws[i - 1] != W).any(), f"{what} repeat the same random draws.")
    # False alarms, on 3,660 draws: Hoeffding bounds the self-normalised sum's by 3e-8, and a
    # variance of 1.25 is 11 standard errors out for normal draws and 6.8 for Laplace ones.


def test_forward_depths(fairly, cases):
    """forward is right with one hidden layer and with several."""
    for name in ("shallow", "deep"):
        fairly.forward(cases[name])


def test_forward_sizes(fairly, cases):
    """forward is right for any number of rows, inputs, layers, units and outputs."""
    for name in ("outputs", *AWKWARD):
        fairly.forward(cases[name])


def test_backward_shallow(fairly, cases):
    """The gradient has the right direction with one hidden layer."""
    fairly.direction(cases["shallow"])


def test_backward_deep(fairly, cases):
    """The gradient has the right direction with several hidden layers."""
    fairly.direction(cases["deep"])


def test_backward_sizes(fairly, cases):
    """The gradient is right, at one scale, for any number of rows, layers, units and outputs."""
    fairly.backward(list(cases.values()))


def test_backward_unchanged(fairly, sandbox, cases):
    """backward computes gradients from the targets, and leaves Ws unchanged."""

    def watched(student, case):
        last = []
        for Tst in (case.Tst, case.Tst + 1):
            result, (_, _, Ws) = sandbox.watch(student.backward, case.Xst, Tst, case.Ws)
            last.append(network.shaped_like(result, case.Ws, "gradient")[-1])
            kept = expect.match(Ws, {"as passed": case.Ws}, rtol=1e-6, atol=0)
            expect.that(kept, "backward changed the list Ws or the matrices in it.")
        expect.that((last[0] != last[1]).any(), "The gradient does not depend on the targets.")

    fairly.judge(cases["outputs"], ["add_ones", "forward"], watched)


def test_train_updates(fairly, cases):
    """train_sgd standardizes, then takes one full-batch step per epoch."""
    Replay(0.3, 1, trace=False).judge(fairly, cases["many_rows"])
    Replay(0.1, 4, trace=False).judge(fairly, cases["deep"])


def test_train_errors(fairly, cases):
    """The trace has each epoch's RMSE in the units of T, always before or always after its step."""
    first = Replay(0.04, 5).judge(fairly, cases["outputs"])
    second = Replay(0.07, 2).judge(fairly, cases["many_rows"])
    message = "The trace is recorded sometimes before the step and sometimes after it."
    expect.that(set(first) & set(second), message)


def test_train_rates(fairly, cases):
    """Every epoch takes the same kind of step, however long the run and whatever the rate."""
    Replay(unstable_rate(cases["deep"]), 3, slack=1000).judge(fairly, cases["deep"])
    Replay(1e-20, 13).judge(fairly, cases["shallow"])  # It stands still.
    Replay(0.004, 102, slack=2).judge(fairly, cases["shallow"])


def test_use_prediction(fairly, cases):
    """use predicts new rows in the units of T, with the statistics that it is given."""
    for name in END_TO_END:
        fairly.use(cases[name], slice(-1, None))


def test_use_layers(fairly, cases):
    """use gives each hidden layer's output too, and does not unstandardize those."""
    for name in ("deep", "outputs"):
        fairly.use(cases[name], slice(-1))
