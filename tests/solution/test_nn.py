import numpy as np
import pytest
from numpy.testing import assert_allclose

from solution.arrays import one_hot
from solution.nn.convolution import Convolution, ExamplesLast, Flatten, MaxPool
from solution.nn.layers import Dense, ReLU, Sigmoid, Standardize, Tanh, dense_layers
from solution.nn.losses import BinaryCrossEntropy, SoftmaxCrossEntropy, SquaredError
from solution.nn.network import Network, shuffled_batches
from solution.nn.optimizers import Adam
from tests.solution.oracles import assert_gradients


@pytest.mark.parametrize("loss", [SquaredError(), BinaryCrossEntropy(), SoftmaxCrossEntropy()])
def test_backpropagation_through_every_kind_of_layer(loss):
    layers = [
        *[ExamplesLast(), Convolution.random(3, 2, 2, padding=1), MaxPool(), ReLU()],
        *[Convolution.random(2, 2, 3), Tanh(), Flatten(), Standardize(np.random.rand(5, 6))],
        *dense_layers([6, 4, 3], Sigmoid),
    ]
    network = Network(layers, loss)
    X, T = np.random.randn(4, 4, 6, 2), one_hot([0, 2, 1, 2], 3)
    _, gradients = network.backpropagate(X, T)
    assert_gradients(gradients, lambda: network.errors(X, T).mean(), network.parameters())


def test_examples_last_is_undone_on_the_way_back():
    X, layer = np.random.rand(2, 3, 4, 5), ExamplesLast()
    assert_allclose(layer.backward(layer.forward(X)), X, strict=True)


@pytest.mark.filterwarnings("error")
def test_confident_mistakes_have_exact_finite_losses():
    errors, dZ = BinaryCrossEntropy().measure(np.array([[1e3], [-1e3]]), np.array([[0], [1]]))
    assert (errors.tolist(), dZ.tolist()) == ([1e3, 1e3], [[1], [-1]])
    errors, dZ = SoftmaxCrossEntropy().measure(np.array([[1e3, -1e3]]), np.array([[0, 1]]))
    assert (errors.tolist(), dZ.tolist()) == ([2e3], [[1, -1]])


def test_adam_follows_the_published_algorithm():
    ours, expected, m, v = np.zeros(3), np.zeros(3), 0, 0
    adam = Adam([ours])
    for t, gradient in enumerate(np.random.randn(20, 3), start=1):
        m, v = 0.9 * m + 0.1 * gradient, 0.999 * v + 0.001 * gradient**2
        expected -= 0.01 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        adam.step([gradient], 0.01)
    assert_allclose(ours, expected)


def test_batches_hold_every_row_once_in_a_new_order():
    first, second = shuffled_batches(23, 10), shuffled_batches(23, 10)
    assert [len(rows) for rows in first] == [10, 10, 3]
    assert sorted(np.concatenate(first)) == list(range(23))
    assert first[0].tolist() != second[0].tolist()


def test_single_precision_survives_a_whole_pass():
    layers = [ExamplesLast(), Convolution.random(3, 1, 2), MaxPool(), ReLU(), Flatten()]
    network = Network([*layers, Dense(2, 2)], SoftmaxCrossEntropy(), np.float32)
    X, T = np.ones((2, 4, 4, 1), np.float32), np.eye(2, dtype=np.float32)
    assert {gradient.dtype.name for gradient in network.backpropagate(X, T)[1]} == {"float32"}
