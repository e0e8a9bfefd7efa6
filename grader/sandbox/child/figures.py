"""Catching every figure, whether it is shown, saved, cleared, closed, returned or left open."""

import hashlib
import io
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from grader.sandbox.child import figure_data
from grader.sandbox.child.messages import Drawn
from grader.sandbox.child.wire import Channel

MAX_FIGURES = 200
MAX_RENDERED_ARTISTS = 600  # A picture is only feedback, so it must not cost much of the limit.
PLAIN_PICTURES = 2  # After so many figures, only one that compares named curves is rendered.
PICTURE_PIXELS = 560

_save = Figure.savefig


def warm_up() -> None:
    """Load the backend and fonts once, in the process that is forked."""
    plt.plot([0, 1], label="warm")
    plt.legend()
    _render(plt.gcf())
    plt.close("all")


class Figures:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._numbers = itertools.count()
        self._tracked: dict[Figure, int] = {}
        self._sent: set[bytes] = set()
        self._pictures: int | None = None
        self._clearing = False
        self._install()

    def reset(self) -> None:
        if self._tracked:
            plt.close("all")
            self._tracked = {}

    @contextmanager
    def reported(self, pictures: int) -> Iterator[None]:
        for figure in [each for each in self._tracked if _artists(each.axes)]:
            plt.close(figure)
            del self._tracked[figure]
        self._pictures, self._sent = pictures, set()
        try:
            yield
        finally:
            for figure in self._tracked:
                self._report(figure)
            self._pictures = None

    def _report(self, figure: Figure) -> None:
        if self._pictures is None or self._clearing or len(self._sent) >= MAX_FIGURES:
            return
        if not (artists := _artists(figure.axes)):
            return
        with suppress(Exception):  # A figure that cannot be read must not fail the call.
            data = figure_data.read(figure, self._tracked.get(figure, -1))
            state = hashlib.sha256(self._channel.encode(Drawn(data))).digest()
            if state in self._sent:
                return
            self._sent.add(state)
            wanted = len(self._sent) <= PLAIN_PICTURES or data.named_series > 1
            if self._pictures and wanted and artists <= MAX_RENDERED_ARTISTS:
                self._pictures -= 1
                with suppress(Exception):
                    data.png = _render(figure)
            self._channel.send(Drawn(data), limited=True)

    def _install(self) -> None:
        create = Figure.__init__

        def track(figure: Figure, *args: Any, **kwargs: Any) -> None:
            create(figure, *args, **kwargs)
            if len(self._tracked) < MAX_FIGURES:
                self._tracked[figure] = next(self._numbers)

        def show(*_: Any, block: bool | None = None, **__: Any) -> None:
            if block is not False and not plt.isinteractive():
                for number in plt.get_fignums():
                    self._report(plt.figure(number))
                plt.close("all")

        def ignore(*_: Any, **__: Any) -> None:
            pass

        replacements: list[tuple[Any, str, Callable[..., Any]]] = [
            (Figure, "__init__", track),
            (Figure, "savefig", lambda figure, *_, **__: self._report(figure)),
            (Figure, "clear", self._reporting_first(Figure.clear)),
            (Axes, "clear", self._reporting_first(Axes.clear)),
            (plt, "savefig", lambda *_, **__: self._report(plt.gcf())),
            (plt, "show", show),
            *((Figure, name, ignore) for name in ("show", "waitforbuttonpress")),
            *((plt, name, ignore) for name in ("pause", "draw", "switch_backend")),
            (matplotlib, "use", ignore),
        ]
        for owner, name, replacement in replacements:
            setattr(owner, name, replacement)

    def _reporting_first(self, clear: Callable[..., Any]) -> Callable[..., Any]:
        def report_and_clear(target: Any, *args: Any, **kwargs: Any) -> Any:
            whole = isinstance(target, Figure)
            begun = hasattr(target, "_axstack" if whole else "_children")  # __init__ clears too.
            if self._clearing or not begun or not _artists(target.axes if whole else [target]):
                return clear(target, *args, **kwargs)
            self._report(target.figure)
            self._tracked[target.figure] = next(self._numbers)
            self._clearing = True
            try:
                return clear(target, *args, **kwargs)
            finally:
                self._clearing = False

        return report_and_clear


def _artists(panels: list[Axes]) -> int:
    return sum(len(axes.lines) + len(axes.collections) + len(axes.images) for axes in panels)


def _render(figure: Figure) -> bytes:
    png = io.BytesIO()
    dpi = PICTURE_PIXELS / max(figure.get_size_inches())
    _save(figure, png, format="png", dpi=dpi, metadata={"Software": None})
    return png.getvalue()
