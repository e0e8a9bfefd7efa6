"""Telling a module's definitions and set-up from its experiments."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import IntEnum

from grader.intake.facts import Effects, dotted, root
from grader.intake.statements import DEFINITIONS, IMPORTS, Statement


class Role(IntEnum):
    SETUP = 0
    TRIAL = 1  # It calls graded code, or stands under the `__main__` guard.
    TRAINING = 2  # It runs graded code that loops and updates, or uses the result.


def spread(seeds: Iterable[str], edges: dict[str, set[str]]) -> set[str]:
    """The seeds, and all that the edges lead to."""
    found = set(seeds)
    pending = list(found)
    while pending:
        fresh = edges.get(pending.pop(), set()) - found
        found |= fresh
        pending += fresh
    return found


def _factories(node: ast.stmt) -> list[str]:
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


class Calls:
    """Who calls whom among a module's functions, classes and ".methods"."""

    def __init__(self, statements: list[Statement], graded: set[str]) -> None:
        self.bodies: list[tuple[str, Effects]] = []
        self.callers: dict[str, set[str]] = defaultdict(set)
        entries = set(graded)
        for each in statements:
            for key, effects in each.later.items():
                self.bodies += [(name, effects) for name in ([key] if key else each.now.binds)]
            if each.defines & graded:
                entries |= {key for key in each.later if key[:1] == "." and "__" not in key}
            for name, value in each.values:
                self.callers[root(value)].add(name)
        for name, effects in self.bodies:
            for callee in effects.calls - {".__init__"}:
                self.callers[callee].add(name)
        self.callers.pop("", None)
        self.entries = entries
        self.graded = spread(entries, self.callers)
        unseen = graded - {name for name, _ in self.bodies}  # Imported: it may do anything.
        self.loops = self._reaching(lambda effects: effects.loops, unseen)
        self.updates = self._reaching(lambda effects: effects.updates, unseen)
        self.change_arguments = self._reaching(lambda effects: effects.changes_locals)
        self.factories = {name for each in statements for name in _factories(each.node)}
        self.writers: dict[str, set[str]] = defaultdict(set)
        for name, effects in self.bodies:
            for written in effects.binds | effects.changes:
                self.writers[written].add(name)

    def _reaching(self, test: Callable[[Effects], bool], also: Iterable[str] = ()) -> set[str]:
        seeds = [name for name, effects in self.bodies if test(effects)]
        return spread([*seeds, *also], self.callers)

    def role(self, now: Effects) -> Role:
        if self.graded.isdisjoint(now.calls):
            return Role.SETUP
        run = now.calls | {argument for callee, argument in now.passes if callee in self.graded}
        trains = (now.loops or run & self.loops) and (now.updates or run & self.updates)
        return Role.TRAINING if trains else Role.TRIAL


class Roles:
    """A module's statements in order, each with its role and the functions that it makes."""

    def __init__(self, statements: list[Statement], graded: set[str]) -> None:
        self.calls = Calls(statements, graded)
        self.statements: list[Statement] = []
        self.roles: list[Role] = []
        self.functions: list[set[str]] = []
        self.imported: set[str] = set()
        self._callable: set[str] = set()
        self._data: set[str] = set()
        self._best: dict[str, Role] = {}  # The most harmless way to have each name so far.
        for each in statements:
            self._add(each)

    def _add(self, statement: Statement) -> None:
        role = self._role(statement)
        if role and (cuts := self._experiments_in(statement)):
            statement = statement.without(cuts)
            role = self._role(statement)
        functions = self._functions(statement)
        imported = {each.name for each in statement.imports} & statement.now.binds
        self.statements.append(statement)
        self.roles.append(role)
        self.functions.append(functions)
        self.imported |= imported
        self._callable |= functions
        self._data |= statement.now.binds - functions - imported
        for name in statement.now.binds:
            own = Role.SETUP if name in functions else role
            self._best[name] = min(own, self._best.get(name, own))

    def _role(self, statement: Statement) -> Role:
        if isinstance(statement.node, DEFINITIONS + IMPORTS):
            return Role.SETUP
        inherited = (self._best.get(name, Role.SETUP) for name in statement.now.reads)
        return max(self.calls.role(statement.now), Role(statement.guarded), *inherited)

    def _experiments_in(self, statement: Statement) -> list[ast.stmt]:
        """What to cut from an `if`, `try` or `with`, so that its definitions can run alone."""
        cuts = []
        lost: set[str] = set()
        for each in statement.inner():
            if isinstance(each.node, DEFINITIONS):
                continue
            makes = each.defines or each.imports
            if not makes and (self.calls.role(each.now) or each.now.reads & lost):
                cuts.append(each.node)
                lost |= each.now.binds
            elif not makes and self._role(each) == Role.TRAINING:
                cuts.append(each.node)
        return cuts

    def _functions(self, statement: Statement) -> set[str]:
        made = set(statement.defines)
        return made | {name for name, value in statement.values if self._is_function(value, made)}

    def _is_function(self, value: ast.expr, nearby: set[str]) -> bool:
        match value:
            case ast.Lambda():
                return True
            case ast.IfExp():
                return self._is_function(value.body, nearby)
            case ast.Name() | ast.Attribute():
                name = root(value)
                known = name in self._callable or name in self.imported or name in nearby
                return known or name not in self._data
            case ast.Call():
                return self._wraps(value, nearby)
        return False

    def _wraps(self, call: ast.Call, nearby: set[str]) -> bool:
        """Whether a call makes a function, as `partial(f, 1)` and `timed(f)` do."""
        callee = call.func.func if isinstance(call.func, ast.Call) else call.func
        name = root(callee)
        given = any(
            isinstance(each, ast.Lambda) or (dotted(each) and root(each) in self._callable | nearby)
            for each in call.args[:1]
        )
        if name in self.imported:
            return given or dotted(callee)[-1:] in (("partial",), ("vectorize",))
        return name in self.calls.factories and (given or name not in self.calls.entries)
