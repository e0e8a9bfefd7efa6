import numpy as np

from grader import expect

from .. import gradient, options, properties
from ..excuses import holds
from ..outputs import Shape
from . import curves

ATTRIBUTES = ("numInputs", "numOutputs", "layerSize", "numHiddenLayers", "activationType")
TRAINING = [gradient.descends, gradient.combines_rows, curves.from_equal_weights]


def test_d_defaults(build, student):
    """A working Model() keeps its five defaults as attributes."""
    model = expect.instance(student.Model(), "what Model() gives")
    for name, default in zip(ATTRIBUTES, Shape(), strict=True):
        value = getattr(model, name)
        kept = isinstance(value, int | float | str) and value == default
        expect.that(kept, f"`{name}` does not hold its default.", actual=expect.brief(value))
    net = build(Shape())
    net.fill(0.5)  # The template may already store the attributes, so they earn nothing alone.
    expect.that(np.ptp(net.predict(np.abs(net.examples(4)))), "The predictions never vary.")


def test_d_set_weights(build):
    """setWeights sets every weight, whatever they were before."""
    net = build(Shape())
    net.access = net.access._replace(setter="setWeights")
    holds(lambda: (net.model.initWeights(0.5, 0.3), net.model.train(2, 0.05)))
    properties.predicts(net)


def test_d_init_weights(build):
    """initWeights draws every weight from the given normal distribution."""
    properties.draws_weights(build(Shape()))


def test_d_predict(build):
    """predict gives each row's probability, for any number of rows."""
    net = build(Shape())
    net.access = net.access._replace(reader="predict")
    properties.predicts(net)
    properties.predicts_row_by_row(net)


def test_d_test_error(build):
    """test gives the cross-entropy on the test set."""
    net = build(Shape())
    properties.reports_test_error(net)
    X = np.abs(net.examples(4))
    net.fill(0.3)
    before = net.predict(X)
    net.model.test()
    expect.that(np.ptp(before), "The predictions never vary.")
    expect.that(np.array_equal(net.predict(X), before), "`test` must not change the weights.")


def test_d_history(build):
    """train returns the training and test error at each iteration."""
    properties.trains(build(Shape()))
    properties.records_errors(build(Shape()))
    properties.records_each_iteration(net := build(Shape()))
    for iterations in (1, 2, 120):
        net.fill(0.0)  # Nothing is left to learn, which must not cut the history short.
        history = expect.array(net.model.train(iterations, 1e-9), (iterations, 2), "the history")
        expect.that(history.all(), "Every iteration must record both errors.")


def test_d_gradient(build):
    """train moves every weight down the gradient of the cross-entropy."""
    properties.trains(net := build(Shape()))
    if net.weights is None:
        curves.from_equal_weights(net)
    gradient.descends(net, draws=3)


def test_d_all_rows(build):
    """Each iteration uses every training example."""
    properties.trains(net := build(Shape()))
    if net.weights is None:
        curves.two_examples(net)
    gradient.combines_rows(net)
    curves.uses_every_row(net)


def test_d_iterations(build):
    """train takes numIter plain steps from the current weights."""
    curves.from_equal_weights(build(Shape()))


def test_d_replace(build):
    """Repeating a call replaces what it set, and nothing else."""
    used, fresh = build(Shape()), build(Shape())
    row, X = np.abs(used.examples(1)) ** 0.5, np.abs(used.examples(4))
    properties.trains(used)
    used.fill(0.4)
    before = used.predict(X)
    used.model.setInput(row)
    used.model.setTest(X)
    expect.that(
        np.array_equal(used.predict(X), before), "Setting data must not change the weights."
    )
    fresh.fill(0.2)
    expect.that(np.array_equal(used.predict(X), before), "Two models must not share their weights.")
    used.model.train(2, 0.1)
    used.model.setInput(np.vstack([row, row]))
    used.model.setInput(row)
    results = []
    for net in (used, type(used)(fresh.student, fresh.sandbox, fresh.rng, fresh.access)):
        net.model.setInput(row)
        net.fill(0.4)
        net.model.train(2, 0.1)
        results.append(net.predict(X))
    message = "A second `setInput` and new weights must leave nothing of the earlier training."
    expect.that(np.allclose(*results, atol=1e-5), message)


def test_e_layers(build, rng):
    """Layers have layerSize units, whatever it is."""
    options.shows(build, Shape(width=1))
    options.shows(build, Shape(width=int(rng.integers(7, 13))))
    shape = options.shows(build, Shape(width=3))
    options.keeps(build, shape, [properties.draws_weights, *options.REPORTING])


def test_e_training(build, rng):
    """Training is right for any layerSize."""
    options.keeps(build, options.shows(build, Shape(width=int(rng.integers(3, 5)))), TRAINING)
    options.keeps(build, Shape(width=1), [curves.from_equal_weights])
    options.keeps(build, Shape(width=6, activation="S"), [curves.from_equal_weights])


def test_f_linear(build):
    """Linear units predict and train correctly."""
    _activation(build, "L", plain="RS")


def test_f_sigmoid(build):
    """Sigmoid units predict and train correctly."""
    _activation(build, "S", plain="RL")


def _activation(build, letter, plain):
    properties.predicts(build(Shape(activation=letter)))
    properties.trains(build(Shape(activation=letter)))
    options.keeps(build, Shape(activation=letter), [*options.REPORTING, *TRAINING], plain)


def test_g_outputs(build, rng):
    """Any number of softmax outputs gives probabilities and their cross-entropy."""
    for outputs in (2, int(rng.integers(4, 6))):
        shape = options.shows(build, Shape(outputs=outputs, activation="S"))
        options.keeps(build, shape, options.REPORTING)


def test_g_training(build):
    """Training is right for softmax outputs."""
    options.keeps(build, options.shows(build, Shape(outputs=3, activation="S")), TRAINING)
    options.keeps(build, Shape(outputs=2), [gradient.descends, curves.from_equal_weights])
    options.keeps(build, Shape(outputs=5, activation="L"), [curves.from_equal_weights])


def test_h_layers(build, rng):
    """There are numHiddenLayers hidden layers, each with its activation."""
    options.shows(build, Shape(depth=1))
    options.shows(build, Shape(depth=3, activation="S"))
    shape = options.shows(build, Shape(depth=int(rng.integers(6, 8))))
    options.keeps(build, shape, [properties.draws_weights, *options.REPORTING])


def test_h_training(build):
    """Training is right for any numHiddenLayers."""
    options.keeps(build, options.shows(build, Shape(depth=4)), TRAINING)
    options.keeps(build, Shape(depth=1), [gradient.descends, curves.from_equal_weights])
    options.keeps(
        build, Shape(depth=3, activation="S"), [gradient.descends, curves.from_equal_weights]
    )
