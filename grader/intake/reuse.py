"""Globals that a later section takes over, after graded code has been run with them.

From there on the name is a new variable, so each function keeps the value that it was run with.
A change that looks more like a correction is treated so only in the reading "first".
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.intake.calls import Role
from grader.intake.renaming import renamed
from grader.intake.scopes import spread
from grader.intake.statements import IMPORTS, Statement
from grader.intake.supply import Supply
from grader.model.submission import Reading

_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)


class Reuse(NamedTuple):
    at: int
    name: str
    line: int
    is_likely: bool

    def holds_in(self, reading: Reading) -> bool:
        return reading == "first" or (reading == "likely" and self.is_likely)

    @property
    def other_reading(self) -> Reading:
        return "last" if self.is_likely else "first"


def separated(statements: list[Statement], reuses: list[Reuse]) -> list[Statement]:
    """The statements, with a new name from each reuse onwards, and without changes in place."""
    starts: dict[int, list[str]] = defaultdict(list)
    for reuse in reuses:
        starts[reuse.at].append(reuse.name)
    current: dict[str, str] = {}
    result = []
    for index, each in enumerate(statements):
        if not each.now.binds.issuperset(starts[index]):
            continue
        for name in starts[index]:
            new = f"{name}__{each.line}"
            if isinstance(each.node, _ASSIGNMENTS):  # It may read the old value, or fail.
                code = f"{new} = {current.get(name, name)}"
                result.append(Statement(ast.parse(code).body[0], [code.encode()], each.line - 1))
            current[name] = new
        for name in sorted(current.keys() & (each.now.binds | _reads(each))):
            each = renamed(each, name, current[name])
        result.append(each)
    return result


class Reuses:
    def __init__(self, supply: Supply, graded: set[str], reading: Reading) -> None:
        self._supply, self._statements, self._graded = supply, supply.statements, graded
        self._reading = reading
        needs: dict[str, set[str]] = defaultdict(set)
        for each, role in zip(self._statements, supply.roles, strict=True):
            for name in each.now.binds if role < Role.TRAINING else ():
                needs[name] |= _reads(each)
        self._needed = needed = spread(graded, needs)
        self._readers: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for index, each in enumerate(self._statements):
            for key, body in each.later.items() if each.now.binds & needed else ():
                for name in body.reads - graded:
                    self._readers[name].append((index, key or min(each.now.binds)))
        self._runs = [
            each.now.calls | {given for _, given in each.now.passes} for each in self._statements
        ]

    def all(self) -> list[Reuse]:
        written = {name for _, body in self._supply.calls.bodies for name in body.binds}
        rebound = [each for name in self._readers.keys() - written for each in self._rebound(name)]
        return sorted([*rebound, *(each for name in self._readers for each in self._altered(name))])

    def _altered(self, name: str) -> Iterator[Reuse]:
        """As by `rates.append(2)` or `set_activation("relu")`, after its readers have run."""
        supply, statements = self._supply, self._statements
        if name in supply.imported or not (changes := supply.alterations(name)):
            return
        supply.around.effort.spend(len(statements) // 4)
        users = spread({key for _, key in self._readers[name]}, supply.calls.callers)
        first = min(changes + supply.binders.get(name, []))
        runs = (at for at in range(first + 1, len(statements)) if users & self._runs[at])
        ran = next((at for at in runs if supply.roles[at]), len(statements))
        for at in changes:
            if at > ran and not statements[at].now.binds & self._needed:
                yield Reuse(at, name, statements[at].line, is_likely=False)

    def _rebound(self, name: str) -> Iterator[Reuse]:
        supply, statements = self._supply, self._statements
        binders = sorted({*supply.binders.get(name, []), *supply.numpy_star(name)})
        sound = [
            at for at in binders if not supply.roles[at] and name not in statements[at].counters
        ]
        start = 0
        for at in sorted({*sound[1:], *supply.updates(name)}):
            supply.around.effort.spend(len(statements) // 4)
            before = max((each for each in sound if each < at), default=None)
            if before is None or self._adds_nothing(name, before, at):
                continue
            if not all(_can_rename(statements[each], name) for each in binders if each >= at):
                continue
            earlier = {key for index, key in self._readers[name] if start <= index < at}
            users = spread(earlier, supply.calls.callers)
            is_data = self._is_data(name, before, at, sound)
            if not (is_data or self._were_run(users, before, at)):
                continue
            rerun = any(users & runs for runs in self._runs[at:])
            is_new = at in sound and self._is_new(name, before, at, rerun)
            is_likely = is_data or (is_new and not self._is_meant(name, sound[-1], users))
            reuse = Reuse(at, name, statements[at].line, is_likely)
            if reuse.holds_in(self._reading):
                start = at
            yield reuse

    def _adds_nothing(self, name: str, before: int, at: int) -> bool:
        """Whether it repeats the earlier statement, or fills in what that one left open."""
        old, new = self._statements[before], self._statements[at]
        is_repeat = old.fingerprint == new.fingerprint and new.now.reads <= self._supply.imported
        return is_repeat or old.is_stub or name in old.placeholders

    def _were_run(self, users: set[str], before: int, at: int) -> bool:
        """Whether these functions ran in between, and no graded code further down calls them."""
        if not any(users & runs for runs in self._runs[before:at]):
            return False
        later = (each for each in self._statements[at:] if each.defines & self._graded)
        return not any(users & each.later.keys() for each in later)

    def _is_data(self, name: str, before: int, at: int, sound: list[int]) -> bool:
        """Whether results of calls take over a constant's name once the finished code is in use."""
        supply = self._supply
        takers = [at, *(each for each in sound if each > at)]
        is_constant = name not in supply.functions[before] | supply.imported
        return (
            is_constant
            and before < supply.first_use <= at
            and all(
                self._statements[each].now.calls
                and name in self._statements[each].now.binds - supply.functions[each]
                for each in takers
            )
        )

    def _is_new(self, name: str, before: int, at: int, rerun: bool) -> bool:
        """Whether it is something else of that name, rather than a better version."""
        old, new = self._statements[before], self._statements[at]
        if isinstance(new.node, IMPORTS):
            return not self._supply.around.is_own(new)
        if isinstance(new.node, ast.FunctionDef):
            given = _parameters(old.node)
            return not rerun and _parameters(new.node)[: len(given)] != given
        was_code = name in self._supply.functions[before] or old.imports
        has_code = new.later or new.now.reads & self._supply.callables
        return isinstance(new.node, _ASSIGNMENTS) and not was_code and not (has_code and rerun)

    def _is_meant(self, name: str, last: int, users: set[str]) -> bool:
        """Whether the name ends on a constant that no experiment uses, as when it is put back."""
        final = self._statements[last]
        is_constant = isinstance(final.node, _ASSIGNMENTS) and not final.now.calls
        is_read = any(name in _reads(each) for each in self._statements[last + 1 :])
        return is_constant and not is_read and not any(users & each for each in self._runs[last:])


def _reads(statement: Statement) -> set[str]:
    return statement.now.reads.union(*(body.reads for body in statement.later.values()))


def _parameters(node: ast.stmt) -> list[str]:
    return [each.arg for each in node.args.args] if isinstance(node, ast.FunctionDef) else []


def _can_rename(statement: Statement, name: str) -> bool:
    if isinstance(statement.node, IMPORTS):
        found = statement.imports[0]
        return found.name == name and not (found.whole and found.target[1:])
    if name in statement.defines:
        return isinstance(statement.node, ast.FunctionDef) and not statement.guarded
    return all(each.name not in (name, "*") for each in statement.imports)
