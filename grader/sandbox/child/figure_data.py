"""Reading a matplotlib figure into plain data."""

from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, QuadMesh
from matplotlib.colors import to_rgba_array
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from grader.model.figure import Figure, Panel, Series

MAX_SERIES = 2000


def read(figure: matplotlib.figure.Figure, number: int) -> Figure:
    drawn = {axes: _series(axes) for axes in figure.axes}
    everything = [pair for pairs in drawn.values() for pair in pairs]
    for legend in figure.legends:
        _apply(legend, everything)
    for legend in figure.legends:
        for pairs in drawn.values():  # One legend may serve several panels in the same colours.
            if not any(series.label for _, series in pairs):
                _apply(legend, pairs)
    for axes, pairs in drawn.items():
        for legend in (child for child in axes.get_children() if isinstance(child, Legend)):
            _apply(legend, pairs + [pair for pair in everything if pair[0].axes is not axes])
    panels = [_panel(figure, axes, [s for _, s in pairs]) for axes, pairs in drawn.items()]
    return Figure(number=number, title=figure.get_suptitle(), panels=panels)


def _panel(figure: matplotlib.figure.Figure, axes: Axes, series: list[Series]) -> Panel:
    def shared(label: str, group: Any) -> str:
        others = [other for other in figure.axes if group.joined(axes, other)]
        return next(filter(None, (getattr(each, label)() for each in [axes, *others])), "")

    meshes = [each for each in axes.collections if isinstance(each, QuadMesh)]
    colour_bar = hasattr(axes, "_colorbar")
    return Panel(
        title=" ".join(filter(None, map(axes.get_title, ("left", "center", "right")))),  # type: ignore[arg-type]
        xlabel=shared("get_xlabel", axes.get_shared_x_axes()) or figure.get_supxlabel(),
        ylabel=shared("get_ylabel", axes.get_shared_y_axes()) or figure.get_supylabel(),
        series=[] if colour_bar else series,
        images=[] if colour_bar else [_as_seen(each, axes) for each in [*axes.images, *meshes]],
    )


def _as_seen(image: Any, axes: Axes) -> np.ndarray:
    """Its values, with the row that is drawn at the top first."""
    if isinstance(image, QuadMesh):
        first, last = np.asarray(image.get_coordinates())[[0, -1], 0, 1]
    else:
        first, last = image.get_extent()[2:][:: -1 if image.origin == "upper" else 1]
    values = np.atleast_1d(_floats(image.get_array()))
    return values if (first > last) != axes.yaxis_inverted() else values[::-1].copy()


def _floats(values: Any) -> np.ndarray:
    return np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)


def _series(axes: Axes) -> list[tuple[Any, Series]]:
    found: list[tuple[Any, Series]] = []

    def add(artist: Any, xy: Any, joined: bool, marked: bool) -> None:
        x, y = _floats(xy).reshape(-1, 2).T
        colors = _colors(artist)
        colors = np.resize(colors, (len(x), 4)) if len(colors) != 1 else colors
        if artist.get_visible() and len(x):
            found.append((artist, Series(x=x, y=y, colors=colors, joined=joined, marked=marked)))

    for line in axes.lines[:MAX_SERIES]:
        marked = str(line.get_marker()) not in ("None", "none", "", " ")
        add(line, line.get_xydata(), line.get_linestyle() != "None", marked)
    for collection in axes.collections[:MAX_SERIES]:
        collection.update_scalarmappable()
        if isinstance(collection, PathCollection):
            add(collection, collection.get_offsets(), False, True)
        elif isinstance(collection, LineCollection):
            for segment in collection.get_segments()[:MAX_SERIES]:
                add(collection, segment, True, False)
    return found[:MAX_SERIES]


def _colors(artist: Any) -> np.ndarray:
    if isinstance(artist, Line2D):
        joined = artist.get_linestyle() != "None"
        choices = [artist.get_color()] if joined else []
        choices += [artist.get_markerfacecolor(), artist.get_markeredgecolor()]
    else:
        choices = [artist.get_facecolor(), artist.get_edgecolor()]
    opaque = (colors for colors in map(to_rgba_array, choices) if colors[:, 3].any())
    return next(opaque, np.zeros((1, 4)))


def _apply(legend: Legend, pairs: list[tuple[Any, Series]]) -> None:
    """Give each entry's text to the series that a reader would take it for."""
    for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
        if handle is None or not legend.get_visible():
            continue
        color, label = _colors(handle)[0, :3], text.get_text()
        alike = [
            (artist.get_label() != label, _style(artist) != _style(handle), index)
            for index, (artist, series) in enumerate(pairs)
            if not series.label and (series.colors[0, :3] == color).all()
        ]
        if alike:
            pairs[min(alike)[2]][1].label = label


def _style(artist: Any) -> str:
    return f"{artist.get_linestyle()} {artist.get_marker()}" if isinstance(artist, Line2D) else ""
