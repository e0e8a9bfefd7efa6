"""A network's weights as one vector, however the student stores them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from grader import expect

Arrays = dict[str, np.ndarray]


@dataclass
class Weights:
    shapes: dict[str, tuple[int, ...]]
    store: Callable[[Arrays], None]

    @property
    def size(self) -> int:
        return sum(int(np.prod(shape)) for shape in self.shapes.values())

    def flatten(self, arrays: Arrays) -> np.ndarray:
        # Only floats are found, and a bias that has not moved may still be the int 0.
        parts = [arrays.get(path, np.zeros(shape)) for path, shape in self.shapes.items()]
        vector = np.concatenate(parts, axis=None)
        expect.that(len(vector) == self.size, "Training must keep the number of weights.")
        expect.that((abs(vector) < 1e100).all(), "The weights overflow, or hold NaN.")
        return vector

    def split(self, vector: np.ndarray) -> Arrays:
        ends = np.cumsum([int(np.prod(shape)) for shape in self.shapes.values()])
        parts = zip(self.shapes.items(), np.split(vector, ends[:-1]), strict=True)
        return {path: part.reshape(shape) for (path, shape), part in parts}

    def write(self, vector: np.ndarray) -> None:
        self.store(self.split(vector))


def changed(before: Arrays, after: Arrays) -> Arrays:
    return {path: a for path, a in after.items() if not np.array_equal(a, before.get(path, ()))}


def influential(
    now: Arrays,
    earlier: list[Arrays],
    store: Callable[[Arrays], None],
    predict: Callable[[], np.ndarray],
) -> Weights:
    """The arrays that predictions depend on. A constant counts only if it could be a zero bias."""
    varying = {path for snapshot in earlier for path in changed(snapshot, now)}
    usual, shapes = predict(), {}
    for path, value in now.items():
        if path in varying or (value.ndim and not value.any()):
            with suppress(expect.StudentError):  # A cache may have changed its shape by now.
                store({path: value + 0.05 * np.cos(np.arange(value.size)).reshape(value.shape)})
                try:
                    if not np.array_equal(predict(), usual):
                        shapes[path] = value.shape
                finally:
                    store({path: value})
    return Weights(shapes, store)
