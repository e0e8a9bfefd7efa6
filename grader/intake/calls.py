"""Who calls whom in a module, and so which statements run the graded code."""

import ast
from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum

from grader.intake.scopes import Effects, root, spread
from grader.intake.statements import DEFINITIONS, Statement


class Role(IntEnum):
    SETUP = 0
    TRIAL = 1  # It calls graded code, or stands under the `__main__` guard.
    TRAINING = 2  # It runs graded code that loops and updates, or uses the result.


class Calls:
    """Functions and classes go by their names, and the methods of any class by ".name"."""

    def __init__(self, statements: list[Statement], graded: set[str]) -> None:
        self.bodies: list[tuple[str, Effects]] = []
        self.callers: dict[str, set[str]] = defaultdict(set)
        self.writers: dict[str, set[str]] = defaultdict(set)
        entries = set(graded)
        for each in statements:
            self._add(each)
            if each.defines & graded:
                entries |= {key for key in each.later if key[:1] == "." and "__" not in key}
        self.callers.pop("", None)
        self.factories = {name for each in statements for name in _factory(each.node)}
        self.graded = spread(entries, self.callers)
        unseen = graded - {name for name, _ in self.bodies}  # Imported: it may do anything.
        self.loops = spread(self.having(lambda body: body.loops) | unseen, self.callers)
        self.updates = spread(self.having(lambda body: body.updates) | unseen, self.callers)
        self.fillers = spread(self.having(lambda body: body.stores_in_argument), self.callers)
        self._drivers = self.having(lambda body: body.calls_argument) - self.factories

    def _add(self, statement: Statement) -> None:
        for key, body in statement.later.items():
            name = key or min(statement.now.binds, default="")
            self.bodies.append((name, body))
            for callee in body.calls - {".__init__"}:
                self.callers[callee].add(name)
            for written in body.binds | body.stores | body.touches:
                self.writers[written].add(name)
        for name, value in statement.values:
            self.callers[root(value)].add(name)
        if isinstance(statement.node, ast.ClassDef):
            for base in statement.node.bases:
                self.callers[root(base)].add(statement.node.name)

    def having(self, test: Callable[[Effects], object]) -> set[str]:
        return {name for name, body in self.bodies if test(body)}

    def role(self, now: Effects) -> Role:
        run = now.calls | {argument for callee, argument in now.passes if callee in self._drivers}
        if self.graded.isdisjoint(run):
            return Role.SETUP
        trains = (now.loops or run & self.loops) and (now.updates or run & self.updates)
        return Role.TRAINING if trains else Role.TRIAL


def _factory(node: ast.stmt) -> list[str]:
    """The name of a function that returns a function, or of a class whose objects are callable."""
    if not isinstance(node, DEFINITIONS):
        return []
    inner = {each.name for each in node.body if isinstance(each, DEFINITIONS)}
    match node.body[-1]:
        case ast.Return(ast.Lambda()):
            return [node.name]
        case ast.Return(ast.Name(name) | ast.Call(args=[ast.Name(name), *_])) if name in inner:
            return [node.name]
    return [node.name] if "__call__" in inner else []
