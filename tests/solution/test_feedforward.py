import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

from solution.feedforward import Model, generateData, plotData, predict, train
from tests.solution.oracles import assert_gradients, slopes


def nearest_class(points, labels, shape):
    features = points if shape == "g" else np.hypot(*points.T)[:, None]
    centres = np.array([features[labels == label].mean(axis=0) for label in np.unique(labels)])
    return np.linalg.norm(features[:, None] - centres, axis=2).argmin(axis=1)


@pytest.mark.parametrize("shape", "gca")
@pytest.mark.parametrize("n_classes", [2, 3, 5, 8])
@pytest.mark.parametrize("noise", [0, 0.2])
def test_classes_are_separate_apart_from_the_noise(shape, n_classes, noise):
    np.random.seed(1)
    clean = generateData(4000, shape, n_classes, n_classes)
    np.random.seed(1)
    data = generateData(4000, shape, n_classes, n_classes, noise)
    assert_allclose(data[:, :2], clean[:, :2])
    assert 4 < np.abs(data[:, :2]).max() < 8
    assert np.ptp(clean[:, 2:].sum(axis=0)) <= 1
    guesses = nearest_class(clean[:, :2], clean[:, 2:].argmax(axis=1), shape)
    assert np.mean(guesses != data[:, 2:].argmax(axis=1)) == pytest.approx(noise, abs=0.025)


@pytest.mark.parametrize(("n_classes", "n_outputs"), [(2, 1), (2, 2), (5, 5)])
def test_plot_has_a_colour_per_class(n_classes, n_outputs):
    plotData(generateData(50, "g", n_classes, n_outputs))
    groups = plt.gca().collections
    assert len({tuple(group.get_facecolor()[0]) for group in groups}) == n_classes
    assert sum(len(group.get_offsets()) for group in groups) == 50


@pytest.mark.parametrize("activation", ["linear", "sigmoid", "relu", "reLU"])
def test_one_hidden_layer_separates_gaussians(activation):
    X = generateData(100, "g")
    y, errors = predict(X, *train(X, 2, 8, 1, activation, 300), 2, 8, 1, activation, 0).T
    assert np.mean((y > 0.5) == X[:, 2]) > 0.97
    assert_allclose(errors, -np.log(np.where(X[:, 2], y, 1 - y)), atol=1e-9)


def test_train_steps_along_the_gradient_of_the_error_that_predict_reports():
    X = generateData(9, "c", 3, 3)
    np.random.seed(1)
    before = train(X, 2, 4, 3, "sigmoid", 2)
    np.random.seed(1)
    after = train(X, 2, 4, 3, "sigmoid", 3)
    steps = [(old - new) / 0.1 for old, new in zip(before, after, strict=True)]
    assert_gradients(steps, lambda: predict(X, *before, 2, 4, 3, "sigmoid", 0)[:, 3].mean(), before)


@pytest.mark.parametrize("activation", "LISR")
@pytest.mark.parametrize(("n_outputs", "depth"), [(1, 2), (3, 1), (2, 5), (1, 0)])
def test_model_steps_along_the_gradient(activation, n_outputs, depth):
    X = generateData(12, "c", max(2, n_outputs), n_outputs)
    model = Model(2, n_outputs, 3, depth, activation)
    model.setInput(X)
    model.setTest(X)
    model.initWeights(0.2, 0.5)
    weights = model._network.parameters()
    expected = [array - 0.3 * slopes(model.test, array) for array in weights]
    model.train(1, 0.3)
    for array, wanted in zip(weights, expected, strict=True):
        assert_allclose(array, wanted, atol=1e-7)


def test_the_handouts_example():
    X = generateData(100, "g", 2, 1)
    net = Model()
    net.setInput(X[:90])
    net.setTest(X[90:])
    net.initWeights(0.0, 0.01)
    first_test_error = net.test()
    errors = net.train(100, 0.1)
    assert errors.shape == (100, 2)
    assert errors[0, 1] == first_test_error != errors[0, 0]
    net.setWeights(0)
    assert_allclose(net.predict(X[:4, :2]), np.full((4, 1), 0.5), strict=True)
    assert net.test() == pytest.approx(np.log(2))
