"""The statements of a module that some names need, directly or not."""

import ast

from grader.intake.reuse import Reuses, separated
from grader.intake.statements import DEFINITIONS, Statement
from grader.intake.supply import FOLDERS, Supply, Surroundings
from grader.model.submission import Reading, Step

EVERYTHING = "*"

# Code that calls one of these can reach any definition without naming it.
_DYNAMIC = {"globals", "eval", "exec", ".__subclasses__"}
_WRITES_FILE = {"open", ".open", ".save", ".savez", ".savetxt", ".imsave", ".to_csv", ".write_text"}
_UNDO = "if not callable({0}): {0} = _earlier_{0}"
_RESCUE = "try:\n if {!r} not in globals(): {}\nexcept ImportError: pass"


class Slice:
    """Grows as names are wanted."""

    def __init__(
        self, statements: list[Statement], graded: set[str], around: Surroundings, reading: Reading
    ) -> None:
        self.supply = Supply(statements, graded, around)
        self._doubts = [] if reading == "last" else Reuses(self.supply, graded, reading).all()
        self.reuses = [each for each in self._doubts if each.holds_in(reading)]
        if self.reuses:
            self.supply = Supply(separated(statements, self.reuses), graded, around)
        self.statements = self.supply.statements
        self.kept: set[int] = set()
        self.needed: dict[str, list[int]] = {}  # Name -> the statements that may supply it.
        self._graded = graded
        self._end = len(self.statements)
        self._reached: dict[str, int] = {}
        self._settled: set[str] = set()
        self._rescues: dict[str, Step] = {}
        self._kept_early: set[int] = set()
        self._pending: list[tuple[str, int, bool]] = []

    def want(self, name: str) -> None:
        """Keep what makes a name, or EVERYTHING but the experiments."""
        self._pending.append((name, self._end, False))
        self._close()

    def keep(self, index: int) -> None:
        self._keep(index, early=False)
        self._close()

    def steps(self) -> list[Step]:
        """The kept statements. A function that one of them overwrites in passing is put back."""
        steps = []
        lasting = {name: set(self._lasting(name)) & self.kept for name in self.needed}
        defined = {
            name: at
            for name, suppliers in lasting.items()
            for at in sorted(suppliers)
            if name in self.supply.functions[at]
        }
        restore: dict[str, Step] = {}
        made: set[str] = set()
        for index in sorted(self.kept):
            statement = self.statements[index]
            binds = statement.now.binds | (self._graded if "*" in statement.now.binds else set())
            for name in sorted(binds):
                at_risk = defined.get(name, index) < index and name not in restore
                if at_risk and index not in lasting[name]:
                    steps.append(Step(f"_graded_{name} = {name}", statement.line))
                    restore[name] = Step(f"{name} = _graded_{name}", statement.line)
            # A call such as `minimize(f)` may or may not make a function.
            unsure = [
                name
                for name in sorted(self.supply.functions[index] - statement.defines)
                if defined.get(name) == index and name in self._graded & made
            ]
            steps += [Step(f"_earlier_{name} = {name}", statement.line) for name in unsure]
            steps.append(statement.step())
            steps += [Step(_UNDO.format(name), statement.line) for name in unsure]
            made |= statement.defines
        return [*steps, *restore.values(), *(step for _, step in sorted(self._rescues.items()))]

    @property
    def other_readings(self) -> set[Reading]:
        return {each.other_reading for each in self._doubts if each.name in self.needed}

    def experiments(self) -> list[Statement]:
        """The skipped statements that a plain import would have spent time on."""
        return [
            each
            for index, each in enumerate(self.statements)
            if index not in self.kept and not each.guarded and each.now.calls
            if self.supply.roles[index] or isinstance(each.node, ast.For | ast.While)
        ]

    def _close(self) -> None:
        while self._pending:
            self._need(*self._pending.pop())

    def _need(self, name: str, before: int, early: bool) -> None:
        """`early` means while the module loads, when an older definition may be the one in use."""
        if name == EVERYTHING and name not in self.needed:
            self.needed[name] = []
            self._pending += [(each, before, False) for each in self.supply.plain_names()]
        if name not in self.needed:
            self.needed[name] = self.supply.of(name)
            self._rescue(name)
        suppliers = self.needed[name]
        if early:
            at = self._reached.get(name, 0)
            while at < len(suppliers) and suppliers[at] < before:
                self._keep(suppliers[at], early)
                at += 1
            self._reached[name] = at
            if suppliers and suppliers[0] > before:  # Cells that were run out of order.
                self._pending.append((name, self._end, True))
        elif name not in self._settled:
            self._settled.add(name)
            for index in reversed(self._lasting(name)):
                self._keep(index, early)
                each = self.statements[index]
                if isinstance(each.node, DEFINITIONS) and name in each.defines:
                    break  # The last definition wins.

    def _rescue(self, name: str) -> None:
        """Set a name at the end, in case what holds its assignment is skipped or stops early."""
        if found := self.supply.alone(name):
            self._rescues[name] = Step(_RESCUE.format(name, found.code), found.line)
            self._pending += [(each, self._end, False) for each in found.reads]

    def _lasting(self, name: str) -> list[int]:
        """A name's suppliers, less a method of that name that is then attached to a class."""
        suppliers = self.needed[name]
        plain = [at for at in suppliers if not self.statements[at].is_method]
        return plain if plain and name in self._graded else suppliers

    def _keep(self, index: int, early: bool) -> None:
        if index in (self._kept_early if early else self.kept):
            return
        self.kept.add(index)
        if early:
            self._kept_early.add(index)
        statement = self.statements[index]
        self._pending += [(name, index, True) for name in statement.now.reads]
        for body in statement.later.values():
            self._pending += [(name, self._end, early) for name in body.reads]
        if any(_WRITES_FILE & body.calls for body in statement.effects):
            self._pending.append((FOLDERS, self._end, False))
        if _is_dynamic(statement):
            self._pending.append((EVERYTHING, self._end, False))


def _is_dynamic(statement: Statement) -> bool:
    hooked = ".__init_subclass__" in statement.later or ("sys", "modules") in statement.chains
    return hooked or any(_DYNAMIC & body.calls for body in statement.effects)
