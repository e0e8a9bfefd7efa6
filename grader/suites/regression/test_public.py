"""The checks that students can run: two worked examples, and properties of their own code."""

from itertools import pairwise

import numpy as np

from grader import expect

from . import helpers, network, training
from .cases import examples


def test_helpers_examples(student):
    """The seven helpers are right on the worked examples."""
    for case in examples():
        helpers.add_ones(student, case)
        helpers.rmse(student, case)
        helpers.statistics(student, case)
        scaling = helpers.own_scaling(student, case)
        for name in helpers.SCALERS:
            helpers.scaler(student, case, name, scaling)


def test_weights_example(student):
    """make_weights returns new random matrices of the right shapes, with both signs."""
    like = [np.empty((1 + inputs, units)) for inputs, units in pairwise([3, 12, 8, 2])]
    first, second = (
        np.concatenate(
            network.shaped_like(student.make_weights(3, [12, 8], 2), like, "matrix"), axis=None
        )
        for _ in range(2)
    )
    # Of 168 weights that are centred on zero, all share a sign far less than once in 1e6 runs.
    expect.that((first != second).any(), "Two calls gave the same weights.")
    expect.that(first.min() < 0 < first.max(), "The weights are not centred on zero.")


def test_forward_examples(fairly):
    """forward gives every layer's output for the worked examples."""
    for case in examples():
        fairly.forward(case)


def test_backward_examples(fairly):
    """backward gives the gradients of the worked examples, at one of the allowed scales."""
    fairly.backward(examples())


def test_train_step(fairly):
    """One epoch of train_sgd is one step against your own backward, on standardized data."""

    def one_step(student, case):
        run = training.train(student, case, case.Ws, 0.2, 1)
        gradients = training.own_gradients(student, case, run.scaling, case.Ws)
        run = training.train(student, case, case.Ws, 0.2, 1)  # A report shows the last call.
        expected = [W - 0.2 * gradient for W, gradient in zip(case.Ws, gradients, strict=True)]
        training.same_weights(run.Ws, expected, "after one epoch")

    fairly.judge(training.example(), training.EARLIER, one_step)


def test_train_trace(fairly):
    """Three epochs are one epoch three times, and the trace has each RMSE in the units of T."""

    def three_steps(student, case):
        path = [case.Ws]
        for _ in range(3):
            run = training.train(student, case, path[-1], 0.05, 1)
            path.append(run.Ws)
        errors = training.own_errors(student, case, run.scaling, path)
        run = training.train(student, case, case.Ws, 0.05, 3)
        expect.that(np.any(path[0][-1] != path[1][-1]), "Training did not change the weights.")
        training.same_weights(run.Ws, path[-1], "after three epochs")
        training.trace_fits_any(run.trace, errors)

    fairly.judge(training.example(), training.EARLIER, three_steps)


def test_use_examples(fairly):
    """use gives every layer's output for the worked examples, with Y in the units of T."""
    for case in examples():
        fairly.use(case)
