"""Parts e to h, each judged on what it adds: a fault that the plain model shares is part d's."""

from collections.abc import Callable, Sequence

from . import properties
from .excuses import holds
from .model import Net
from .outputs import Shape

Property = Callable[[Net], object]
Build = Callable[[Shape], Net]

REPORTING: list[Property] = [
    properties.predicts_row_by_row,
    properties.reports_test_error,
    properties.records_errors,
]


def shows(build: Build, shape: Shape) -> Shape:
    """The option changes the network, which trains. Another activation replaces a broken one."""
    letters = dict.fromkeys(shape.activation + "RSL")
    working = (a for a in letters if _has(build, properties.predicts, Shape(activation=a)))
    shape = shape._replace(activation=next(working, shape.activation))
    properties.predicts(build(shape))
    properties.trains(build(shape))
    return shape


def keeps(build: Build, shape: Shape, wanted: Sequence[Property], plain: str = "") -> None:
    """`shape` has each property that a default model with one of the `plain` activations has."""
    for check in wanted:
        if _has(build, check, shape):
            continue
        # Some faults show only at some weights, so the plain model has to pass several times.
        for letter in plain or shape.activation:
            if all(_has(build, check, Shape(activation=letter)) for _ in range(4)):
                _fail(build, check, shape)


def _has(build: Build, check: Property, shape: Shape) -> bool:
    return holds(lambda: check(build(shape)))


def _fail(build: Build, check: Property, shape: Shape) -> None:
    """Show the fault again, so that the report names a call on this shape."""
    for _ in range(8):
        check(build(shape))
