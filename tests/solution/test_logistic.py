from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

from solution import logistic
from solution.experiments import datasets
from solution.experiments.logistic import optimum, sharpest_curvature


@pytest.fixture(scope="module")
def data():
    return datasets.logistic()


def test_known_values_and_their_plot(data):
    curves = logistic.compare_rates(logistic.gradient_descent, *data)
    errors = np.array(list(curves.values()))
    assert list(curves) == [0.5, 0.3, 0.1, 0.05, 0.01]
    assert_allclose(errors[:, 0], 0.694613, atol=5e-7)
    assert_allclose(errors[:, 499], [0.2496, 0.2862, 0.3755, 0.4386, 0.5305], atol=5e-5)
    assert (np.diff(errors) > 0).sum(axis=1).tolist() == [206, 41, 0, 0, 0]
    assert_allclose([line.get_ydata() for line in plt.gca().lines], errors)
    assert logistic.cross_entropy(optimum(*data), *data) == pytest.approx(0.230146, abs=5e-7)


def test_what_the_model_answers_claim(data):
    errors = np.array(list(logistic.compare_rates(logistic.gradient_descent, *data).values()))
    leader = errors.argmin(axis=0)
    assert (set(leader[2:20]), set(leader[40:290]), set(leader[330:])) == ({2}, {1}, {0})
    assert 390 < np.flatnonzero(np.diff(errors[0]) > 0)[-1] < 430
    assert errors[2, 249] == pytest.approx(errors[3, 499], abs=1e-3)
    start = np.array(logistic.STARTING_WEIGHTS)
    assert 2 / sharpest_curvature(start, data[0]) == pytest.approx(0.24, abs=0.005)


@pytest.mark.filterwarnings("error")
def test_large_inputs_stay_finite():
    assert logistic.sigmoid(np.array([-1000, 0, 1000])).tolist() == [0, 0.5, 1]
    assert logistic.cross_entropy([1000], [[1], [-1]], [0, 1]) == 1000


def test_an_epoch_is_one_full_step_per_row_in_any_order():
    X, t = np.random.randn(3, 2), np.array([0.0, 1, 1])
    endings = []
    for order in permutations(range(3)):
        w = np.zeros(2)
        for row in order:
            w -= 0.5 * (1 / (1 + np.exp(-X[row] @ w)) - t[row]) * X[row]
        endings.append(tuple(w.round(9)))
    runs = [logistic.stochastic_gradient_descent(X, t, np.zeros(2), 0.5, 1) for _ in range(100)]
    assert {tuple(w.round(9)) for w, _ in runs} == set(endings)
    assert all(errors.tolist() == [logistic.cross_entropy(w, X, t)] for w, errors in runs)


def test_every_rate_starts_from_fresh_weights(data):
    def overwriting(X, t, w0, eta, n):
        w0 += 1
        return w0, np.full(n, w0[0])

    assert {curve[0] for curve in logistic.compare_rates(overwriting, *data).values()} == {1.1}
