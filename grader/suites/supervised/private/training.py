"""The one real training of a digit network, and what it shows."""

from contextlib import suppress
from typing import Any

import numpy as np

from grader import expect
from grader.expect import Failure, Mistake

from ..models import Digits, Network, matching
from .tries import three_tries, verdict

TRAINING, UNSEEN, EPOCHS, BATCH, ACCURACY = 2000, 1000, 3, 32, 0.8
CHUNK = 200  # Images per call of predict, so that unfolding them all at once fits in memory.

FROZEN = Mistake(
    "left a layer untrained",
    "An array ends training as it began, or only shrinks. Follow its gradient from the backward "
    "pass to the update, and check that parameters() reads the arrays that the update writes.",
)
TOTAL_LOSS = Mistake(
    "added up the losses instead of averaging them",
    "The loss grows with the number of images. An epoch's loss is a mean over its examples.",
)
AVERAGED_TWICE = Mistake(
    "averaged the loss twice",
    "The loss is the mean cross-entropy divided once more by the number of images in a batch.",
)


def disguised(digits: Digits, rng: np.random.Generator) -> Digits:
    """Mirrored, turned and renamed: as easy to learn as before, but no use to have remembered."""
    images = np.rot90(digits.images[:, :, ::-1], int(rng.integers(4)), axes=(1, 2))
    order, names = rng.permutation(10), np.empty(10, np.int64)
    names[order] = np.roll(order, 1)  # No digit keeps its name.
    return Digits(np.ascontiguousarray(images), names[digits.labels])


def cross_entropy(P: np.ndarray, labels: np.ndarray) -> float:
    return float(-np.log(P[np.arange(len(P)), labels].clip(1e-300)).mean())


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
        parameters, losses = verdict(self.check_parameters), verdict(self.check_losses)
        if unused := verdict(lambda: self.check_weights_are_used(sandbox)):
            accuracy = parameters = unused
        return {"accuracy": accuracy, "parameters": parameters, "losses": losses}

    def attempt(self) -> None:
        self.trained = False
        self.network = Network(self.student, self.name)
        self.first_guess = np.full((100, 10), 0.1)
        self.before: list[np.ndarray] = []
        # These two have checks of their own, so a fault in them does not cost the accuracy.
        verdict(lambda: np.copyto(self.first_guess, self.network.predict(self.upright.images)))
        self.unreadable = verdict(lambda: self.before.extend(self.network.parameters()))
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

    def check_parameters(self) -> None:
        if self.unreadable:
            raise self.unreadable
        after = matching(self.before, self.network.parameters())
        if not all(map(_was_trained, self.before, after)):
            raise Failure("Training must change every array in parameters().", mistake=FROZEN)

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
        self.check_loss_scale()

    def check_loss_scale(self) -> None:
        """Other losses are allowed, so only an exact multiple of the cross-entropy fails."""
        network, few = Network(self.student, self.name), self.seen.rows(slice(12))
        with suppress(expect.StudentError):
            mean = cross_entropy(network.predict(few.images), few.labels)
            [loss] = network.fit(few, 1, 12)
            for factor, mistake in (12, TOTAL_LOSS), (1 / 12, AVERAGED_TWICE):
                if expect.is_close(loss, factor * mean, rtol=3e-4):
                    raise Failure("The loss is not a mean over the images.", mistake=mistake)

    def check_weights_are_used(self, sandbox: expect.Sandbox) -> None:
        """Spoil the first array. If nothing notices, it is for show. If it cannot be found or the
        model objects, nothing is proved."""
        spoilt: list[bool] = []
        verdict(lambda: spoilt.append(self._ignores_spoilt_weights(sandbox)))
        message = "The first array in parameters() plays no part in the network's predictions."
        expect.that(not any(spoilt), message)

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
