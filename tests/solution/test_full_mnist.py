"""Reproductions on all of MNIST. They take about half a minute."""

import os
from pathlib import Path

import numpy as np
import pytest

from solution import learning_rates, supervised
from solution.experiments import datasets, mnist
from solution.experiments.learning_rates import as_matrices

pytestmark = pytest.mark.skipif(
    not os.environ.get("MNIST_DIR"), reason="set MNIST_DIR to a folder of MNIST's four IDX files"
)


@pytest.fixture(scope="module")
def digits():
    return mnist.load_folder(Path(os.environ["MNIST_DIR"]))


def test_the_published_softmax_run(digits):
    train, test = map(as_matrices, digits)
    W, b, costs = learning_rates.softmax_regression(*train, 0.01, 100, 100)
    np.testing.assert_allclose(costs, datasets.published_softmax_costs(), rtol=0, atol=0.001)
    assert learning_rates.accuracy(*test, W, b) == pytest.approx(0.9215, abs=0.001)


def test_lenet5_after_five_epochs(digits):
    train, test = digits
    model = supervised.lenet5()
    model.fit(*train, 5, 32)
    assert np.mean(model.predict(test.images).argmax(axis=1) == test.labels) >= 0.987


def test_the_subset_is_real(digits):
    for part, whole in zip(mnist.load_subset(), digits, strict=True):
        labels = {hash(image.tobytes()): label for image, label in zip(*whole, strict=True)}
        assert [labels[hash(image.tobytes())] for image in part.images] == part.labels.tolist()
