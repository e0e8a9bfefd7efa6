import numpy as np

from grader import expect

from .. import one_layer
from . import replay


def test_c_any_size(network, rng):
    """train and predict work for any number of inputs and hidden units."""
    for inputs, width in [(1, 1), (3, 3), (int(rng.integers(4, 7)), int(rng.integers(9, 14)))]:
        one_layer.predicts(network(inputs, width, 1, "S"))


def test_c_activations(network, rng):
    """predict applies the activation that it is given."""
    for letter in "LSR":
        one_layer.predicts(network(2, int(rng.integers(4, 8)), 1, letter))


def test_c_cross_entropy(network):
    """With one output, the last column is each row's cross-entropy."""
    for letter in "LSR":
        one_layer.fills_columns(network(2, 5, 1, letter))


def test_c_softmax(network):
    """With several outputs, predict gives a softmax and its cross-entropy."""
    for outputs, letter in [(2, "S"), (3, "R"), (4, "L")]:
        one_layer.fills_columns(net := network(2, 5, outputs, letter))
    # With linear units, a softmax makes the logarithms of the odds linear in the inputs.
    X = net.examples(3)
    X[2, :2] = 0.3 * X[0, :2] + 0.7 * X[1, :2]
    logs = np.log(net.predict(X).clip(1e-30))
    odds, doubt = logs - logs[:, :1], 1e-3 + 5e-5 * np.exp(-logs.min())
    expect.that(
        np.ptp(odds) > 0 and abs([0.3, 0.7, -1] @ odds).max() < doubt,
        "With several outputs, the probabilities must be a softmax of the output layer's sums.",
    )


def test_c_only_inputs(network):
    """A row's probabilities depend on its inputs, not on targets, other rows or verbosity."""
    net = network(2, 5, 1, "S")
    if weights := net.find_weights():
        weights.write(net.rng.normal(0, 0.5, weights.size))
    X = net.examples(6)
    usual = net.table(X)
    expect.that(np.ptp(net.predict(X)) > 0, "The predictions do not depend on the inputs.")
    for verbosity in (1, 2):
        same = np.allclose(net.table(X, verbosity), usual, equal_nan=True)
        expect.that(same, "`verbosity` must change nothing but what is printed.")
    X[:, -1] = 1 - X[:, -1]
    same = np.allclose(net.predict(X[3:0:-1]), usual[3:0:-1, :-1], atol=1e-5)
    expect.that(same, "A row's probabilities must depend on its own inputs alone.")


def test_c_random_start(network):
    """train starts from random weights, and uses every row and iteration."""
    net = network(2, 6, 1, "S")
    weights = net.find_weights()
    arrays = net.train(net.examples(5), 1)
    expect.that(
        weights is None or len(np.unique(weights.flatten(arrays))) >= net.shape.weight_count - 1,
        "Hidden units that start alike stay alike: each weight needs a random start of its own.",
    )
    replay.trains_both_layers(net)
    replay.counts_everything(net)


def test_c_step_linear(network):
    """With linear units, each iteration steps down the gradient."""
    replay.descends(network(3, 5, 1, "L"), 1, (1, 2))


def test_c_step_sigmoid(network):
    """With sigmoid units, each iteration steps down the gradient."""
    replay.descends(network(3, 5, 1, "S"), 1, (1, 25))


def test_c_step_relu(network):
    """With ReLU units, each iteration steps down the gradient."""
    replay.descends(network(3, 16, 1, "R"), 1, (1, 2))


def test_c_step_rows(network):
    """On several examples, an iteration follows the gradients of them all."""
    for letter in "LSR":
        replay.descends(network(3, 8, 1, letter), 2, (1, 40))


def test_c_learns_linear(network):
    """With linear units, train separates two Gaussians."""
    one_layer.learns(network(2, 8, 1, "L"))


def test_c_learns_relu(network):
    """With ReLU units, train separates two Gaussians."""
    one_layer.learns(network(2, 8, 1, "R"))
