"""One script or notebook, parsed when first needed."""

import ast
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from grader.intake import limits, magics, syntax
from grader.intake.statements import DEFINITIONS, Statement, top_level, without_self_checks
from grader.model.errors import Unreadable
from grader.model.submission import Module, Step
from grader.model.text import printable

_ODD_SPACE = str.maketrans({"\xa0": " ", "\u200b": None, "\ufeff": None})


class Source:
    """`pieces` are (cell number, code). A script is one piece, numbered 0."""

    def __init__(
        self, path: str, origin: str, pieces: list[tuple[int, str]], allowance: limits.Allowance
    ) -> None:
        self.path = path
        self.folder = posixpath.dirname(path)
        self.origin = printable(origin, 200)
        self.pieces = pieces
        self.text = "\n".join(code for _, code in pieces)
        self.problems: list[syntax.Problem] = []  # Complete once `statements` has been read.
        self._allowance = allowance
        self._cells: list[tuple[int, int]] = []
        line = 1
        for number, code in pieces:
            self._cells.append((line, number))
            line += code.count("\n") + 1

    def module(self, steps: list[Step]) -> Module:
        cells = self._cells if self._cells[:1] != [(1, 0)] else []
        return Module(origin=self.origin, text=self.text, steps=steps, cells=cells)

    def place(self, line: int) -> str:
        return self.module([]).place(line)

    def mentions(self, names: set[str]) -> bool:
        """A quick test that spares parsing files which cannot matter."""
        return any(name in self.text for name in names) or bool(_STAR.search(self.text))

    @cached_property
    def statements(self) -> list[Statement]:
        self._allowance.spend(len(self.text))
        found: list[Statement] = []
        for (first, _), (_, code) in zip(self._cells, self.pieces, strict=True):
            for statement in self._split(code, first - 1):
                found.append(statement)
                if len(found) > limits.STATEMENTS:
                    raise Unreadable(
                        f"{self.origin} has more than {limits.STATEMENTS:,} top-level statements."
                    )
        return without_self_checks([each for each in found if not self._is_replaced(each)])

    def _is_replaced(self, statement: Statement) -> bool:
        """Whether a definition that does not parse takes this one's place.

        The last definition wins. In a notebook a broken cell replaces only the template's stub,
        since the student went on working with their earlier version.
        """
        rivals = [each for each in self.problems if statement.defines.intersection(each.names)]
        is_script = self.pieces[0][0] == 0
        return any(
            statement.is_stub or (is_script and each.line > statement.line) for each in rivals
        )

    @cached_property
    def setters(self) -> set[str]:
        """The functions that set or fill a global, training loops apart."""
        imported = {found.name for each in self.statements for found in each.imports}
        return {
            name
            for each in self.statements
            for name, body in each.later.items()
            if (body.binds | body.stores) - imported and not (body.loops and body.updates)
        }

    def _split(self, code: str, offset: int) -> Iterator[Statement]:
        tree, code = self._parse(code, offset)
        lines = code.encode().split(b"\n")
        for node, guarded in top_level(tree):
            magic, _, cell = magics.split_cell(magics.exported(node))
            if cell and not magic and not guarded:
                self._allowance.spend(len(cell))
                yield from self._split(cell, offset + node.lineno - 1)
                continue
            try:
                yield Statement(node, lines, offset, guarded)
            except RecursionError:
                names = [node.name] if isinstance(node, DEFINITIONS) else []
                self.problems.append(
                    syntax.Problem(offset + node.lineno, syntax.DEEP, names, False)
                )

    def _parse(self, code: str, offset: int) -> tuple[ast.Module, str]:
        tree = syntax.parse(code)
        if isinstance(tree, SyntaxError):
            code = magics.as_python(code.translate(_ODD_SPACE))
            tree = syntax.parse(code)
        if isinstance(tree, SyntaxError):
            repair = syntax.Repair(code)
            self.problems += [each._replace(line=each.line + offset) for each in repair.problems]
            code = "\n".join(repair.lines)
            tree = syntax.parse(code)
        if isinstance(tree, SyntaxError):
            line = offset + (tree.lineno or 1)
            self.problems.append(syntax.Problem(line, f"SyntaxError: {tree.msg[:200]}", [], False))
            tree = ast.Module([], [])
        return tree, code


_STAR = re.compile(r"import *\*|%run ")
