"""Which of a module's statements give a name its value. Statements are known by their index."""

import ast
import builtins
from collections import defaultdict
from functools import cached_property
from typing import Protocol

from grader.intake.calls import Role
from grader.intake.limits import Allowance
from grader.intake.pieces import Piece, piece
from grader.intake.roles import Roles
from grader.intake.scopes import root, spread
from grader.intake.statements import IMPORTS, Statement

# Names that `from numpy import *` or `from math import *` takes over.
_SHADOWED = {"abs", "all", "any", "bool", "divmod", "max", "min", "pow", "random", "round", "sum"}
_MAKES_FOLDER = {".mkdir", ".makedirs", "mkdir", "makedirs"}

FOLDERS = "<folders>"  # A name for what those calls change.


class Surroundings(Protocol):
    """What a module's imports lead to."""

    effort: Allowance

    def exports(self, statement: Statement) -> set[str]:
        """The names that the statement's star imports take from the student's own modules."""

    def is_own(self, statement: Statement) -> bool:
        """Whether the statement imports one of the student's own modules."""

    def is_forbidden(self, statement: Statement) -> bool:
        """Whether the statement imports a library that graded code may not use."""

    def is_given(self, statement: Statement, name: str) -> bool:
        """Whether the statement copies or imports the template's version of a name."""

    def fits(self, statement: Statement) -> bool:
        """Whether a definition takes as many arguments as the template's stub of that name."""


class Supply(Roles):
    def __init__(self, statements: list[Statement], graded: set[str], around: Surroundings) -> None:
        super().__init__(statements, graded)
        self.binders: dict[str, list[int]] = defaultdict(list)
        self.unbound: set[str] = set()  # Names asked for that a star import may supply.
        self.lost: dict[str, int] = {}  # Name asked for -> the line of the training that sets it.
        self.around = around
        self._changers: dict[str, list[int]] = defaultdict(list)
        self._callers: dict[str, list[int]] = defaultdict(list)
        self._imports: dict[str, set[int]] = defaultdict(set)
        self._aliases: dict[str, str] = {}
        self._called = {name for _, body in self.calls.bodies for name in body.calls}
        self._last_graded = self._last_work = 0
        for index, each in enumerate(self.statements):
            self._index(index, each)
        runs = (at for at, each in enumerate(self.statements) if self.calls.role(each.now))
        self.first_use = next((at for at in runs if at > self._last_graded), len(self.statements))

    def _index(self, index: int, statement: Statement) -> None:
        exports = self.around.exports(statement)
        for name in statement.now.binds | exports:
            self.binders[name].append(index)
        for name in exports | ({each.name for each in statement.imports} & statement.now.binds):
            self._imports[name].add(index)
        for name in statement.now.calls:
            self._callers[name].append(index)
        for name, value in statement.values:
            self._aliases[name] = _original(value)
        if self.roles[index] < Role.TRAINING:
            for name in self._changed(statement, self.roles[index]):
                self._changers[name].append(index)
        if statement.defines & self._graded:
            self._last_graded = index
        if any(self._is_work(statement, name) for name in statement.defines & self._graded):
            self._last_work = index

    def _changed(self, statement: Statement, role: Role) -> set[str]:
        now = statement.now
        changed = now.stores | {
            argument
            for callee, argument in now.passes
            if callee in self.calls.fillers and callee not in self.calls.graded
        }
        if changed & statement.counters:  # As in `for table in tables: table[0] = 1`.
            changed |= statement.iterated
        if role == Role.SETUP or statement.guarded:
            changed |= now.touches
        changed |= {self._aliases.get(name, "") for name in changed}
        if now.calls & _MAKES_FOLDER:
            changed.add(FOLDERS)
        environment = now.stores & {"os"} if ("os", "environ") in statement.chains else set()
        # `plt.plot(x)` and `np.random.seed(0)` are no set-up, but `np.float = float` is.
        patches = now.patches - {"plt"}  # `plt.xlabel = "Epoch"` is a slip in an experiment.
        return (changed - self.imported) | patches | environment

    def of(self, name: str) -> list[int]:
        """Every statement that may run to give `name` its value, in order."""
        binders = self.binders.get(name, [])
        chosen = self._definitions(name, binders)
        if not chosen and not self._is_library_function(name):
            chosen = self._assignments(name, binders)
        chosen += self._setter_calls(name, only_source=not chosen)
        if not chosen and binders:
            self.lost[name] = self.statements[binders[-1]].line
        if (not chosen and not hasattr(builtins, name) and name != FOLDERS) or name in _SHADOWED:
            self.unbound.add(name)
            chosen += self._fallbacks()
        guarded = all(self.statements[index].guarded for index in chosen)
        changers = self._changers.get(name, [])
        chosen += [index for index in changers if guarded or not self.statements[index].guarded]
        self.around.effort.spend(len(chosen))
        return sorted(set(chosen))

    def alterations(self, name: str) -> list[int]:
        """The set-up that changes a value in place, or through a function."""
        return sorted({*self._changers.get(name, []), *self._setter_calls(name, only_source=False)})

    def updates(self, name: str) -> list[int]:
        """The set-up that makes a value from its earlier one, as `rate /= 2` does."""
        possible = (at for at in self.binders.get(name, []) if self.roles[at] < Role.TRAINING)
        unguarded = (at for at in possible if not self.statements[at].guarded)
        return [at for at in unguarded if name in self.statements[at].now.reads]

    def alone(self, name: str) -> Piece | None:
        """A name's import or assignment inside a larger statement, if it can run by itself."""
        holders = self.binders.get(name) or [
            at
            for writer in sorted(self.calls.writers.get(name, set()) - self._graded)
            if writer in self._reached
            for at in self.binders.get(writer, [])[-1:]
        ]
        found = piece(self.statements[holders[0]], name, self.around.effort) if holders else None
        return found if found and found.reads <= self.imported - self._graded else None

    @cached_property
    def _reached(self) -> set[str]:
        """The functions that the top level calls, directly or not."""
        callees: dict[str, set[str]] = defaultdict(set)
        for callee, callers in self.calls.callers.items():
            for caller in callers:
                callees[caller].add(callee)
        return spread(set(self._callers), callees)

    def plain_names(self) -> list[str]:
        """The definitions, imports and constants."""
        return [
            name
            for name, binders in self.binders.items()
            if name != "*"
            and any(name in self.functions[at] or not self.roles[at] for at in binders)
        ]

    def numpy_star(self, name: str) -> list[int]:
        """The first star import, if there is one and the name is one of numpy's."""
        if "*" not in self.binders:
            return []
        import numpy as np  # Every command imports intake, and few need numpy in their process.

        return self.binders["*"][:1] if name in vars(np) else []

    def _is_library_function(self, name: str) -> bool:
        """Whether functions call a builtin or numpy's, whose name is reused as in `sum = 0`."""
        is_known = hasattr(builtins, name) or bool(self.numpy_star(name))
        is_late = all(at > self._last_graded > 0 for at in self.binders.get(name, []))
        return is_known and is_late and name in self._called and name not in self._graded

    def _definitions(self, name: str, binders: list[int]) -> list[int]:
        """For a function, a class or a module: its definitions, without rebindings as data."""
        made = [index for index in binders if name in self.functions[index]]
        imports = self._imports.get(name, set())
        is_code = (
            name in self._graded
            or name in self._called
            or any(self.statements[index].later for index in made)
            or any(isinstance(self.statements[index].node, ast.Import) for index in imports)
        )
        chosen: list[int] = []
        for index in sorted({*made, *imports}) if is_code else []:
            if not (chosen and self._yields(name, index, chosen)):
                chosen.append(index)
        return chosen

    def _yields(self, name: str, index: int, chosen: list[int]) -> bool:
        """Whether this later binding leaves an earlier definition in force."""
        each, last = self.statements[index], self.statements[chosen[-1]]
        is_done = name in self._graded & last.defines and self._is_work(last, name)
        is_adopted = index < self._last_work and self.around.is_given(each, name)
        if is_done and not self._is_work(each, name) and (each.is_stub or not is_adopted):
            return True
        if not isinstance(each.node, IMPORTS):
            return index > self._last_graded > 0 and self._is_forbidden_alias(each, name)
        if self.around.is_own(each):
            return each.is_run_magic
        # A library's version, imported afterwards for comparison.
        is_late = index > self._last_graded and self.around.is_forbidden(each)
        return is_late or name in self.statements[chosen[0]].defines

    def _is_forbidden_alias(self, statement: Statement, name: str) -> bool:
        """As in `softmax = tf.nn.softmax`."""
        owners = [root(value) for target, value in statement.values if target == name]
        sources = [at for owner in owners for at in self.binders.get(owner, [])[-1:]]
        return any(self.around.is_forbidden(self.statements[at]) for at in sources)

    def _is_work(self, statement: Statement, name: str) -> bool:
        """Not a stub, the course's own code, or another function that happens to have the name."""
        is_own = not statement.is_stub and not self.around.is_given(statement, name)
        return is_own and (statement.is_method or self.around.fits(statement))

    def _assignments(self, name: str, binders: list[int]) -> list[int]:
        """For a value: its set-up, or failing that whatever makes it without training."""
        possible = [index for index in binders if self.roles[index] < Role.TRAINING]
        if name in self._graded:  # Made in a way that we cannot follow; data comes later.
            return possible[:1]
        sound = [
            index
            for index in possible
            if not self.roles[index] and name not in self.statements[index].counters
        ]
        if all(name in self.statements[index].placeholders for index in sound):
            return possible
        return sound + self.updates(name)

    def _setter_calls(self, name: str, only_source: bool) -> list[int]:
        """Calls of functions that set the name through `global`, or fill it in."""
        if name in self.imported:
            return []
        setters = spread(self.calls.writers.get(name, set()), self.calls.callers)
        found = [index for setter in setters for index in self._callers.get(setter, [])]
        self.around.effort.spend(
            len(found) + sum(len(self.calls.callers.get(n, ())) for n in setters)
        )
        guarded = all(self.statements[index].guarded for index in self.binders.get(name, []))
        worst = Role.TRIAL if only_source or guarded else Role.SETUP
        return [index for index in found if self.roles[index] <= worst]

    def _fallbacks(self) -> list[int]:
        """The statements that bind names without showing them."""
        stars = self.binders.get("*", [])
        makers = [*self._callers.get("exec", []), *self._callers.get("globals", [])]
        self.around.effort.spend(10 * len(stars) + len(makers))
        return [index for index in makers if not self.roles[index]] + [
            index
            for index in stars
            if not self.statements[index].is_run_magic or self.around.is_own(self.statements[index])
        ]


def _original(value: ast.expr) -> str:
    """The name whose object changes when this value is changed."""
    match value:
        case ast.Name(name):
            return name
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method.endswith("_group"):
            return name  # A group of argparse's options.
    return ""
