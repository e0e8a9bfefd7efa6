import re

import pytest
from numpy import ones

from solution import feedforward, learning_rates, logistic, regression, supervised

IMAGE = ones((1, 4, 4, 1))
CALLS = {
    "numExamples must be a whole number": lambda: feedforward.generateData(2.5, "g"),
    "distributionShape must be": lambda: feedforward.generateData(5, "x"),
    "numOutputs must equal numClasses": lambda: feedforward.generateData(5, "g", 3),
    "between 0 and 1": lambda: feedforward.generateData(5, "g", noise=20),
    "not 'tanh'": lambda: feedforward.Model(activationType="tanh"),
    "the size of a layer": lambda: feedforward.Model(layerSize=0),
    "call setInput first": lambda: feedforward.Model().train(1, 0.1),
    "call setTest first": lambda: feedforward.Model().test(),
    "X must have shape (N, 3), not (5, 2)": lambda: feedforward.Model().setInput(ones((5, 2))),
    "n_hiddens must be a list": lambda: regression.make_weights(1, 5, 1),
    "Y must have shape (3,), not (3, 1)": lambda: regression.rmse(ones((3, 1)), ones(3)),
    "t must have shape (4,)": lambda: logistic.cross_entropy(ones(3), ones((4, 3)), ones((4, 1))),
    "batch_size": lambda: learning_rates.softmax_regression(ones((2, 2)), ones((2, 2)), 1, 1, 0),
    "at least two control points": lambda: supervised.bezier_points(ones((1, 2)), 5),
    "must fit inside": lambda: supervised.conv2d_forward(IMAGE, ones((5, 5, 1, 1)), ones(1)),
    "W must have shape": lambda: supervised.conv2d_forward(IMAGE, ones((2, 2, 3, 1)), ones(1)),
    "dY must have shape (1, 2, 2, 1)": lambda: supervised.max_pool_backward(IMAGE, IMAGE),
    "must divide": lambda: supervised.max_pool_forward(IMAGE, 3),
    "from 0 to 9": lambda: supervised.cnn().fit(ones((1, 28, 28, 1)), [10], 1, 1),
    "(N, 28, 28, 1), not (1, 784)": lambda: supervised.lenet5().predict(ones((1, 784))),
}


@pytest.mark.parametrize("message", CALLS)
def test_a_bad_argument_is_named(message):
    with pytest.raises(ValueError, match=re.escape(message)):
        CALLS[message]()
