from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pytest

from grader import expect

from . import data, one_layer, properties
from .excuses import holds, spelling
from .model import Access, Net
from .one_layer import OneLayer
from .options import Build
from .outputs import Shape


@expect.shared()
def circle(student: Any) -> str:
    """The letter for circles that this submission knows."""
    return spelling(
        ("c", "a"),
        lambda letter: data.circles(student, letter, 2, 1),
        lambda letter: expect.that(np.ptp(data.generate(student, 20, letter, 2, 1).points), ""),
    )


@expect.shared()
def relu(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> str:
    """How part c spells ReLU."""
    net = partial(OneLayer, student, sandbox, rng, shape=Shape(width=3, depth=1))
    return spelling(
        ("relu", "reLU"),
        lambda name: one_layer.predicts(net(name)),
        lambda name: net(name).find_weights(),
    )


@expect.shared()
def access(student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Access:
    """The calls that work for this submission's `Model`, and its letter for linear."""

    def predicts(way: Access, letter: str) -> None:
        properties.predicts(Net(student, sandbox, rng, way, Shape(activation=letter)))

    ways = [Access(s, r) for r, s in product(("predict", "test"), ("setWeights", "initWeights"))]
    way = next((w for letter in "RS" for w in ways if holds(predicts, w, letter)), ways[0])
    return way._replace(
        linear=spelling(("L", "I"), lambda s: predicts(way._replace(linear=s), "L"))
    )


@pytest.fixture
def build(access: Access, student: Any, sandbox: expect.Sandbox, rng: np.random.Generator) -> Build:
    """Makes a `Model` of some shape."""
    return partial(Net, student, sandbox, rng, access)


@pytest.fixture
def network(
    relu: str, student: Any, sandbox: expect.Sandbox, rng: np.random.Generator
) -> Callable[[int, int, int, str], OneLayer]:
    """Makes part c's network from its inputs, hidden units, outputs and activation."""
    return lambda inputs, width, outputs, letter: OneLayer(
        student, sandbox, rng, relu, Shape(inputs, outputs, width, 1, letter)
    )
