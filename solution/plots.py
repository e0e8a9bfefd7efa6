"""The three kinds of picture that the assignments ask for."""

import math
from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from .arrays import Array


def scatter_classes(axes: Axes, points: Array, labels: Array) -> None:
    """Draw points in the plane, a colour per class."""
    for label in np.unique(labels).astype(int):
        x, y = points[labels == label].T
        axes.scatter(x, y, s=12, color=f"C{label}", linewidths=0, label=f"class {label}")
    axes.set_aspect("equal")


def plot_rates(curves: Mapping[float, Array], xlabel: str, ylabel: str) -> None:
    """Draw one curve per learning rate in a new figure."""
    _, axes = plt.subplots()
    for rate, curve in curves.items():
        axes.plot(np.arange(1, len(curve) + 1), curve, label=f"rate {rate:g}")
    axes.set(xlabel=xlabel, ylabel=ylabel)
    axes.legend()


def plot_digits(figure: FigureBase, images: Array, titles: Sequence[str]) -> list[Axes]:
    """Fill a figure with titled 28x28 pictures, eight to a row."""
    rows, columns = math.ceil(len(images) / 8), min(len(images), 8)
    grid = [figure.add_subplot(rows, columns, place + 1) for place in range(len(images))]
    for axes, image, title in zip(grid, images, titles, strict=True):
        axes.imshow(image.reshape(28, 28), cmap="gray_r")
        axes.set_title(title)
        axes.set_axis_off()
    return grid
