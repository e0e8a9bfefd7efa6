"""What a network's outputs must be, as far as that is known without its weights."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from grader import expect

Activation = Callable[[np.ndarray], np.ndarray]
ACTIVATIONS: dict[str, Activation] = {
    "R": lambda z: z.clip(0),
    "S": lambda z: (1 + np.tanh(z / 2)) / 2,
    "L": lambda z: z,
}
GUARD = 1.2e-5  # The largest epsilon that may guard a logarithm, and float32's rounding.


class Shape(NamedTuple):
    """The arguments of `Model`, in its order and with its defaults."""

    inputs: int = 2
    outputs: int = 1
    width: int = 2
    depth: int = 2
    activation: str = "R"

    @property
    def sizes(self) -> list[int]:
        return [self.inputs, *[self.width] * self.depth, self.outputs]

    @property
    def weight_count(self) -> int:
        """Without biases."""
        return int(np.dot(self.sizes[:-1], self.sizes[1:]))


def probabilities(value: Any, rows: int, outputs: int) -> np.ndarray:
    result = expect.array(value, (rows, outputs), "the prediction")
    within = ((result >= 0) & (result <= 1 + GUARD)).all()
    expect.that(within, "Probabilities must lie between 0 and 1.", actual=expect.brief(result))
    expect.that(
        outputs == 1 or np.allclose(result.sum(axis=1), 1, atol=1e-3),
        "With several outputs, each row's probabilities must add up to 1.",
        actual=f"sums of {expect.brief(result.sum(axis=1))}",
    )
    return result


def cross_entropy(predicted: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Each row's error: minus the logarithm of the probability given to its own class."""
    own = (
        (predicted * targets).sum(axis=1) if targets.shape[1] > 1 else abs(1 - targets - predicted)
    )
    return np.asarray(-np.log(own.ravel().clip(1e-300)))


def slack(errors: np.ndarray) -> np.ndarray:
    """How far a guarded logarithm may move each of these errors."""
    return np.asarray(np.log1p(GUARD * np.exp(errors)) + GUARD + 1e-5 * errors)


def with_equal_weights(
    shape: Shape, points: np.ndarray, value: float, activation: Activation | None = None
) -> dict[tuple[int, ...], np.ndarray]:
    """The outputs when every weight is `value`, for each way of keeping biases.

    All units of a layer then agree, so one number a layer is enough. The first, the inner and the
    last layers may each have no bias, or a bias input of 1 or -1.
    """
    if shape.outputs > 1:
        return {(): np.full((len(points), shape.outputs), 1 / shape.outputs)}
    activation = activation or ACTIVATIONS[shape.activation]
    ways = list(product((0, 1, -1), repeat=3))
    first, inner, last = np.array(ways).T[:, :, None]
    unit = activation(value * (points.sum(axis=1) + first))
    for _ in range(shape.depth - 1):
        unit = activation(value * (shape.width * unit + inner))
    result = ACTIVATIONS["S"](value * (shape.width * unit + last))
    return dict(zip(ways, result[:, :, None], strict=True))


def follows_equal_weights(
    shape: Shape,
    rng: np.random.Generator,
    predict: Callable[[float, np.ndarray], np.ndarray],
    activation: Activation | None = None,
) -> None:
    """`predict(value, points)` sets every weight to `value` and predicts."""
    ways = None
    for gain in (0.75, 1.2, -1.4, 0):
        value = round(gain * rng.uniform(0.95, 1.05) / shape.width, 3)
        points = rng.uniform(0.5, 4, (4, shape.inputs)).round(1) * [[1], [-1], [0.3], [-0.2]]
        allowed = with_equal_weights(shape, points, value, activation)
        allowed = {way: allowed[way] for way in ways or allowed}
        actual = predict(value, points)
        ways = [way for way, each in allowed.items() if np.abs(each - actual).max() < 3 * GUARD]
        if not ways:
            nearest = min(allowed.values(), key=lambda each: np.abs(each - actual).sum())
            raise expect.Failure(
                "With all weights equal, the predictions are not those of a network with these "
                "layers and this activation.",
                expected=f"{expect.brief(nearest.ravel())} when every weight is {value}",
                actual=expect.brief(actual.ravel()),
            )
