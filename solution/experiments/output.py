"""How the experiments print their tables and draw their figures."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import FigureBase
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator
from rich import box
from rich.console import Console
from rich.table import Table

from ..arrays import Array
from ..plots import plot_digits

# Colours that stay distinct to colour-blind readers (Okabe and Ito).
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00"]
STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "figure.constrained_layout.use": True,
    "figure.figsize": (8, 5),
    "font.size": 12,
    "legend.frameon": False,
    "savefig.dpi": 150,
}


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*header, box=box.SIMPLE_HEAD, show_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    print(f"\n{title}")
    Console(markup=False).print(table)


def print_reproduction(title: str, rows: Iterable[tuple[str, float, float]], places: int) -> None:
    """Print rows of what was measured, its published value and ours."""
    print_table(
        title,
        ["", "published", "reproduced"],
        [(what, f"{theirs:.{places}f}", f"{ours:.{places}f}") for what, theirs, ours in rows],
    )


def save(path: Path, title: str) -> None:
    """Give the current figure a title, then save and close it."""
    figure = plt.gcf()
    figure.suptitle(title, fontweight="bold")
    figure.savefig(path)
    plt.close(figure)
    print(f"Saved {path}")


def use_log_scale(axes: Axes) -> None:
    """Make the y axis logarithmic, with plain numbers on it."""
    axes.set_yscale("log")
    axes.minorticks_off()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 5)))
    axes.yaxis.set_major_formatter("{x:g}")


def shade_regions(axes: Axes, predict: Callable[[Array], Array], low: float, high: float) -> None:
    """Tint a square of the plane with the classes' colours, mixed by predicted probability."""
    side = np.linspace(low, high, 200)
    probabilities = predict(np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2))
    if probabilities.shape[1] == 1:
        probabilities = np.hstack([1 - probabilities, probabilities])
    colours = probabilities @ [to_rgb(colour) for colour in COLOURS[: probabilities.shape[1]]]
    picture = colours.reshape(len(side), len(side), 3)
    axes.imshow(picture, extent=(low, high, low, high), origin="lower", alpha=0.3)


def draw_guesses(figure: FigureBase, images: Array, labels: Array, guesses: Array) -> None:
    """Draw digits with their true and predicted labels, the mistakes in red."""
    titles = [f"true {a}\npredicted {b}" for a, b in zip(labels, guesses, strict=True)]
    for axes, right in zip(plot_digits(figure, images, titles), labels == guesses, strict=True):
        axes.title.set(color="black" if right else "firebrick", fontsize=12)
