"""The geometry of a small SVG line chart. Drawing it with matplotlib would take 60 ms a page."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from grader.model.run import Curve

LEFT, RIGHT, TOP, BOTTOM = 52, 348, 10, 150  # The plot's edges in a 360 x 172 picture.
MAX_POINTS = 150
LOG_RATIO = 100  # A wider range than this would flatten one of the curves.
HUGE = 1e300  # Larger values are drawn here, so that no difference overflows.

Point = tuple[float, float | None]


class Axis(NamedTuple):
    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def position(self, value: float) -> float:
        scale = math.log10 if self.log else float
        span = scale(self.high) - scale(self.low)
        share = (scale(value) - scale(self.low)) / span if span else 0.5
        return self.start + share * (self.end - self.start)

    @property
    def ticks(self) -> list[tuple[int, str]]:
        """Positions and labels: both ends and a round value near the middle."""
        mean = self.low**0.5 * self.high**0.5 if self.log else (self.low + self.high) / 2
        middle = float(f"{mean:.2g}")
        values = [self.low, self.high]
        if self.low < middle < self.high:
            values += [middle] * (abs(self.position(middle) - self.position(mean)) < 20)
        return [(round(self.position(value)), _label(value)) for value in dict.fromkeys(values)]


class Chart(NamedTuple):
    x: Axis
    y: Axis
    actual: str  # SVG path data
    expected: str
    gaps: bool  # Some of the student's values are not finite.


def chart(curve: Curve) -> Chart | None:
    """None if there is nothing to draw."""
    actual, expected = _points(curve.x, curve.actual), _points(curve.x, curve.expected)
    xs = [x for x, _ in actual + expected]
    ys = [y for _, y in actual + expected if y is not None]
    if not ys:
        return None
    low, high = min(ys), max(ys)
    across = Axis(min(xs), max(xs), LEFT, RIGHT)
    up = Axis(low, high, BOTTOM, TOP, log=0 < low < high / LOG_RATIO)
    paths = _path(actual, across, up), _path(expected, across, up)
    return Chart(across, up, *paths, gaps=None in curve.actual)


def _points(xs: Sequence[float], ys: Sequence[float | None]) -> list[Point]:
    """Evenly spaced points, the last one included. The stride is odd, to keep a zigzag."""
    size = min(len(xs), len(ys))
    chosen = [*range(0, size - 1, math.ceil(size / MAX_POINTS) | 1), size - 1] if size else []
    return [(x, _bounded(ys[i])) for i in chosen if (x := _bounded(xs[i])) is not None]


def _bounded(value: float | None) -> float | None:
    if value is None or not math.isfinite(value):
        return None
    return value if abs(value) < HUGE else math.copysign(HUGE, value)


def _path(points: list[Point], across: Axis, up: Axis) -> str:
    steps, joined = [], False
    for x, y in points:
        if y is not None:
            spot = f"{across.position(x):.1f} {up.position(y):.1f}"
            steps.append(f"L{spot}" if joined else f"M{spot}h0")  # h0 shows a lone point.
        joined = y is not None
    return "".join(steps)


def _label(value: float) -> str:
    return f"{value:.0f}" if 100 <= abs(value) < 1e6 else f"{value:.3g}"
