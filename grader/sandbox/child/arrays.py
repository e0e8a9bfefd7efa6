"""Finding the floats that an object can reach, however its author stores them."""

import types
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

MAX_OBJECTS = 20_000


class Slot(NamedTuple):
    value: np.ndarray
    write: Callable[[np.ndarray], None]


def reachable(root: Any, is_students: Callable[[type], bool]) -> dict[str, Slot]:
    """Float arrays, lists of floats and lone floats, by a path such as `.layers[0].W`."""
    if _holds_floats(root):
        return {"": Slot(np.asarray(root), partial(_overwrite, root))}
    slots: dict[str, Slot] = {}
    seen = {id(root)}
    queue = deque([("", root)])
    while queue and len(seen) < MAX_OBJECTS:
        parent_path, parent = queue.popleft()
        for step, value, replace in _members(parent, is_students):
            path = parent_path + step
            if isinstance(value, float | np.floating):
                slots[path] = Slot(np.array(value), partial(_replace_float, replace))
            elif id(value) not in seen:
                seen.add(id(value))
                if _holds_floats(value):
                    slots[path] = Slot(np.asarray(value), partial(_overwrite, value))
                else:
                    queue.append((path, value))
    return slots


def _holds_floats(value: Any) -> bool:
    if isinstance(value, np.ndarray) or _is_pandas(value):
        return bool(np.asarray(value).dtype.kind == "f")
    return (
        isinstance(value, list)
        and any(isinstance(item, float | np.floating) for item in value)
        and all(isinstance(item, int | float | np.floating) for item in value)
    )


def _is_pandas(value: Any) -> bool:
    return hasattr(type(value), "iloc")


def _replace_float(replace: Callable[[Any], None], value: np.ndarray) -> None:
    with suppress(TypeError, AttributeError):  # A tuple's item cannot be a trained parameter.
        replace(float(value))


def _overwrite(target: Any, value: np.ndarray) -> None:
    if isinstance(target, list):
        target[:] = value.tolist()
    elif _is_pandas(target):
        target.iloc[:] = value.astype(np.asarray(target).dtype)
    elif target.flags.writeable:
        target[...] = value


def _members(
    parent: Any, is_students: Callable[[type], bool]
) -> Iterator[tuple[str, Any, Callable[[Any], None]]]:
    if isinstance(parent, dict):
        keys = list(parent)
    elif isinstance(parent, list | tuple | deque) or getattr(parent, "dtype", None) == np.object_:
        keys = list(range(len(parent)))
    else:
        keys = []
    for key in keys:
        yield f"[{key!r}]", parent[key], partial(_set_item, parent, key)
    if is_students(type(parent)) or isinstance(parent, types.SimpleNamespace):
        # Class attributes count: beginners often declare `weights = []` there.
        names = [*getattr(parent, "__dict__", ())]
        names += [name for base in type(parent).__mro__ if is_students(base) for name in vars(base)]
        for name in dict.fromkeys(names):
            declared = getattr(type(parent), name, None)
            computed = isinstance(declared, property | types.FunctionType)
            if not computed and not name.startswith("__") and hasattr(parent, name):
                yield f".{name}", getattr(parent, name), partial(setattr, parent, name)
    elif isinstance(parent, types.FunctionType):
        for name, cell in zip(parent.__code__.co_freevars, parent.__closure__ or (), strict=True):
            with suppress(ValueError):
                yield f".<{name}>", cell.cell_contents, partial(setattr, cell, "cell_contents")


def _set_item(parent: Any, key: Any, value: Any) -> None:
    parent[key] = value
