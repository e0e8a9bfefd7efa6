import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solution import regression
from solution.experiments.datasets import TEMPLATES
from solution.experiments.regression import published_example
from tests.solution.oracles import assert_gradients


def test_the_published_example():
    _, published, ours = zip(*published_example(), strict=True)
    assert len(ours) == 14
    assert_allclose(ours, published, rtol=0, atol=5e-9)


@pytest.mark.parametrize("hiddens", [[3], [4, 2], (2, 3, 2, 4)])
@pytest.mark.parametrize("n_outputs", [1, 3])
def test_backward_is_the_gradient(hiddens, n_outputs):
    X, T = np.random.randn(6, 2), np.random.randn(6, n_outputs)
    Ws = tuple(regression.make_weights(2, hiddens, n_outputs))
    gradients = regression.backward(X, T, Ws)
    assert_gradients(gradients, lambda: np.mean((regression.forward(X, Ws)[-1] - T) ** 2) / 2, Ws)


def test_training_copes_with_constant_columns_and_a_tuple():
    x = np.linspace(0, 1, 30)
    X, T = np.column_stack([x, np.full(30, 0.1)]), np.column_stack([100 * x, np.full(30, 7)])
    Ws, parms, trace = regression.train_sgd(
        X, T, tuple(regression.make_weights(2, [4], 2)), 0.3, 200
    )
    assert parms["Xstds"][1] == parms["Tstds"][1] == 1
    assert trace[-1] == regression.rmse(regression.use(X, Ws, parms)[-1], T) < trace[0] / 5
    assert_allclose(regression.unstandardize_X(regression.standardize_X(X, parms), parms), X)


def test_the_starter_is_the_one_layer_case():
    starter = runpy.run_path(str(TEMPLATES / "regression/one_hidden_layer.py"))
    X, T = np.random.rand(10, 2), 50 * np.random.rand(10, 3)
    V, W = starter["make_weights"](2, 4, 3)
    Ws, _, trace = regression.train_sgd(X, T, [V, W], 0.1, 20)
    V, W, _, starter_trace = starter["train_sgd"](X, T, V, W, 0.1, 20)
    assert_allclose(starter_trace, trace)
    assert_allclose(V, Ws[0])
    assert_allclose(W, Ws[1])
