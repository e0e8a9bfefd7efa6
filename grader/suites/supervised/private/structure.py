"""How a digit network is built, told from a few steps of training."""

from typing import Any

import numpy as np

from grader import expect
from grader.expect import Failure

from ..models import Digits, Network, built, first_weights, is_dense, matching, same
from .hints import named

DENSE = named("began a convolutional network with a dense layer")


def _train(network: Network, digits: Digits) -> list[np.ndarray]:
    """Two steps, since a last layer of zeros passes no gradient back in the first."""
    network.model.fit(*digits, 2, len(digits.labels))
    return network.parameters()


def check_convolution(student: Any, name: str, rng: np.random.Generator) -> None:
    """Ink at the top of an image trains the same filter weights as ink at the bottom."""
    moved = []
    for rows in slice(0, 10), slice(18, 28):
        digits = Digits(np.zeros((4, 28, 28, 1)), rng.permutation(10)[:4])
        digits.images[:, rows] = rng.random((4, 10, 28, 1)) ** 3
        network = built(student, name)
        before, after = network.parameters(), _train(network, digits)
        first = first_weights(before)
        if is_dense(before[first]):
            raise Failure("The network must begin with a convolution.", mistake=DENSE)
        moved.append(before[first] != matching(before, after)[first])
    top, bottom = moved
    # A few filters could be dead by turns, and one flat vector holds the later layers too.
    if top.shape != bottom.shape or top.size < 490 or np.squeeze(top).ndim < 2:
        return
    if (top & bottom).sum() < 0.1 * min(top.sum(), bottom.sum()):
        raise Failure("The network must begin with a convolution.", mistake=DENSE)


def check_separate(student: Any, sandbox: expect.Sandbox, name: str, digits: Digits) -> None:
    first, second = (built(student, name) for _ in range(2))
    start, other = first.parameters(), second.parameters()
    trained = _train(first, digits)
    expect.that(not same(start, trained), "parameters() is the same after fit as before it.")
    expect.that(same(trained, first.parameters()), "parameters() changes without any training.")
    third = built(student, name).parameters()
    untouched = same(other, second.parameters()) and same(trained, first.parameters())
    if not untouched or (same(third[:1], trained[:1]) and not same(start[:1], trained[:1])):
        mistake = named("shared weights between models")
        raise Failure("Models must not share their weights.", mistake=mistake)

    def after_teaching_another(labels: np.ndarray) -> list[np.ndarray]:
        sandbox.reload(0)
        _train(Network(student, name), digits._replace(labels=labels))
        return _train(Network(student, name), digits)

    # The last replay tells shared state from randomness that seeding does not reach.
    usual = after_teaching_another(digits.labels)
    if not _alike(usual, after_teaching_another((digits.labels + 1) % 10)) and all(
        same(usual, after_teaching_another(digits.labels)) for _ in range(2)
    ):
        mistake = named("shared the optimizer's state between models")
        raise Failure("Training one model must not affect the next.", mistake=mistake)


def _alike(first: list[np.ndarray], second: list[np.ndarray]) -> bool:
    return bool(expect.match(first, {"second": second}))
