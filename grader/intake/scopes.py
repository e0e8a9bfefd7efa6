"""Python's scopes, and what code does with the names in them."""

import ast
from dataclasses import dataclass, field

Dotted = tuple[str, ...]

_DEPTH = 100


@dataclass
class Effects:
    """What running some code does with global names. A called method appears as ".name"."""

    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    stores: set[str] = field(default_factory=set)  # Surely changed, as by `x[0] = 1`.
    patches: set[str] = field(default_factory=set)  # Those of them changed by `x.y = 1`.
    touches: set[str] = field(default_factory=set)  # Perhaps changed, as by `x.build()`.
    passes: set[tuple[str, str]] = field(default_factory=set)  # (callee, argument)
    parameters: set[str] = field(default_factory=set)
    stores_in_argument: bool = False
    calls_argument: bool = False
    loops: bool = False
    updates: bool = False  # As in `w -= rate * gradient`.


class Scope:
    """`kind` is "class", "function", "comprehension", or "block" for the top level's branches."""

    def __init__(self, kind: str, parent: "Scope | None", effects: Effects) -> None:
        self.kind = kind
        self.effects = effects
        self.names: set[str] = set()
        self.declared: set[str] = set()  # By `global`.
        self.outward: list[Scope] = [self, *parent.outward] if parent else [self]
        if len(self.outward) > _DEPTH:
            raise RecursionError

    def inner(self, kind: str) -> "Scope":
        return Scope(kind, self, self.effects)

    def is_global(self, name: str) -> bool:
        for scope in self.outward:
            if scope.kind == "block" or name in scope.declared:
                break
            if name in scope.names and (scope is self or scope.kind != "class"):
                return False
        return True

    def has_set(self, name: str) -> bool:
        """Whether the statement itself has surely bound this global by now."""
        for scope in self.outward:
            if scope.kind == "function":
                break
            if scope.kind == "block" and name in scope.names:
                return True
        return False


def dotted(node: ast.AST) -> Dotted:
    """`a.b.c` -> ("a", "b", "c"); empty for any other expression."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return (node.id, *reversed(parts)) if isinstance(node, ast.Name) else ()


def root(node: ast.AST) -> str:
    """`a[0].b` -> "a"; empty for any other expression."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def spread(seeds: set[str], edges: dict[str, set[str]]) -> set[str]:
    """The seeds, and all that the edges lead to."""
    found = set(seeds)
    pending = list(found)
    while pending:
        fresh = edges.get(pending.pop(), set()) - found
        found |= fresh
        pending += fresh
    return found
