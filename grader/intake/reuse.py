"""Globals that a later section takes over, after graded code has been run with them.

From there on the name is a new variable, so each function keeps the value that it was run with.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.intake.renaming import renamed
from grader.intake.scopes import spread
from grader.intake.statements import IMPORTS, Statement
from grader.intake.supply import Supply

_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)


class Reuse(NamedTuple):
    at: int
    name: str
    line: int


def separated(statements: list[Statement], reuses: list[Reuse]) -> list[Statement]:
    """The statements, with a new name from each reuse onwards."""
    starts: dict[int, list[str]] = defaultdict(list)
    for reuse in reuses:
        starts[reuse.at].append(reuse.name)
    current: dict[str, str] = {}
    result = []
    for index, each in enumerate(statements):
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
    def __init__(self, supply: Supply, graded: set[str]) -> None:
        self._supply, self._statements, self._graded = supply, supply.statements, graded
        needs: dict[str, set[str]] = defaultdict(set)
        for each in self._statements:
            for name in each.now.binds if each.later else ():
                needs[name] |= _reads(each)
        needed = spread(graded, needs)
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
        return sorted(each for name in self._readers.keys() - written for each in self._of(name))

    def _of(self, name: str) -> Iterator[Reuse]:
        supply, statements = self._supply, self._statements
        binders = sorted({*supply.binders.get(name, []), *supply.numpy_star(name)})
        sound = [
            at for at in binders if not supply.roles[at] and name not in statements[at].counters
        ]
        start = 0
        for before, at in pairwise(sound):
            supply.around.effort.spend(len(statements) // 4)
            earlier = {key for index, key in self._readers[name] if start <= index < at}
            users = spread(earlier, supply.calls.callers)
            if not any(users & runs for runs in self._runs[before:at]):
                continue
            later = (each for each in statements[at:] if each.defines & self._graded)
            if any(users & each.later.keys() for each in later):
                continue  # Graded code that is still to come builds on them.
            rerun = any(users & runs for runs in self._runs[at:])
            if not all(_can_rename(statements[each], name) for each in binders if each >= at):
                continue
            if self._is_new(name, before, at, rerun) and not self._is_meant(name, sound[-1], users):
                start = at
                yield Reuse(at, name, statements[at].line)

    def _is_new(self, name: str, before: int, at: int, rerun: bool) -> bool:
        """Whether it is something else of that name, rather than a better version."""
        old, new = self._statements[before], self._statements[at]
        is_repeat = old.fingerprint == new.fingerprint and new.now.reads <= self._supply.imported
        if is_repeat or old.is_stub or name in old.placeholders:
            return False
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
