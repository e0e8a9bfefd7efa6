"""Which of the allowed spellings a submission knows, and which of its calls can be relied on."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from grader import expect

from . import data, one_layer, properties
from .excuses import holds, spelling
from .model import Access, Net
from .outputs import Shape


def circle(student: Any) -> str:
    def gives_points(letter: str) -> None:
        expect.that(np.ptp(data.generate(student, 20, letter, 2, 1).points), "It gives no points.")

    return spelling(("c", "a"), lambda letter: data.circles(student, letter, 2, 1), gives_points)


def relu(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> str:
    net = partial(one_layer.OneLayer, student, sandbox, rng, shape=Shape(width=3, depth=1))
    return spelling(
        ("relu", "reLU"),
        lambda name: one_layer.predicts(net(name)),
        lambda name: net(name).find_weights(),
    )


def access(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Access:
    def predicts(way: Access, letter: str) -> None:
        properties.predicts(Net(student, sandbox, rng, way, Shape(activation=letter)))

    ways = [Access(s, r) for r, s in product(("predict", "test"), ("setWeights", "initWeights"))]
    way = next((w for letter in "RS" for w in ways if holds(predicts, w, letter)), ways[0])
    linear = spelling(("L", "I"), lambda letter: predicts(way._replace(linear=letter), "L"))
    way = way._replace(linear=linear)
    return way._replace(working="".join(each for each in "RSL" if holds(predicts, way, each)))
