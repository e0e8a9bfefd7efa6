"""The proxy that makes `student.forward(X, Ws)` read like a plain call."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from grader.sandbox.child.wire import Reference


class Remote:
    """An object that stays in the student's process. It equals nothing but itself."""

    def __init__(
        self,
        reference: Reference,
        origin: "Origin",
        perform: Callable[["Origin", str, list[Any]], Any],
    ) -> None:
        self._reference, self._origin, self._perform = reference, origin, perform

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Such as numpy, asking whether this is an array.
            raise AttributeError(name)
        return self._perform(Origin(self, name), "get", [self, name])

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._perform(Origin(self, "", args, kwargs), "call", [self, args, kwargs])

    def __repr__(self) -> str:
        return f"<{self._reference.kind[:60]} object>"


class Origin(NamedTuple):
    """How the suite reached a value: as an attribute of `owner`, or by calling `owner`."""

    owner: Remote | None = None
    attribute: str = ""
    args: tuple[Any, ...] | None = None
    kwargs: dict[str, Any] = {}  # noqa: RUF012

    @property
    def name(self) -> str:
        """The last name in the chain. The suite chose it, so a hidden check may show it."""
        return self.attribute or (self.owner._origin.name if self.owner is not None else "")

    def text(self, show: Callable[[Any], str]) -> str:
        before = self.owner._origin.text(show) if self.owner is not None else ""
        if self.args is None:
            return ".".join(filter(None, (before, self.attribute)))
        named = [f"{key}={show(value)}" for key, value in self.kwargs.items()]
        return f"{before}({', '.join([*map(show, self.args), *named])})"


def brief(value: Any, depth: int = 0) -> str:
    """A value in about one line: small arrays in full, large ones by their shape."""
    if isinstance(value, np.ndarray):
        if value.size > 12 or value.ndim > 4 or not value.size:
            return f"<array of shape {value.shape}>"
        return brief(value.tolist(), -value.ndim)
    if isinstance(value, list | tuple | dict):
        if len(value) > 12 or depth > 1:
            return f"<{type(value).__name__} of {len(value)} items>"
        if isinstance(value, dict):
            pairs = (f"{brief(key)}: {brief(item, depth + 1)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        return f"[{', '.join(brief(item, depth + 1) for item in value)}]"
    if isinstance(value, float | np.floating):
        return repr(float(f"{value:.6g}"))
    if isinstance(value, Remote):
        return value._origin.attribute or repr(value)
    return str(getattr(value, "__name__", repr(value)))[:80]


def in_a_call(value: Any) -> str:
    """Like `brief`, but one of several arguments has less room."""
    if len(text := brief(value)) <= 70:
        return text
    if isinstance(value, np.ndarray):
        return f"<array of shape {value.shape}>"
    if isinstance(value, list) and all(isinstance(item, np.ndarray) for item in value):
        return f"<arrays of shapes {', '.join(str(item.shape) for item in value)}>"
    return brief(value, depth=2)


def in_full(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return np.array2string(value, 100, precision=8, separator=", ", threshold=400)
    if isinstance(value, list | tuple) and len(value) <= 12:
        return f"[{', '.join(map(in_full, value))}]"
    if isinstance(value, dict) and len(value) <= 12:
        return f"{{{', '.join(f'{brief(key)}: {in_full(item)}' for key, item in value.items())}}}"
    return brief(value)
