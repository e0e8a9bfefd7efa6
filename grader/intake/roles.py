"""Telling a module's definitions and set-up from its experiments."""

import ast

from grader.intake.calls import Calls, Role
from grader.intake.scopes import dotted, root
from grader.intake.statements import DEFINITIONS, IMPORTS, Statement

_NUMBERS = {"inf", "nan", "pi", "e"}
_INTERRUPTIONS = {"exit", "quit", "input", "show", "sleep", "chdir", "mount"}


class Roles:
    """A module's statements in order, each with its role and the functions that it makes."""

    def __init__(self, statements: list[Statement], graded: set[str]) -> None:
        self.calls = Calls(statements, graded)
        self.statements: list[Statement] = []
        self.roles: list[Role] = []
        self.functions: list[set[str]] = []
        self.imported: set[str] = set()
        self._graded = graded
        self._methods = {name for name, _ in self.calls.bodies if name.startswith(".")}
        self.callables: set[str] = set()
        self._data: set[str] = set()
        self._best: dict[str, Role] = {}  # The most harmless way to have each name so far.
        for each in statements:
            self._add(each)

    def _add(self, statement: Statement) -> None:
        if cuts := self._experiments_in(statement):
            statement = statement.without(cuts)
        role = self._role(statement)
        functions = set(statement.defines)
        for name, value in statement.values:
            if self._is_function(value, functions):
                functions.add(name)
        imported = {each.name for each in statement.imports} & statement.now.binds
        self.statements.append(statement)
        self.roles.append(role)
        self.functions.append(functions)
        self.imported |= imported
        self.callables |= functions
        self._data |= statement.now.binds - functions - imported
        for name in statement.now.binds:
            own = Role.SETUP if name in functions or name in imported else role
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
            if each.defines or each.imports:
                continue
            is_bare = isinstance(each.node, ast.Expr)
            interrupts = {name.lstrip(".") for name in each.now.calls} & _INTERRUPTIONS
            tries = self.calls.role(each.now) and (is_bare or statement.defines)
            trains = self._role(each) == Role.TRAINING or each.now.reads & lost
            if trains or tries or (is_bare and interrupts):
                cuts.append(each.node)
                lost |= each.now.binds - self.callables
        return cuts

    def _is_function(self, value: ast.expr, nearby: set[str]) -> bool:
        name = root(value)
        known = name in self.callables or name in self.imported or name in nearby
        match value:
            case ast.Lambda():
                return True
            case ast.IfExp():
                return self._is_function(value.body, nearby)
            case ast.Name():
                return known or name not in self._data
            case ast.Attribute(attr=attribute) if known:
                return attribute not in _NUMBERS
            case ast.Attribute(attr=attribute):  # A bound method, unless of a trial's model.
                return "." + attribute in self._methods and not self._best.get(name)
            case ast.Call():
                return self._wraps(value, nearby)
        return False

    def _wraps(self, call: ast.Call, nearby: set[str]) -> bool:
        """Whether a call makes a function, as `partial(f, 1)` and `timed(f)` do."""
        callee = call.func.func if isinstance(call.func, ast.Call) else call.func
        name = root(callee)
        given = any(
            isinstance(each, ast.Lambda) or root(each) in self.callables or root(each) in nearby
            for each in call.args[:1]
            if dotted(each) or isinstance(each, ast.Lambda)
        )
        if name in self._graded:
            return False  # As in `cnn = cnn()`.
        if name in self.imported:
            return given or dotted(callee)[-1:] in (("partial",), ("vectorize",))
        return name in self.calls.factories
