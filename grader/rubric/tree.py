"""YAML as a tree that remembers the file and line of every value.

Scalars stay text until the field that they fill is known. YAML's own guesses would make a part
called `no` false, and the seed `0012` ten.
"""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import yaml

from grader.model.errors import UsageError
from grader.model.text import decode

MAX_BYTES = 1_000_000
MAX_VALUES = 200_000  # Aliases can make a small file hold any number.

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Node(NamedTuple):
    """`value` is None for `null`. A key with nothing after it holds an empty mapping."""

    value: "str | list[Node] | dict[str, Node] | None"
    file: Path
    line: int
    beside: tuple[str, ...] = ()  # If an extending rubric added it: the keys that were there.

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def blank(self) -> bool:
        return self.value is None or self.value == {}

    def at(self, *keys: str) -> "Node":
        """The node under these keys, or the last one on the way there."""
        node = self
        for key in keys:
            node = node.entries.get(key, node)
        return node

    def error(self, message: str) -> UsageError:
        return UsageError(f"{self.file}, line {self.line}: {message}")


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word."""
    choices = list(known)
    if close := get_close_matches(word, choices, n=1):
        return f"did you mean {close[0]!r}?"
    if not choices:
        return "there are none"
    return f"choose from {', '.join(choices[:15])}" + ", ..." * (len(choices) > 15)


def read(path: Path) -> Node:
    text = _text(path)
    try:
        root = yaml.compose(text, _LOADER)
        return _node(root, path, 1, iter(range(MAX_VALUES))) if root else Node({}, path, 1)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, path, text) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise Node(None, path, line).error("remove the control character") from None
    except (RecursionError, StopIteration):
        raise UsageError(f"{path}: its nesting or aliases go too far; write them out") from None


def merge(base: Node, change: Node) -> Node:
    """Mappings merge, `null` removes an entry, and anything else replaces it."""
    if change.value == {}:
        return base
    if not (base.entries and change.entries):
        return change
    entries = dict(base.entries)
    for key, node in change.entries.items():
        if key not in entries:
            entries[key] = node._replace(beside=tuple(base.entries))
        elif node.value is None:
            del entries[key]
        else:
            entries[key] = merge(entries[key], node)
    return change._replace(value=entries)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES:,} bytes")
        return decode(data)[0].replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
    except OSError as error:
        raise UsageError(f"{path}: cannot read this rubric: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(f"{path}: cannot read this rubric: {error}") from None


def _node(source: yaml.Node, file: Path, line: int, allowance: Iterator[int]) -> Node:
    next(allowance)
    if isinstance(source, yaml.MappingNode):
        return Node(_entries(source, file, allowance), file, line)
    if isinstance(source, yaml.SequenceNode):
        items = [_node(item, file, item.start_mark.line + 1, allowance) for item in source.value]
        return Node(items, file, line)
    if source.tag.endswith(":null"):
        return Node(None if source.value else {}, file, line)
    return Node(source.value, file, line)


def _entries(source: yaml.MappingNode, file: Path, allowance: Iterator[int]) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for key, value in source.value:
        node = _node(value, file, key.start_mark.line + 1, allowance)
        if not isinstance(key, yaml.ScalarNode):
            raise node.error("a key must be one word")
        if first := entries.get(key.value):
            raise node.error(f"{key.value!r} is already given on line {first.line}; keep one")
        entries[key.value] = node
    if (shared := entries.pop("<<", None)) is None:  # YAML's merge key
        return entries
    for defaults in shared.value if isinstance(shared.value, list) else [shared]:
        if not isinstance(defaults.value, dict):
            raise shared.error("<< must name a mapping, as in <<: *defaults")
        entries = defaults.entries | entries
    return entries


def _syntax_error(error: yaml.MarkedYAMLError, file: Path, text: str) -> UsageError:
    mark = error.problem_mark
    line = mark.line + 1 if mark else 1
    typed = "".join(text.split("\n")[line - 1 : line])
    problem = error.problem or ""
    if "\t" in typed:
        message = "there is a tab here; YAML needs spaces"
    elif "cannot start any token" in problem:
        message = "YAML cannot start with `, @ or %; remove it, or put the text in quotes"
    elif "another document" in problem:
        message = "a rubric is one YAML document; remove this --- line"
    elif "mapping values" in problem:
        message = "check the indentation, and put text that holds ': ' in quotes"
    else:
        start = (
            f" {error.context} on line {error.context_mark.line + 1}" if error.context_mark else ""
        )
        message = f"{problem}{start}; check the indentation, brackets and quotes"
    return Node(None, file, line).error(message)
