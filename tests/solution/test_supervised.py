import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from numpy.testing import assert_allclose

from solution import supervised
from solution.experiments import mnist
from solution.experiments.supervised import CONTROL_POINTS, POLYGON
from tests.solution.oracles import assert_gradients, convolve


def test_bezier_points_lie_on_the_curve_with_noise_in_y():
    parabola = [[0, 0], [0.5, 0], [1, 1]]
    x, y = supervised.bezier_points(parabola, 50).T
    assert_allclose(y, x**2)
    x, y = supervised.bezier_points(parabola, 5000, 0.1).T
    assert np.std(y - x**2) == pytest.approx(0.1, rel=0.05)
    assert 0 <= x.min() < 0.01 and 0.99 < x.max() <= 1


def test_mean_absolute_error_never_broadcasts():
    assert supervised.mean_absolute_error([[1], [2]], [2, 5]) == 2


def test_fit_curve():
    model = supervised.fit_curve(*np.hsplit(supervised.bezier_points(CONTROL_POINTS, 200, 0.02), 2))
    x, y = np.hsplit(supervised.bezier_points(CONTROL_POINTS, 500), 2)
    assert np.abs(model.predict(x) - y).mean() < 0.01


@pytest.mark.parametrize("polygon", [POLYGON, POLYGON[::-1]])
def test_inside_agrees_with_matplotlib(polygon):
    points = np.random.rand(2000, 2)
    points[:500, 1] = np.random.choice([0.1, 0.25, 0.5], 500)  # Rays that pass through a vertex.
    assert (supervised.inside(points, polygon) == Path(polygon).contains_points(points)).all()


def test_fit_region():
    points = np.random.rand(3000, 2)
    labels = Path(POLYGON).contains_points(points)
    model = supervised.fit_region(points[:1000], labels[:1000])
    assert np.mean((model.predict(points[1000:])[:, 0] > 0.5) == labels[1000:]) > 0.95


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.tuples(*[st.integers(1, 3)] * 6), st.tuples(*[st.integers(0, 2)] * 3))
def test_convolution_and_its_gradients(sizes, extras):
    n, height, width, n_in, n_out, stride = sizes
    more_rows, more_columns, padding = extras
    X = np.random.randn(n, height + more_rows, width + more_columns, n_in)
    W, b = np.random.randn(height, width, n_in, n_out), np.random.randn(n_out)
    Y = supervised.conv2d_forward(X, W, b, stride, padding)
    assert_allclose(Y, convolve(X, W, b, stride, padding), strict=True)
    dY = np.random.randn(*Y.shape)
    assert_gradients(
        supervised.conv2d_backward(dY, X, W, stride, padding),
        lambda: np.sum(dY * supervised.conv2d_forward(X, W, b, stride, padding)),
        [X, W, b],
    )


@pytest.mark.parametrize("size", [1, 2, 3])
def test_pooling_and_its_gradient(size):
    X, dY = np.random.randn(2, 2 * size, 3 * size, 2), np.random.randn(2, 2, 3, 2)
    expected = X.reshape(2, 2, size, 3, size, 2).max(axis=(2, 4))
    assert_allclose(supervised.max_pool_forward(X, size), expected, strict=True)
    dX = supervised.max_pool_backward(dY, X, size)
    assert_gradients([dX], lambda: np.sum(dY * supervised.max_pool_forward(X, size)), [X])


def test_a_tied_window_passes_its_gradient_on_once():
    dX = supervised.max_pool_backward(np.ones((1, 1, 1, 1)), np.zeros((1, 2, 2, 1)))
    assert dX.ravel().tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("build", "size"),
    [(supervised.dense_network, 101_770), (supervised.cnn, 37_434), (supervised.lenet5, 61_706)],
)
def test_networks_read_unseen_digits(build, size):
    train, test = mnist.load_subset()
    model = build()
    before = [array.copy() for array in model.parameters()]
    losses = model.fit(train.images[:2000].astype(float), train.labels[:2000], 3, 32)
    assert sum(array.size for array in before) == size
    assert losses[0] > losses[1] > losses[2]
    assert all((old != new).any() for old, new in zip(before, model.parameters(), strict=True))
    probabilities = model.predict(test.images[:1050])
    assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)
    assert np.mean(probabilities.argmax(axis=1) == test.labels[:1050]) > 0.87
