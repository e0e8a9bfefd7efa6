import numpy as np

from grader import expect

from .. import gradient, options, properties
from ..excuses import holds
from ..model import ATTRIBUTES
from ..outputs import Shape
from . import curves

TRAINING = [gradient.descends, gradient.combines_rows, curves.from_equal_weights]


def test_d_defaults(model, student):
    """A working Model() keeps its five defaults as attributes."""
    plain = expect.instance(student.Model(), "what Model() gives")
    for name, default in zip(ATTRIBUTES, Shape(), strict=True):
        value = getattr(plain, name)
        kept = isinstance(value, int | float | str) and value == default
        expect.that(kept, f"`{name}` does not hold its default.", actual=expect.brief(value))
    net = model()
    net.fill(0.5)  # The template may already store the attributes, so they earn nothing alone.
    expect.that(np.ptp(net.predict(np.abs(net.examples(4)))), "The predictions never vary.")


def test_d_set_weights(model):
    """setWeights sets every weight, whatever they were before."""
    net = model()
    net.access = net.access._replace(setter="setWeights")
    holds(lambda: (net.model.initWeights(0.5, 0.3), net.train(2, 0.05)))
    properties.predicts(net)


def test_d_init_weights(model):
    """initWeights draws every weight from the given normal distribution."""
    properties.draws_weights(model())


def test_d_predict(model):
    """predict gives each row's probability, for any number of rows."""
    net = model()
    net.access = net.access._replace(reader="predict")
    properties.predicts(net)
    properties.predicts_row_by_row(net)


def test_d_test_error(model):
    """test gives the cross-entropy on the test set."""
    net = model()
    properties.reports_test_error(net)
    X = np.abs(net.examples(4))
    net.fill(0.3)
    before = net.predict(X)
    net.model.test()
    expect.that(np.ptp(before), "The predictions never vary.")
    expect.that(np.array_equal(net.predict(X), before), "`test` must not change the weights.")


def test_d_history(model):
    """train returns the training and test error at each iteration."""
    properties.trains(model())
    properties.records_errors(model())
    properties.records_each_iteration(net := model())
    for iterations in (1, 2, 120):
        net.fill(0.0)  # Nothing is left to learn, which must not cut the history short.
        history = expect.array(net.train(iterations, 1e-9), (iterations, 2), "the history")
        expect.that(history.all(), "Every iteration must record both errors.")


def test_d_gradient(model):
    """train moves every weight down the gradient of the cross-entropy."""
    properties.trains(net := model())
    if net.weights is None:
        curves.from_equal_weights(net)
    gradient.descends(net, draws=6)


def test_d_all_rows(model):
    """Each iteration uses every training example."""
    properties.trains(net := model())
    if net.weights is None:
        curves.two_examples(net)
    gradient.combines_rows(net)
    curves.uses_every_row(net)


def test_d_iterations(model):
    """train takes numIter plain steps from the current weights."""
    curves.from_equal_weights(model())


def test_d_replace(model):
    """Repeating a call replaces what it set, and nothing else."""
    used, fresh = model(), model()
    row, X = np.abs(used.examples(1)) ** 0.5, np.abs(used.examples(4))
    properties.trains(used)
    used.fill(0.4)
    before = used.predict(X)
    used.set_input(row)
    used.model.setTest(X)
    expect.that(
        np.array_equal(used.predict(X), before), "Setting data must not change the weights."
    )
    fresh.fill(0.2)
    expect.that(np.array_equal(used.predict(X), before), "Two models must not share their weights.")
    used.train(2, 0.1)
    used.set_input(np.vstack([row, row]))
    used.set_input(row)
    results = []
    for net in (used, model()):
        net.set_input(row)
        net.fill(0.4)
        net.train(2, 0.1)
        results.append(net.predict(X))
    message = "A second `setInput` and new weights must leave nothing of the earlier training."
    expect.that(np.allclose(*results, atol=1e-5), message)


def test_e_layers(model, rng):
    """Layers have layerSize units, whatever it is."""
    options.shows(model(width=1))
    options.shows(model(width=int(rng.integers(7, 13))))
    net = options.shows(model(width=3))
    options.keeps(net, [properties.draws_weights, *options.REPORTING])


def test_e_training(model, rng):
    """Training is right for any layerSize."""
    options.keeps_training(options.shows(model(width=int(rng.integers(3, 5)))), TRAINING)
    options.keeps_training(model(width=1), [curves.from_equal_weights])
    options.keeps_training(model(width=6, activation="S"), [curves.from_equal_weights])


def test_f_linear(model):
    """Linear units predict and train correctly."""
    _activation(model(activation="L"), plain="RS")


def test_f_sigmoid(model):
    """Sigmoid units predict and train correctly."""
    _activation(model(activation="S"), plain="RL")


def _activation(net, plain):
    properties.predicts(net)
    properties.trains(net)
    options.keeps(net, options.REPORTING, plain)
    options.keeps_training(net, TRAINING, plain)


def test_g_outputs(model, rng):
    """Any number of softmax outputs gives probabilities and their cross-entropy."""
    for outputs in (2, int(rng.integers(4, 6))):
        net = options.shows(model(outputs=outputs, activation="S"))
        options.keeps(net, options.REPORTING)


def test_g_training(model):
    """Training is right for softmax outputs."""
    options.keeps_training(options.shows(model(outputs=3, activation="S")), TRAINING)
    options.keeps_training(model(outputs=2), [gradient.descends, curves.from_equal_weights])
    options.keeps_training(model(outputs=5, activation="L"), [curves.from_equal_weights])


def test_h_layers(model, rng):
    """There are numHiddenLayers hidden layers, each with its activation."""
    options.shows(model(depth=1))
    options.shows(model(depth=3, activation="S"))
    net = options.shows(model(depth=int(rng.integers(6, 8))))
    options.keeps(net, [properties.draws_weights, *options.REPORTING])


def test_h_training(model):
    """Training is right for any numHiddenLayers."""
    options.keeps_training(options.shows(model(depth=4)), TRAINING)
    options.keeps_training(model(depth=1), [gradient.descends, curves.from_equal_weights])
    options.keeps_training(
        model(depth=3, activation="S"), [gradient.descends, curves.from_equal_weights]
    )
