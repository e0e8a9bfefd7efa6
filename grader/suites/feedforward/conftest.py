from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

from grader import expect

from . import dialect
from .model import Access, Net
from .one_layer import Habits, OneLayer
from .outputs import Shape

circle = expect.shared()(dialect.circle)
habits = expect.shared()(dialect.habits)
access = expect.shared()(dialect.access)


@pytest.fixture
def model(
    access: Access, student: Any, sandbox: expect.Sandbox, rng: np.random.Generator
) -> Callable[..., Net]:
    """Makes a `Model` that differs from the default in these fields of `Shape`."""
    return lambda **fields: Net(student, sandbox, rng, access, Shape(**fields))


@pytest.fixture
def network(
    habits: Habits, student: Any, sandbox: expect.Sandbox, rng: np.random.Generator
) -> Callable[[int, int, int, str], OneLayer]:
    """Makes part c's network from its inputs, hidden units, outputs and activation."""
    return lambda inputs, width, outputs, letter: OneLayer(
        student, sandbox, rng, habits, Shape(inputs, outputs, width, 1, letter)
    )
