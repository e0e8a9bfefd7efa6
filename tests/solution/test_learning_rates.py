import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax

from solution import learning_rates
from solution.experiments import datasets, mnist
from solution.experiments.learning_rates import as_matrices, replay_linear
from tests.solution.oracles import assert_gradients


def test_basics():
    assert (learning_rates.add(2, 3), learning_rates.multiply(2, 3)) == (5, 6)
    assert learning_rates.matmul([[3, 3]], [[2], [2]]).tolist() == [[12]]


def test_the_published_linear_run():
    published = datasets.published_linear_run()
    assert_allclose(replay_linear(published), published, rtol=0, atol=2e-6)


def test_softmax_matches_scipy_on_large_entries():
    Z = np.random.randn(4, 3) * [[1], [10], [100], [1000]]
    assert_allclose(learning_rates.softmax(Z), softmax(Z, axis=1))


def test_a_full_batch_steps_along_the_mean_gradient():
    X, Y = np.random.randn(6, 4), np.eye(3)[[0, 1, 2, 2, 1, 2]]
    W, b, _ = learning_rates.softmax_regression(X, Y, 0.5, 1, 6)
    next_W, next_b, costs = learning_rates.softmax_regression(X, Y, 0.5, 2, 6)

    def cost():
        return -np.sum(Y * np.log(softmax(X @ W + b, axis=1))) / 6

    assert_gradients([(W - next_W) / 0.5, (b - next_b) / 0.5], cost, [W, b])
    assert_allclose(costs, [np.log(3), cost()])


def test_softmax_regression_reads_unseen_digits():
    train, test = map(as_matrices, mnist.load_subset())
    W, b, _ = learning_rates.softmax_regression(*train, 0.3, 10, 100)
    assert 0.87 < learning_rates.accuracy(*test, W, b) < 0.93


@pytest.mark.parametrize(
    ("compare", "arguments", "rates"),
    [
        (learning_rates.compare_linear_rates, ([1, 2], [3, 5], 0, 0, 4), ["0.0001", "0.01", "0.8"]),
        (learning_rates.compare_softmax_rates, (np.eye(2), np.eye(2), 4), ["0.0001", "0.01", "1"]),
    ],
)
def test_comparisons_plot_what_they_return(compare, arguments, rates):
    curves = compare(*arguments)
    assert list(curves) == [float(rate) for rate in rates]
    assert [text.get_text().split()[1] for text in plt.gca().get_legend().texts] == rates
    assert_allclose([line.get_ydata() for line in plt.gca().lines], list(curves.values()))


def test_show_digits_pairs_each_picture_with_its_label():
    images = np.random.rand(10, 784)
    learning_rates.show_digits(images, np.arange(10))
    assert [axes.get_title() for axes in plt.gcf().axes] == list("0123456789")
    assert_allclose([axes.images[0].get_array().ravel() for axes in plt.gcf().axes], images)
