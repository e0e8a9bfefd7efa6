"""Parts e to h, each judged on what it adds: a fault that the plain model shares is part d's."""

from collections.abc import Callable, Sequence

from . import gradient, properties
from .excuses import holds
from .model import Net
from .outputs import Shape

Property = Callable[[Net], object]

REPORTING: list[Property] = [
    properties.predicts_row_by_row,
    properties.reports_test_error,
    properties.records_errors,
]


def shows(net: Net) -> Net:
    """The option changes the network, which trains. A working activation replaces a broken one."""
    if net.shape.activation not in (working := net.access.working or net.shape.activation):
        net = net.like(activation=working[0])
    properties.predicts(net)
    properties.trains(net)
    return net


def keeps(net: Net, wanted: Sequence[Property], plain: str = "", *given: Property) -> None:
    """`net` has each property that a default model with one of the `plain` activations has."""
    letters = [a for a in plain or net.shape.activation if a in (net.access.working or a)]
    for check in wanted:
        if not holds(check, net) and any(_by_default(net, a, [*given, check]) for a in letters):
            for _ in range(8):  # Show the fault again, on models that no other check has touched.
                check(net.like())


def keeps_training(net: Net, wanted: Sequence[Property], plain: str = "") -> None:
    """A wrong gradient may show in one check here and in another on the default model."""
    keeps(net, wanted, plain, gradient.descends, gradient.combines_rows)


def _by_default(net: Net, letter: str, checks: Sequence[Property]) -> bool:
    """Some faults show only at some weights, so each check has to hold several times."""
    shape = Shape(activation=letter)._asdict()
    return all(holds(check, net.like(**shape)) for check in checks for _ in range(5))
