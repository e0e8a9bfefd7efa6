"""A matplotlib figure as plain data. Decoding checks the shapes, so suites can rely on them."""

import numpy as np
from msgspec import Struct


class Series(Struct, kw_only=True):
    """What one call of `plot` or `scatter` drew."""

    x: np.ndarray
    y: np.ndarray
    colors: np.ndarray  # RGBA: one row, or a row per point.
    joined: bool
    marked: bool
    label: str = ""  # What a legend calls it, however the legend was built.

    def __post_init__(self) -> None:
        if self.x.ndim != 1 or self.x.shape != self.y.shape or self.colors.shape[1:] != (4,):
            raise ValueError("a misshapen series")
        self.x, self.y = self.x.astype(float), self.y.astype(float)
        if len(self.colors) not in (1, len(self.x)):
            raise ValueError("a series with the wrong number of colours")

    @property
    def point_colors(self) -> np.ndarray:
        return np.broadcast_to(self.colors, (len(self.x), 4))


class Panel(Struct, kw_only=True):
    """One set of axes. A label that it shares with the figure or its neighbours counts."""

    title: str
    xlabel: str
    ylabel: str
    series: list[Series]
    images: list[np.ndarray]


class Figure(Struct, kw_only=True):
    """A figure when it was shown, saved, cleared or left. Its states share one `number`."""

    number: int
    title: str
    panels: list[Panel]
    png: bytes = b""

    @property
    def named_series(self) -> int:
        """The most series that a legend names on one set of axes."""
        return max((sum(bool(s.label) for s in panel.series) for panel in self.panels), default=0)
