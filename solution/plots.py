"""The three kinds of picture that the assignments ask for."""

import math
from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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


def plot_digits(images: Array, titles: Sequence[str], per_row: int = 8) -> Figure:
    """Draw a grid of titled 28x28 pictures in a new figure."""
    columns, rows = min(len(images), per_row), math.ceil(len(images) / per_row)
    figure = plt.figure(figsize=(1.3 * columns, 1.5 * rows))
    for place, (image, title) in enumerate(zip(images, titles, strict=True), start=1):
        axes = figure.add_subplot(rows, columns, place, title=title, xticks=[], yticks=[])
        axes.imshow(image.reshape(28, 28), cmap="gray_r")
    return figure
