"""`Model.train` against finite differences of the model's own predictions."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from grader import expect

from .model import ROWS, Net
from .weights import Weights

NUDGE = 2e-3  # Large enough for float32.
# A row counts 1 in a sum, and 1/n in the mean of a batch of n. A pass may have several batches.
SHARES = 1 / np.array(
    [s for s in product(range(1, ROWS + 1), repeat=ROWS) if all(s.count(n) % n == 0 for n in s)]
)


class Point(NamedTuple):
    """Weights and examples at which no layer is dead and no output is saturated."""

    net: Net
    weights: Weights
    at: np.ndarray
    X: np.ndarray

    @property
    def float32(self) -> bool:
        return bool((self.at.astype(np.float32) == self.at).any())

    @property
    def tiny(self) -> float:
        """A move that the weights can hold, and that barely changes their gradient."""
        return 2e-4 if self.float32 else 1e-9

    def followed(self, X: np.ndarray, size: float) -> np.ndarray:
        """The gradient that one iteration on `X` follows."""
        self.net.set_input(X)
        self.weights.write(self.at)
        self.net.train(1, size)
        self.net.predict(self.X)  # A cache may still refer to the arrays from before the step.
        return np.asarray((self.at - self.weights.flatten(self.net.arrays())) / size)

    def rises(self, moves: np.ndarray) -> np.ndarray:
        """How much each row's error rises with each of `moves`: (rows, moves)."""
        errors = []
        for move in [0, *moves]:
            self.weights.write(self.at + move)
            errors.append(self.net.errors(self.X))
        return np.transpose(np.subtract(errors[1:], errors[0]))


def descends(net: Net, draws: int = 1) -> None:
    """On one example every kind of descent takes the same step."""
    for point in filter(None, (find_point(net) for _ in range(draws))):
        steepest = max(abs(point.followed(row[None], 1e-3)).max() for row in point.X)
        size = float(f"{0.2 / max(steepest, 0.25):.2g}")  # Large, but short of an overflow.
        taken = np.array([point.followed(row[None], size) for row in point.X])
        # Two random directions confirm a precise gradient. Any other is tried weight by weight.
        directions = net.rng.normal(size=(2, len(point.at)))
        if abs(point.rises(1e-7 * directions) / 1e-7 - taken @ directions.T).max() > 2e-4:
            _compare_each_weight(point, taken, size)


def combines_rows(net: Net) -> None:
    """A small step on several examples adds up, or averages, the steps on each."""

    def fits(point: Point) -> bool:
        alone = np.array([point.followed(row[None], 0.01) for row in point.X])
        largest = abs(alone).max()
        expect.that(largest > 1e-9, "`train` does not change the weights.")
        together = point.followed(point.X, point.tiny / largest)
        allowed = 0.02 * SHARES @ abs(alone) + 0.015 * largest * SHARES.max(axis=1, keepdims=True)
        return bool((abs(together - SHARES @ alone) <= allowed).all(axis=1).any())

    expect.that(
        at_some_point(net, fits),
        "A step on several examples must follow the sum or the mean of their own gradients, "
        "in the same way for every weight and bias.",
    )


def at_some_point(net: Net, fits: Callable[[Point], bool]) -> bool:
    """Tiny steps in float32 cross a ReLU's kink a few times in 100, so they get more tries."""
    for _ in range(5):
        if (point := find_point(net)) is None or fits(point):
            return True
        if not point.float32:
            break
    return False


def find_point(net: Net) -> Point | None:
    if (weights := net.weights) is None:
        return None
    centre, spread = {"R": (0.3, 1.0), "S": (0, 2.2), "L": (0, 0.9)}[net.shape.activation]
    for _ in range(150):
        X = net.examples(ROWS)
        X[1, :2] = -0.8 * X[0, :2]  # A unit that is on for one row is then off for another.
        weights.write(net.rng.normal(centre, spread, weights.size) / np.sqrt(net.shape.width))
        predicted = net.predict(X)
        if predicted.min() > 0.02 and predicted.max() < 0.98 and np.ptp(predicted, 0).max() > 0.05:
            return Point(net, weights, weights.flatten(net.arrays()), X)
    return None


def _compare_each_weight(point: Point, taken: np.ndarray, size: float) -> None:
    above, below = (point.rises(by * np.eye(len(point.at))) / by for by in (NUDGE, -NUDGE))
    slopes, bend = (above + below) / 2, abs(above - below)
    smooth = bend.max(axis=1) <= 0.03 * abs(slopes).max() + 2e-3  # Not a row at a ReLU's kink.
    excess = (abs(taken - slopes) - bend - 0.005 * abs(slopes) - 1e-3) * smooth[:, None]
    if excess.max() <= 0:
        return
    row, worst = np.unravel_index(excess.argmax(), excess.shape)
    split = point.weights.split(excess[row])
    names = [f"self{p}{list(i) or ''}" for p, a in split.items() for i in np.ndindex(a.shape)]
    wrong = [f"self{path}" for path, values in split.items() if values.max() > 0]
    point.net.train(1, size)  # So that the report shows this call.
    raise expect.Failure(
        "On one example, an iteration must move every weight downhill by `stepSize` times the "
        "gradient of the cross-entropy.",
        expected=f"{names[worst]} changes by {0 - size * slopes[row, worst]:.4g}",
        actual=f"it changes by {0 - size * taken[row, worst]:.4g}; "
        f"the step is wrong in {', '.join(wrong[:8])}",
    )
