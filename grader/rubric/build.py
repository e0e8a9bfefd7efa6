"""From the tree to the model's classes, so that a wrong value is named with its line."""

import os
from datetime import datetime
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
import yaml

from grader.model.assignment import Assignment
from grader.rubric.tree import Node, suggest

FILLED_IN = ("name", "seed")  # An assignment gets these from its key and from the top level.

_NAME_RULE = "start it with a letter, then use only letters, digits and _"


@cache
def fields(kind: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    """The fields that a rubric may give."""
    filled_in = FILLED_IN if kind is Assignment else ()
    return {f.name: f for f in msgspec.structs.fields(kind) if f.name not in filled_in}


def build(node: Node, kind: Any, label: str) -> Any:
    """The value of type `kind` that `node` spells. `label` is what messages call it."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return build(node, args[0], label)
    if origin is dict:
        return {key: _entry(key, item, *args) for key, item in _mapping(node, label).items()}
    if origin is list:
        if not isinstance(node.value, list):
            raise node.error(f"{label} must be a list, as in [one, two]")
        return [build(item, args[0], f"an item of {label}") for item in node.value]
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return _struct(node, kind, label)
    if not isinstance(node.value, str):
        raise node.error(f"{label} must be one value; put text with ':', '[' or '{{' in quotes")
    try:
        return _scalar(node.value, kind, node.file)
    except (KeyError, ValueError, msgspec.ValidationError):
        raise node.error(f"{label} must be {_wanted(kind)}, not {node.value[:60]!r}") from None


def _mapping(node: Node, label: str, example: str = "name") -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise node.error(f"{label} must hold 'key: value' entries, as in {{{example}: ...}}")
    return node.value


def _entry(key: str, node: Node, key_kind: Any, kind: Any) -> Any:
    try:
        msgspec.convert(key, key_kind)
    except msgspec.ValidationError:
        raise node.error(f"{key!r} cannot be a name; {_NAME_RULE}") from None
    if node.value is None:
        raise node.error(f"there is no {key!r} for null to remove; {suggest(key, node.beside)}")
    return build(node, kind, repr(key))


def _struct(node: Node, kind: type[msgspec.Struct], label: str) -> msgspec.Struct:
    known = fields(kind)
    entries = _mapping(node, label, next(iter(known)))
    for key, item in entries.items():
        if key not in known:
            raise item.error(f"unknown key {key!r} in {label}; {_fix(key, item, kind)}")
    values = {k: build(item, known[k].type, k) for k, item in entries.items() if not item.blank}
    if missing := [key for key, field in known.items() if field.required and key not in values]:
        fix = f", since it is new; {suggest(label[1:-1], node.beside)}" if node.beside else ""
        raise node.error(f"{label} needs {', '.join(missing)}{fix}")
    return kind(**values)


def _fix(key: str, node: Node, kind: type[msgspec.Struct]) -> str:
    """The likely cure for a key that `kind` does not have."""
    if kind is Assignment and key in FILLED_IN:
        return "it goes at the top of the file" if key == "seed" else "did you mean 'title'?"
    if ":" in key:
        return "put a space after the colon"
    fix = suggest(key, fields(kind))
    if node.value == {} and not fix.endswith("?"):
        return "inside { } a comma ends a value, so quote such text and write 2,5 as 2.5"
    return fix


def _scalar(text: str, kind: Any, file: Path) -> Any:
    if kind is str:
        return text
    if kind is bool:
        return yaml.SafeLoader.bool_values[text.lower()]
    if kind is Path:
        return Path(os.path.realpath(file.parent / text.replace("\\", "/")))
    if kind is datetime:
        if ":" not in text:  # A bare date could mean either end of the day.
            raise ValueError(text)
        return datetime.fromisoformat(text)
    return msgspec.convert(get_args(kind)[0](text), kind)  # Every number has bounds: no NaN.


def _wanted(kind: Any) -> str:
    if get_origin(kind) is not Annotated:
        return {
            bool: "true or false",
            Path: "a path",
            datetime: "a date and a time of day, as in 2026-03-02 23:59",
        }[kind]
    number, bounds = get_args(kind)
    low = f"above {bounds.gt}" if bounds.ge is None else f"from {bounds.ge}"
    high = "" if bounds.le is None else f" up to {bounds.le:.0f}"
    return f"{'a whole number' if number is int else 'a number like 2.5,'} {low}{high}"
