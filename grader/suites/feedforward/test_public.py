import numpy as np

from grader import expect

from . import data, gradient, noise, one_layer, one_step, options, properties
from .outputs import probabilities


def test_a_gaussians(student):
    """generateData makes two Gaussian clusters."""
    data.generate(student, 100, "g", 2, 1)
    data.gaussians(student, 2, 1)


def test_a_plot(student, sandbox, rng):
    """plotData draws every point, with a colour for each class."""
    data.plotted(student, sandbox, data.examples(rng, 20))


def test_a_circles(circle, student):
    """generateData makes two concentric circles."""
    data.circles(student, circle, 2, 1)


def test_a_three_classes(student):
    """generateData makes three Gaussian clusters, with one-hot targets."""
    data.gaussians(student, 3, 3)


def test_b_rate(student, sandbox):
    """A noise of 0.2 corrupts a fifth of the labels."""
    noise.corrupts(student, sandbox, 0.2, [("g", 2, 1)])


def test_c_columns(network):
    """predict returns the probabilities, then each row's cross-entropy."""
    one_layer.fills_columns(network(2, 4, 1, "S"))
    one_layer.fills_columns(network(2, 4, 3, "S"))


def test_c_equal_weights(network):
    """predict applies each activation, when all weights are equal."""
    for letter in "LSR":
        one_layer.predicts(network(2, 3, 1, letter))


def test_c_step(network):
    """On one example, train steps down the gradient."""
    for letter, width in [("L", 3), ("S", 3), ("R", 8)]:
        one_step.goes_downhill(network(2, width, 1, letter))


def test_c_learns_sigmoid(network):
    """With sigmoid units, train separates two Gaussians."""
    one_layer.learns(network(2, 8, 1, "S"))


def test_d_example(student, rng):
    """The handout's example runs, and its results have the right shapes."""
    X, net = data.two_gaussians(rng), expect.instance(student.Model(), "what Model() gives")
    net.setInput(X[:90])
    net.setTest(X[90:])
    net.initWeights(0.0, 0.01)
    errors = expect.array(net.train(100, 0.1), (100, 2), "what `train` returns", finite=False)
    expect.that((errors[0] > 0).all(), "The errors must be cross-entropies, which start above 0.")
    expect.number(net.test(), "the test error", finite=False)
    predicted = expect.array(net.predict(X[90:, :2]), (10, 1), "the prediction", finite=False)
    probabilities(np.nan_to_num(predicted), 10, 1)


def test_d_equal_weights(model):
    """After setWeights, predict gives the network's probabilities."""
    net = model()
    net.access = net.access._replace(setter="setWeights", reader="predict")
    properties.predicts(net)


def test_d_errors(model):
    """train and test report the cross-entropy of the model's own predictions."""
    properties.reports_test_error(net := model())
    properties.records_errors(net)
    properties.trains(net)


def test_d_step(model):
    """On one example, train steps down the gradient."""
    properties.trains(net := model())
    gradient.descends(net)


def test_e_example(model):
    """Model(2, 1, 5, 2, 'R') has layers of five units, and trains."""
    options.keeps(options.shows(model(width=5)), [gradient.descends])


def test_f_example(model):
    """Model(2, 1, 2, 2, 'S') has sigmoid units, and trains."""
    properties.predicts(net := model(activation="S"))
    properties.trains(net)
    options.keeps(net, [gradient.descends], plain="RL")


def test_g_example(model):
    """Model(2, 3, 2, 2, 'S') has a softmax output, and trains."""
    net = options.shows(model(outputs=3, activation="S"))
    options.keeps(net, [properties.reports_test_error, gradient.descends])


def test_h_example(model):
    """Model(2, 1, 2, 5, 'R') has five hidden layers, and trains."""
    options.keeps(options.shows(model(depth=5)), [gradient.descends])
