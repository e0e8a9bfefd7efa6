"""The one real training of a digit network, and what it shows."""

from typing import Any

import numpy as np

from grader import expect
from grader.expect import Failure

from ..models import Digits, Network, matching, verdict
from .fitting import TOTAL_LOSS, cross_entropy
from .hints import named
from .tries import three_tries

TRAINING, UNSEEN, EPOCHS, BATCH, ACCURACY = 2000, 1000, 3, 32, 0.8
CHUNK = 200  # Images per call of predict, so that unfolding them all at once fits in memory.


def disguised(digits: Digits, rng: np.random.Generator) -> Digits:
    """Mirrored, turned and renamed: as easy to learn as before, but no use to have remembered."""
    images = np.rot90(digits.images[:, :, ::-1], int(rng.integers(4)), axes=(1, 2))
    order, names = rng.permutation(10), np.empty(10, np.int64)
    names[order] = np.roll(order, 1)  # No digit keeps its name.
    return Digits(np.ascontiguousarray(images), names[digits.labels])


class Training:
    """Trains until a try is accurate. The other properties are judged on the last try."""

    def __init__(self, student: Any, name: str, digits: Digits, rng: np.random.Generator) -> None:
        self.student, self.name, self.upright = student, name, digits.rows(slice(100))
        digits = disguised(digits, rng)
        self.seen, self.unseen = digits.rows(slice(TRAINING)), digits.rows(slice(TRAINING, None))
        self.batch = self.seen.rows(slice(BATCH))

    def verdicts(self, sandbox: expect.Sandbox) -> dict[str, Failure | None]:
        accuracy = verdict(lambda: three_tries(self.attempt))
        if not self.trained:
            return dict.fromkeys(("accuracy", "parameters", "losses"), accuracy)
        parameters = verdict(lambda: self.check_parameters(sandbox))
        losses = verdict(self.check_losses)
        if unused := verdict(lambda: self.check_weights_are_used(sandbox)):
            accuracy = parameters = unused
        return {"accuracy": accuracy, "parameters": parameters, "losses": losses}

    def attempt(self) -> None:
        self.trained = False
        self.network = Network(self.student, self.name)
        self.first_guess: np.ndarray = np.full((100, 10), 0.1)
        self.before: list[np.ndarray] = []
        verdict(self.look_before_fit)
        # Random weights are right on 10%, give or take 5; 60% is ten deviations away.
        known = np.mean(self.first_guess.argmax(axis=1) == self.upright.labels)
        expect.that(known < 0.6, "A new model must be untrained, but this one knows the digits.")
        self.losses = self.network.model.fit(*self.seen, EPOCHS, BATCH)
        self.trained = True
        chunks = np.split(self.unseen.images, UNSEEN // CHUNK)
        P = np.vstack([self.network.predict(images) for images in chunks])
        right = np.mean(P.argmax(axis=1) == self.unseen.labels)
        message = "After training, the network is right on too few unseen digits."
        expect.that(right >= ACCURACY, message, expected="at least 80%", actual=f"{right:.1%}")

    def look_before_fit(self) -> None:
        """This may fail: a model is free to make its weights in fit."""
        self.first_guess = self.network.predict(self.upright.images)
        self.before = self.network.parameters()

    def check_parameters(self, sandbox: expect.Sandbox) -> None:
        before = self.before or self.network.parameters()
        if not self.before:
            self.network.model.fit(*self.seen.rows(slice(10 * BATCH)), 1, BATCH)
        after = matching(before, self.network.parameters())
        if not all(map(_was_trained, before, after)):
            message = "Training must change every array in parameters()."
            raise Failure(message, mistake=named("left a layer untrained"))
        unlisted: list[bool] = []
        verdict(lambda: unlisted.append(self._has_unlisted_biases(sandbox, after)))
        if any(unlisted):
            message = "parameters() must return all the trainable arrays."
            raise Failure(message, mistake=named("left the biases out of parameters()"))

    def _has_unlisted_biases(self, sandbox: expect.Sandbox, listed: list[np.ndarray]) -> bool:
        """Whether ten numbers that parameters() lacks act as the output layer's biases."""
        if any(array.size == 10 for array in listed):
            return False
        model, images = self.network.model, self.batch.images[:8]
        values = np.concatenate([array.ravel() for array in listed])
        for path, array in sandbox.arrays(model).items():
            if array.size != 10 or not np.ptp(array) or np.isin(array, values).all():
                continue
            winners = []
            for digit in 3, 7:
                sandbox.write(model, {path: array + 100 * np.eye(10)[digit].reshape(array.shape)})
                winners.append(set(np.argmax(self.network.predict(images), axis=1)))
            sandbox.write(model, {path: array})
            if winners == [{3}, {7}]:
                return True
        return False

    def check_losses(self) -> None:
        losses = expect.array(self.losses, (EPOCHS,), "what fit returns (one loss per epoch)")
        # A total over 63 batches is at least 20; a mean starts at the untrained loss and falls.
        if losses[0] > 6 * max(cross_entropy(self.first_guess, self.upright.labels), np.log(10)):
            raise Failure("The losses are too large to be means.", mistake=TOTAL_LOSS)
        expect.that(losses[-1] < losses[0], "The loss must fall as the network learns.")
        mislabelled = self.batch._replace(labels=(self.batch.labels + 5) % 10)
        [loss] = self.network.fit(mislabelled, 1, BATCH)
        expect.that(
            loss > losses[-1] and loss != losses[0],
            "The losses must measure how wrong the network is on the data given to fit.",
        )

    def check_weights_are_used(self, sandbox: expect.Sandbox) -> None:
        """Spoil the first array. If nothing notices, it is for show. If it cannot be found or the
        model objects, nothing is proved."""
        spoilt: list[bool] = []
        verdict(lambda: spoilt.append(self._ignores_spoilt_weights(sandbox)))
        if any(spoilt):
            message = "The first array in parameters() plays no part in the network's predictions."
            raise Failure(message, mistake=named("listed weights that predict does not use"))

    def _ignores_spoilt_weights(self, sandbox: expect.Sandbox) -> bool:
        network, images = self.network, self.batch.images[:8]
        P, first = network.predict(images), np.sort(network.parameters()[0], axis=None)
        spoilt = {
            path: np.full(array.shape, np.nan)
            for path, array in sandbox.arrays(network.model).items()
            if array.size == first.size and np.array_equal(np.sort(array, axis=None), first)
        }
        sandbox.write(network.model, spoilt)
        if not verdict(network.parameters) or not np.array_equal(P, network.predict(images)):
            return False
        network.fit(self.batch, 1, BATCH)  # predict may use a running average of the weights.
        network.predict(images)
        return bool(np.ptp(P, axis=0).any())


def _was_trained(before: np.ndarray, after: np.ndarray) -> bool:
    moved = np.squeeze(before != after)
    if moved.ndim == 2 and min(moved.shape) > 2:  # A first or last line may be the biases.
        moved = moved[1:-1, 1:-1]
    if not moved.any() or before.size < 10 or not np.ptp(before):
        return bool(moved.any())
    # Weight decay alone shrinks an array without teaching it anything.
    shrunk = before * np.vdot(before, after) / np.vdot(before, before)
    return bool(np.abs(after - shrunk).max() > 1e-3 * np.abs(after - before).max())
