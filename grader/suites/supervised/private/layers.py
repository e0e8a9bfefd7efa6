"""Convolution and pooling, one window at a time, and random problems for them."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np


class Convolution(NamedTuple):
    X: np.ndarray
    W: np.ndarray
    b: np.ndarray
    stride: int
    padding: int

    @classmethod
    def random(
        cls,
        rng: np.random.Generator,
        images: tuple[int, int, int, int],
        filters: tuple[int, int, int],
        stride: int = 1,
        padding: int = 0,
    ) -> "Convolution":
        """`filters` is (height, width, channels out)."""
        W = rng.normal(size=(*filters[:2], images[3], filters[2]))
        return cls(rng.normal(size=images), W, rng.normal(size=filters[2]), stride, padding)

    def padded(self, mode: Literal["constant", "edge", "reflect"] = "constant") -> np.ndarray:
        border = (self.padding, self.padding)
        return np.pad(self.X, [(0, 0), border, border, (0, 0)], mode)

    def output_shape(self) -> tuple[int, int, int, int]:
        spare = np.add(self.X.shape[1:3], 2 * self.padding) - self.W.shape[:2]
        rows, columns = (spare // self.stride + 1).tolist()
        return len(self.X), rows, columns, len(self.b)

    def windows(self) -> Iterator[tuple[int, int, Any]]:
        """Each output row and column, with the index of its window in the padded images."""
        for i, j in np.ndindex(self.output_shape()[1:3]):
            top, left = i * self.stride, j * self.stride
            yield i, j, np.s_[:, top : top + self.W.shape[0], left : left + self.W.shape[1]]

    def forward(self) -> np.ndarray:
        padded, Y = self.padded(), np.empty(self.output_shape())
        for i, j, window in self.windows():
            Y[:, i, j] = np.einsum("nhwc,hwck->nk", padded[window], self.W) + self.b
        return Y

    def backward(self, dY: np.ndarray) -> dict[str, np.ndarray]:
        padded = self.padded()
        dX, dW = np.zeros_like(padded), np.zeros_like(self.W)
        for i, j, window in self.windows():
            dX[window] += np.einsum("nk,hwck->nhwc", dY[:, i, j], self.W)
            dW += np.einsum("nk,nhwc->hwck", dY[:, i, j], padded[window])
        inner = slice(self.padding, -self.padding or None)
        return {"dX": dX[:, inner, inner], "dW": dW, "db": dY.sum(axis=(0, 1, 2))}


def tiles(X: np.ndarray, size: int) -> np.ndarray:
    """Axes 2 and 4 run within a pooling window."""
    n, height, width, channels = X.shape
    return X.reshape(n, height // size, size, width // size, size, channels)


def enlarge(Y: np.ndarray, size: int) -> np.ndarray:
    return Y.repeat(size, axis=1).repeat(size, axis=2)


def pool(X: np.ndarray, size: int) -> np.ndarray:
    return np.asarray(tiles(X, size).max(axis=(2, 4)))


def unpool(dY: np.ndarray, X: np.ndarray, size: int) -> np.ndarray:
    return np.where(enlarge(pool(X, size), size) == X, enlarge(dY, size), 0)


def untied(rng: np.random.Generator, pooled: tuple[int, int, int, int], size: int) -> np.ndarray:
    """Images that pool to the shape `pooled`. No window has a tie, but windows share values with
    each other, and their largest may be negative or zero."""
    ranks = rng.random((*pooled, size * size)).argsort(axis=-1)
    tops = rng.permutation(np.arange(np.prod(pooled)) % 5 - 2).reshape(*pooled, 1)
    windows = (0.37 * (tops - ranks)).reshape(*pooled, size, size).transpose(0, 1, 4, 2, 5, 3)
    return np.reshape(windows, (pooled[0], pooled[1] * size, pooled[2] * size, pooled[3]))
