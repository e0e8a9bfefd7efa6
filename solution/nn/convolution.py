"""Layers for images.

Between these layers a batch is stored as (height, channels, width, examples). numpy is quick
when its innermost loop is long, and with the examples last even a single pixel is a long run of
memory. `ExamplesLast` enters this layout and `Flatten` leaves it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array, require, require_count
from .layers import Layer, glorot


def examples_last(X: Array) -> Array:
    """(examples, height, width, channels) to (height, channels, width, examples)."""
    return X.transpose(1, 3, 2, 0)


def examples_first(X: Array) -> Array:
    """(height, channels, width, examples) to (examples, height, width, channels)."""
    return X.transpose(3, 0, 2, 1)


class ExamplesLast(Layer):
    """Put ordinary images into this module's layout."""

    def forward(self, X: Array) -> Array:
        return examples_last(X)

    def backward(self, dY: Array) -> Array:
        return examples_first(dY)


class Flatten(Layer):
    """Turn each image into a row, ready for a dense layer."""

    def forward(self, X: Array) -> Array:
        self.shape = X.shape
        return X.reshape(-1, X.shape[-1]).T

    def backward(self, dY: Array) -> Array:
        return np.ascontiguousarray(dY.T).reshape(self.shape)


class Convolution(Layer):
    """Slide filters over zero-padded images. W is (height, width, channels in, channels out).

    An output pixel is the dot product of a filter and a patch of the image. With every patch
    laid out as a column, a whole row of the output is therefore one matrix product.
    """

    def __init__(self, W: Array, b: Array, stride: int = 1, padding: int = 0) -> None:
        require_count("stride", stride)
        require_count("padding", padding, minimum=0)
        self.parameters = [W, b]
        self.stride = stride
        self.padding = padding

    @classmethod
    def random(cls, size: int, n_in: int, n_out: int, padding: int = 0) -> "Convolution":
        """Make an untrained layer of `n_out` square filters over `n_in` channels."""
        W = glorot((size, size, n_in, n_out), size * size * n_in, size * size * n_out)
        return cls(W, np.zeros(n_out), padding=padding)

    def forward(self, X: Array) -> Array:
        W, b = self.parameters
        self.X = self._pad(X)
        self.patches = self._unfold(self.X)
        Y = W.reshape(-1, len(b)).T @ self.patches
        Y += b[:, None]
        return Y.reshape(len(Y), len(b), -1, X.shape[-1])

    def gradients(self, dY: Array) -> list[Array]:
        W, b = self.parameters
        dY = dY.reshape(len(dY), len(b), -1)
        dW = (self.patches @ dY.mT).sum(axis=0)
        return [dW.reshape(W.shape), dY.sum(axis=0).sum(axis=1)]

    def backward(self, dY: Array) -> Array:
        """Undo `_unfold`: a pixel's gradient is the sum over every patch that it was part of."""
        W, b = self.parameters
        filter_height, filter_width, channels, _ = W.shape
        out_height, _, out_width, n = dY.shape
        dY = dY.reshape(out_height, len(b), -1)

        d_strips = np.zeros((len(self.X), filter_width * channels, out_width * n), dY.dtype)
        for i in range(filter_height):
            d_strips[i :: self.stride][:out_height] += W[i].reshape(-1, len(b)) @ dY

        d_columns = d_strips.reshape(len(self.X), filter_width, channels, out_width, n)
        dX = np.zeros(self.X.shape, dY.dtype)
        for j in range(filter_width):
            dX[:, :, j :: self.stride][:, :, :out_width] += d_columns[:, j]
        return self._inside(dX)

    def _unfold(self, X: Array) -> Array:
        """Return the patches as (output row, place in the patch, output column and example)."""
        filter_height, filter_width, channels, _ = self.parameters[0].shape
        require(
            filter_height <= X.shape[0] and filter_width <= X.shape[2],
            "the filters must fit inside the padded images",
        )
        # Cut each image row into strips as wide as the filter. This is the only copy.
        windows = sliding_window_view(X, filter_width, axis=2)[:, :, :: self.stride]
        strip = filter_width * channels
        strips = np.ascontiguousarray(windows.transpose(0, 4, 1, 2, 3)).reshape(len(X) * strip, -1)
        # A patch is the strips of consecutive rows, which already follow each other in memory.
        patches = sliding_window_view(strips, filter_height * strip, axis=0)
        return patches[:: self.stride * strip].mT

    def _pad(self, X: Array) -> Array:
        height, channels, width, n = X.shape
        border = 2 * self.padding
        padded = np.zeros((height + border, channels, width + border, n), X.dtype)
        self._inside(padded)[...] = X
        return padded

    def _inside(self, padded: Array) -> Array:
        edge = self.padding
        return padded[edge : padded.shape[0] - edge, :, edge : padded.shape[2] - edge]


class MaxPool(Layer):
    """Keep the largest value of each `size` x `size` window."""

    def __init__(self, size: int = 2) -> None:
        require_count("size", size)
        self.size = size

    def forward(self, X: Array) -> Array:
        height, channels, width, n = self.shape = X.shape
        size = self.size
        require(
            height % size == 0 and width % size == 0,
            "the pooling size must divide the height and width of the images",
        )
        windows = X.reshape(height // size, size, channels, width // size, size, n)
        # self.places[i, j] is a small image made of pixel (i, j) of every window.
        self.places = windows.transpose(1, 4, 0, 2, 3, 5).copy()
        Y: Array = self.places.max(axis=(0, 1))
        self.Y = Y
        return Y

    def backward(self, dY: Array) -> Array:
        """Send each window's gradient to its largest value, or to the first if several tie."""
        wins: Array = self.places == self.Y
        taken = np.zeros(dY.shape, bool)
        for place in np.ndindex(self.size, self.size):
            wins[place] &= ~taken
            taken |= wins[place]
        dX: Array = (wins * dY).transpose(2, 0, 3, 4, 1, 5).reshape(self.shape)
        return dX
