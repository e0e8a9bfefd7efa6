"""The statements of a module that some names need."""

import ast
import builtins
from collections import defaultdict
from typing import Protocol

from grader.intake.facts import root
from grader.intake.roles import Role, Roles, spread
from grader.intake.statements import DEFINITIONS, IMPORTS, Statement
from grader.model.submission import Step

# Code that uses one of these can reach any definition without naming it.
_DYNAMIC = {"globals", "eval", "exec", "vars", "locals", ".__subclasses__"}
# Built-in names that `from numpy import *` or `from math import *` replace.
_SHADOWED = {"abs", "all", "any", "bool", "divmod", "max", "min", "pow", "round", "sum"}


class Imports(Protocol):
    """What a module's imports lead to."""

    def exports(self, statement: Statement) -> set[str]:
        """The names that the statement's star imports take from the student's own modules."""

    def is_own(self, statement: Statement) -> bool:
        """Whether the statement imports one of the student's own modules."""

    def is_forbidden(self, statement: Statement) -> bool: ...


class Slice:
    """Grows as names are wanted. Statements are known by their index."""

    def __init__(self, statements: list[Statement], graded: set[str], imports: Imports) -> None:
        self.module = Roles(statements, graded)
        self.statements = self.module.statements
        self.kept: set[int] = set()
        self.needed: set[str] = set()
        self.unbound: set[str] = set()  # Needed names that only a star import can supply.
        self.lost: dict[str, int] = {}  # Needed name -> the line of the training that sets it.
        self._graded = graded
        self._imports = imports
        self._binders: dict[str, list[int]] = defaultdict(list)
        self._changers: dict[str, list[int]] = defaultdict(list)
        self._callers: dict[str, list[int]] = defaultdict(list)
        self._called = {name for _, body in self.module.calls.bodies for name in body.calls}
        self._supply: dict[str, list[int]] = {}
        self._reached: dict[str, int] = {}
        self._ran_early: set[int] = set()
        self._pending: list[tuple[str, int, bool]] = []
        self._index()

    def want(self, name: str) -> None:
        """Keep what makes `name`, or every definition and constant for "*"."""
        self._pending.append((name, len(self.statements), False))
        while self._pending:
            self._need(*self._pending.pop())

    def steps(self) -> list[Step]:
        """The kept statements. A function that one of them overwrites by the way is put back."""
        steps = []
        restore: dict[str, Step] = {}
        for index in sorted(self.kept):
            statement = self.statements[index]
            for name in sorted(self._overwritten(index) - restore.keys()):
                steps.append(Step(f"_graded_{name} = {name}", statement.line))
                restore[name] = Step(f"{name} = _graded_{name}", statement.line)
            steps.append(statement.step())
        return [*steps, *restore.values()]

    def experiments(self) -> list[Statement]:
        """The skipped statements that a plain import would have spent time on."""
        return [
            each
            for index, each in enumerate(self.statements)
            if index not in self.kept and not each.guarded and each.now.calls
            if self.module.roles[index] or isinstance(each.node, ast.For | ast.While)
        ]

    def _index(self) -> None:
        aliases: dict[str, set[str]] = defaultdict(set)
        for index, each in enumerate(self.statements):
            for name in each.now.binds | self._imports.exports(each):
                self._binders[name].append(index)
            for name in each.now.calls:
                self._callers[name].append(index)
            for name, value in each.values:
                aliases[name] = {root(value)} if isinstance(value, ast.Name) else set()
            for name in self._changed(each, aliases):
                self._changers[name].append(index)

    def _changed(self, statement: Statement, aliases: dict[str, set[str]]) -> set[str]:
        now, calls = statement.now, self.module.calls
        changed = now.changes | {
            argument
            for callee, argument in now.passes
            if callee in calls.change_arguments and callee not in calls.graded
        }
        if changed & statement.counters:  # As in `for table in tables: table[0] = 1`.
            changed |= now.reads
        changed |= {other for name in changed for other in aliases.get(name, ())}
        # A call such as `plt.plot(x)` or `np.random.seed(0)` is no set-up.
        libraries = {name for name in changed & self.module.imported if not self._is_own_data(name)}
        return (changed - libraries) | now.patches

    def _is_own_data(self, name: str) -> bool:
        binders = (self.statements[index] for index in self._binders.get(name, [])[-1:])
        return any(
            isinstance(each.node, ast.ImportFrom) and self._imports.is_own(each) for each in binders
        )

    def _need(self, name: str, before: int, early: bool) -> None:
        """`early` means while the module loads, when an older definition may be the one used."""
        if name not in self.needed:
            self.needed.add(name)
            self._supply[name] = self._suppliers(name)
        supply = self._supply[name]
        if not early:
            for index in supply[self._last_definition(name) :]:
                self._keep(index, early)
            return
        at = self._reached.get(name, 0)
        while at < len(supply) and supply[at] < before:
            self._keep(supply[at], early)
            at += 1
        self._reached[name] = at

    def _last_definition(self, name: str) -> int:
        supply = self._supply[name]
        for at in reversed(range(len(supply))):
            each = self.statements[supply[at]]
            if isinstance(each.node, DEFINITIONS) and name in each.defines:
                return at
        return 0

    def _keep(self, index: int, early: bool) -> None:
        if index in (self._ran_early if early else self.kept):
            return
        self.kept.add(index)
        if early:
            self._ran_early.add(index)
        statement, end = self.statements[index], len(self.statements)
        self._pending += [(name, index, True) for name in statement.now.reads]
        for body in statement.later.values():
            self._pending += [(name, end, early) for name in body.reads]
        if _is_dynamic(statement):
            self._pending.append(("*", end, False))

    def _suppliers(self, name: str) -> list[int]:
        """Every statement that may run to give `name` its value."""
        if name == "*":
            names = [each for each in list(self._binders) if self._is_plain(each)]
            self._pending += [(each, len(self.statements), False) for each in names]
            return []
        binders = self._binders.get(name, [])
        chosen = self._definitions(name, binders) or self._assignments(name, binders)
        chosen += self._setter_calls(name, only_source=not chosen)
        if not chosen and binders:
            self.lost[name] = self.statements[binders[-1]].line
        if (not chosen and not hasattr(builtins, name)) or name in _SHADOWED:
            self.unbound.add(name)
            chosen += self._fallbacks(name)
        guarded = all(self.statements[index].guarded for index in chosen)
        chosen += [
            index
            for index in self._changers.get(name, [])
            if self.module.roles[index] < Role.TRAINING
            if guarded or not self.statements[index].guarded
        ]
        return sorted(set(chosen))

    def _is_plain(self, name: str) -> bool:
        return name != "*" and any(
            name in self.module.functions[index]
            or not (self.statements[index].now.calls or self.module.roles[index])
            for index in self._binders[name]
        )

    def _fallbacks(self, name: str) -> list[int]:
        stars = [
            index
            for index in self._binders.get("*", [])
            if self._imports.is_own(self.statements[index])
            or not (self.statements[index].is_run_magic or name in self._graded - self._called)
        ]
        makers = [*self._callers.get("exec", []), *self._callers.get("globals", [])]
        return stars + [index for index in makers if not self.module.roles[index]]

    def _definitions(self, name: str, binders: list[int]) -> list[int]:
        """For a function, a class or a module: its definitions, without rebindings as data."""
        made = [index for index in binders if name in self.module.functions[index]]
        imports = [index for index in binders if self._is_imported(name, index)]
        modules = any(isinstance(self.statements[index].node, ast.Import) for index in imports)
        defined = any(
            name in self.statements[index].defines or self.statements[index].later for index in made
        )
        if not (defined or modules or name in self._graded or name in self._called):
            return []
        chosen: list[int] = []
        for index in sorted({*made, *imports}):
            if not (chosen and self._yields(name, index, chosen[0])):
                chosen.append(index)
        return chosen

    def _is_imported(self, name: str, index: int) -> bool:
        each = self.statements[index]
        return name not in each.now.binds or any(found.name == name for found in each.imports)

    def _yields(self, name: str, index: int, first: int) -> bool:
        """Whether this later binding leaves an earlier definition in force."""
        each = self.statements[index]
        if isinstance(each.node, ast.FunctionDef):  # A method, about to be attached to a class.
            is_method = [given.arg for given in each.node.args.args[:1]] == ["self"]
            return is_method and name in self._graded
        if not isinstance(each.node, IMPORTS):
            return False
        if self._imports.is_own(each):
            return each.is_run_magic
        # A library's version, imported afterwards for comparison.
        later = not any(other.defines & self._graded for other in self.statements[index:])
        return name in self.statements[first].defines or (
            later and self._imports.is_forbidden(each)
        )

    def _assignments(self, name: str, binders: list[int]) -> list[int]:
        """For a value: its set-up, or failing that whatever makes it without training."""
        roles = self.module.roles
        possible = [index for index in binders if roles[index] < Role.TRAINING]
        sound = [
            index
            for index in possible
            if not roles[index] and name not in self.statements[index].counters
        ]
        if all(_sets_none(self.statements[index], name) for index in sound):
            return possible
        updates = (self.statements[index] for index in possible)
        return sound + [
            index
            for index, each in zip(possible, updates, strict=True)
            if name in each.now.reads and not each.guarded
        ]

    def _setter_calls(self, name: str, only_source: bool) -> list[int]:
        calls = self.module.calls
        if name in self.module.imported:
            return []
        setters = spread(calls.writers.get(name, ()), calls.callers)
        worst = Role.TRIAL if only_source else Role.SETUP
        found = (index for setter in setters for index in self._callers.get(setter, []))
        return [index for index in found if self.module.roles[index] <= worst]

    def _overwritten(self, index: int) -> set[str]:
        statement = self.statements[index]
        names = statement.now.binds
        if "*" in names:
            names = self._graded
        return {
            name
            for name in names & self.needed
            if (supply := [at for at in self._supply[name] if name in self.module.functions[at]])
            if index not in self._supply[name] and self._supply_ends_before(name, supply, index)
        }

    def _supply_ends_before(self, name: str, supply: list[int], index: int) -> bool:
        return supply[-1] < index and supply[-1] in self.kept


def _sets_none(statement: Statement, name: str) -> bool:
    return any(
        bound == name and isinstance(value, ast.Constant) and value.value is None
        for bound, value in statement.values
    )


def _is_dynamic(statement: Statement) -> bool:
    bodies = [statement.now, *statement.later.values()]
    hooked = ".__init_subclass__" in statement.later or ("sys", "modules") in statement.chains
    return hooked or any(_DYNAMIC & body.calls for body in bodies)
