"""Turning what student code returns into plain data, where it is data at all."""

import numbers
from collections import deque
from collections.abc import Callable, Mapping, MappingView
from decimal import Decimal
from typing import Any

import numpy as np

from grader.sandbox.child.wire import DTYPES, MAX_ARRAY_BYTES, TooLarge

MAX_DEPTH = 24
MAX_ITEMS = 400_000
_SCALARS = (str, np.bool_, numbers.Real, Decimal)
_SEQUENCES = (list, tuple, deque, range, MappingView)
_USUAL = (np.ndarray, list, tuple, dict)  # These skip the slow questions to abstract classes.


class Held:
    """Marks an object that stays in this process, even if msgpack could encode it."""

    def __init__(self, value: Any) -> None:
        self.value = value


def plain(value: Any, is_students: Callable[[type], bool], keep: bool = False) -> Any:
    items, array_bytes = 0, 0

    def convert(value: Any, depth: int) -> Any:
        nonlocal items, array_bytes
        items += 1
        if type(value) is float or value is None:
            return value
        if depth > MAX_DEPTH or items > MAX_ITEMS:
            raise TooLarge("the value is too large to be an answer, or it contains itself")
        unusual = type(value) not in _USUAL
        if unusual and isinstance(value, _SCALARS):
            return _scalar(value)
        if keep and depth and not _comes_back_alike(value):
            return Held(value)
        if hasattr(type(value), "__array__"):
            array = np.asarray(value)
            array_bytes += array.nbytes
            if array_bytes > MAX_ARRAY_BYTES:
                raise TooLarge("the value is too large to be an answer")
            return (
                _numeric(array)
                if array.dtype.kind in "biuf"
                else convert(array.tolist(), depth + 1)
            )
        if unusual and _has_own_methods(type(value), is_students):
            return Held(value)
        if depth and isinstance(value, tuple) and is_students(type(value)):
            return Held(value)  # Inside an answer, it may be passed back and read by name.
        if type(value) is dict or (unusual and isinstance(value, Mapping)):
            return {_key(key): convert(item, depth + 1) for key, item in value.items()}
        if isinstance(value, _SEQUENCES):
            return [convert(item, depth + 1) for item in value]  # type: ignore[union-attr]
        return Held(value)

    return convert(value, 0)


def warm_up() -> None:
    """An abstract class searches all its subclasses when it first meets a type. Do that once."""
    plain([plain, Held, Held(0), 0, np.int64(0), np.float32(0), np.float64(0)], lambda _: False)


def _comes_back_alike(value: Any) -> bool:
    if type(value) is dict:
        return all(isinstance(key, str | int) for key in value)
    return value.dtype.kind in "biuf" if type(value) is np.ndarray else type(value) in (list, tuple)


def _scalar(value: Any) -> bool | int | float | str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
        return int(value)
    return float(value)


def _key(key: Any) -> bool | int | float | str:
    is_number = type(key) is not str and isinstance(key, numbers.Real | Decimal)
    return _scalar(key if is_number else str(key))


def _numeric(array: np.ndarray) -> np.ndarray:
    return array if array.dtype.str[1:] in DTYPES else array.astype(float)


def _has_own_methods(kind: type, is_students: Callable[[type], bool]) -> bool:
    """A model may subclass list or dict; a named tuple is only data."""
    return any(
        callable(member) and not name.startswith("_")
        for base in kind.__mro__
        if is_students(base)
        for name, member in vars(base).items()
    )
