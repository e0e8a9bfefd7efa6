"""Known mistakes. A hint is given only when its mistake reproduces what the code does."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from grader import expect

from .. import dialect
from ..model import Net
from ..one_layer import OneLayer
from ..outputs import Shape
from . import data_mistakes, model_mistakes, one_layer_mistakes
from .hints import named

Finder = Callable[[Any], str | None]


def _of_data(find: Callable[..., str | None], *checks: str) -> object:
    def probe(student: Any, sandbox: expect.Sandbox) -> expect.Mistake | None:
        return named(find(student, sandbox))

    return expect.diagnoses(*checks)(probe)


def _of_one_layer(find: Finder, letters: str, *checks: str, outputs: int = 1) -> object:
    def probe(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Any:
        net = partial(OneLayer, student, sandbox, rng, dialect.habits(student, sandbox, rng))
        found = (find(net(Shape(3, outputs, 8, 1, letter))) for letter in letters)
        return named(next(filter(None, found), None))

    return expect.diagnoses(*checks)(probe)


def _of_model(find: Finder, shape: Shape, *checks: str) -> object:
    def probe(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Any:
        return named(find(Net(student, sandbox, rng, dialect.access(student, sandbox, rng), shape)))

    return expect.diagnoses(*checks)(probe)


seeded = _of_data(data_mistakes.seeded, "a.new_gaussians", "a.any_circles")
row_count = _of_data(
    data_mistakes.row_count, "a.any_gaussians", "a.any_circles", "a.many_[gc][ai]*"
)
circles = _of_data(data_mistakes.circles, "a.*circles")
clusters = _of_data(data_mistakes.clusters, "a.*gaussians", "a.three_classes")
centres = _of_data(data_mistakes.centres, "a.many_gaussians")
colours = _of_data(data_mistakes.colours, "a.many_colours")
one_colour = _of_data(data_mistakes.one_colour, "a.*plot")
labels = _of_data(data_mistakes.labels, "b.*")

c_forward = _of_one_layer(one_layer_mistakes.forward, "SRL", "c.equal_weights", "c.activations")
c_errors = _of_one_layer(one_layer_mistakes.errors, "S", "c.columns", "c.cross_entropy")
c_softmax = _of_one_layer(one_layer_mistakes.errors, "S", "c.columns", "c.softmax", outputs=3)
c_verbosity = _of_one_layer(one_layer_mistakes.verbosity, "S", "c.only_inputs")
c_start = _of_one_layer(one_layer_mistakes.start, "S", "c.random_start")
c_linear = _of_one_layer(one_layer_mistakes.step, "L", "c.*_linear")
c_sigmoid = _of_one_layer(one_layer_mistakes.step, "S", "c.*_sigmoid")
c_relu = _of_one_layer(one_layer_mistakes.step, "R", "c.*_relu")
c_step = _of_one_layer(one_layer_mistakes.step, "LSR", "c.step")
c_rows = _of_one_layer(one_layer_mistakes.step_on_rows, "LSR", "c.step_rows")

LINEAR, SIGMOID, SOFTMAX = Shape(activation="L"), Shape(activation="S"), Shape(2, 3, 2, 2, "S")
data_sets = _of_model(model_mistakes.data_sets, Shape(), "d.errors", "d.replace")
defaults = _of_model(model_mistakes.defaults, Shape(), "d.defaults")
setting = _of_model(model_mistakes.setting, Shape(), "d.equal_weights", "d.set_weights")
drawing = _of_model(model_mistakes.drawing, Shape(), "d.init_weights")
d_forward = _of_model(model_mistakes.forward, Shape(), "d.equal_weights", "d.predict")
d_errors = _of_model(model_mistakes.errors, Shape(), "d.errors", "d.test_error", "d.history")
d_history = _of_model(model_mistakes.history, Shape(), "d.errors", "d.history")
d_step = _of_model(model_mistakes.step, Shape(), "d.step", "d.gradient", "d.iterations")
d_rows = _of_model(model_mistakes.first_rows, Shape(), "d.all_rows")
e_forward = _of_model(model_mistakes.forward, Shape(width=5), "e.*")
linear_forward = _of_model(model_mistakes.forward, LINEAR, "f.linear")
linear_step = _of_model(model_mistakes.step, LINEAR, "f.linear")
sigmoid_forward = _of_model(model_mistakes.forward, SIGMOID, "f.example", "f.sigmoid")
sigmoid_step = _of_model(model_mistakes.step, SIGMOID, "f.example", "f.sigmoid")
g_errors = _of_model(model_mistakes.errors, SOFTMAX, "g.*")
g_step = _of_model(model_mistakes.step, SOFTMAX, "g.example", "g.training")
h_forward = _of_model(model_mistakes.forward, Shape(depth=5), "h.*")
h_step = _of_model(model_mistakes.short_backward, Shape(depth=5), "h.example", "h.training")
