"""What fit does with its arguments, told by replaying a few steps from the same seed.

The loss and the optimizer are free, so only an exact match with a known mistake fails.
"""

from typing import Any

import numpy as np

from grader import expect
from grader.expect import Failure

from ..models import Digits, Network, same, verdict
from .hints import named

TOTAL_LOSS = named("added up the losses instead of averaging them")


def cross_entropy(P: np.ndarray, labels: np.ndarray) -> float:
    return float(-np.log(P[np.arange(len(P)), labels].clip(1e-300)).mean())


class Replays:
    def __init__(self, student: Any, sandbox: expect.Sandbox, name: str, digits: Digits) -> None:
        self.student, self.sandbox, self.name, self.digits = student, sandbox, name, digits

    def check(self) -> None:
        for check in self.check_batch_size, self.check_scale, self.check_mean:
            # Only a named mistake counts: a model need not cope with such tiny batches.
            if (failure := verdict(check)) and failure.mistake:
                raise failure

    def new(self) -> Network:
        self.sandbox.reload(0)
        return Network(self.student, self.name)

    def check_batch_size(self) -> None:
        def weights(digits: Digits, batch_size: int) -> list[np.ndarray]:
            network = self.new()
            network.fit(digits, 1, batch_size)
            return network.parameters()

        relabelled = self.digits._replace(labels=(self.digits.labels + 1) % 10)
        usual = weights(self.digits, 12)
        if same(usual, weights(self.digits, 6)) and not same(usual, weights(relabelled, 12)):
            message = "fit must train in batches of the size that it is given."
            raise Failure(message, mistake=named("ignored batch_size"))

    def check_scale(self) -> None:
        network, guesses = self.new(), []
        verdict(lambda: guesses.append(network.predict(self.digits.images)))
        [loss] = network.fit(self.digits, 1, 12)
        for mean in (cross_entropy(P, self.digits.labels) for P in guesses):
            for factor, mistake in (12, TOTAL_LOSS), (1 / 12, named("averaged the loss twice")):
                if expect.is_close(loss, factor * mean, rtol=3e-4):
                    raise Failure("The loss is not a mean over the images.", mistake=mistake)

    def check_mean(self) -> None:
        """A chance match has odds of under 1e-3, so it must happen on three sets of images."""
        for find, name in (
            (self.is_one_batch, "reported one batch's loss for the epoch"),
            (self.is_cumulative, "averaged the loss over earlier epochs too"),
        ):
            if all(map(find, (0, 2, 4))):
                message = "An epoch's loss must be the mean over that epoch's images."
                raise Failure(message, mistake=named(name))

    def one_by_one(self, *rows: int) -> list[float]:
        """The losses of a new model that is given these images in calls of their own."""
        network = self.new()
        return [network.fit(self.digits.rows(slice(row, row + 1)), 1, 1)[0] for row in rows]

    def is_one_batch(self, a: int) -> bool:
        b = a + 1
        [loss] = self.new().fit(self.digits.rows(slice(a, b + 1)), 1, 1)
        orders = self.one_by_one(a, b), self.one_by_one(b, a)  # fit may shuffle.
        return any(_differ(*steps) and _equal(loss, step) for steps in orders for step in steps)

    def is_cumulative(self, a: int) -> bool:
        _, second = self.new().fit(self.digits.rows(slice(a, a + 1)), 2, 1)
        steps = self.one_by_one(a, a)
        return _differ(*steps) and _equal(second, sum(steps) / 2)


def _equal(first: float, second: float) -> bool:
    return bool(abs(first - second) < 1e-6 * abs(second))


def _differ(first: float, second: float) -> bool:
    """Not by rounding alone, and neither at a value that many images share: the log of 10 from a
    dead network, or the ceiling of a clipped logarithm."""
    shared = any(abs(loss - np.log(10)) < 1e-4 or loss > 11 for loss in (first, second))
    return bool(abs(first - second) > 1e-3 * abs(first)) and not shared
