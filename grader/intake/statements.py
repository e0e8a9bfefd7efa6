"""A module's top-level statements, each able to run alone."""

import ast
import copy
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from grader.intake.facts import Facts
from grader.intake.magics import RUN_MARK
from grader.intake.scopes import dotted
from grader.model.submission import Step

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_INNER = 500  # Statements inside one branching statement that may be cut from it.


class Statement(Facts):
    def __init__(
        self, node: ast.stmt, lines: list[bytes], offset: int, guarded: bool = False
    ) -> None:
        super().__init__(node)
        self.node = node
        self.lines = lines  # Of its cell or file. In bytes, as are the node's columns.
        self.offset = offset  # How many lines of the module come before `lines`.
        self.guarded = guarded  # Whether it stands under `if __name__ == "__main__":`.
        self.line = offset + node.lineno
        self.cuts: list[ast.stmt] = []

    @property
    def is_run_magic(self) -> bool:
        return self.lines[self.node.lineno - 1].endswith(RUN_MARK.encode())

    @property
    def is_method(self) -> bool:
        parameters = self.node.args.args if isinstance(self.node, ast.FunctionDef) else []
        return [each.arg for each in parameters[:1]] == ["self"]

    @property
    def arities(self) -> range:
        """How many arguments a plain function takes by position. Empty where that is not known."""
        if not isinstance(self.node, ast.FunctionDef) or self.node.decorator_list:
            return range(0)
        given = self.node.args
        most = len(given.posonlyargs + given.args)
        return range(0) if given.vararg else range(most - len(given.defaults), most + 1)

    @cached_property
    def is_stub(self) -> bool:
        return _is_stub(self.node)

    @cached_property
    def placeholders(self) -> set[str]:
        """The names that it sets to None."""
        return {name for name, value in self.values if getattr(value, "value", 0) is None}

    @cached_property
    def fingerprint(self) -> list[object]:
        """Equal for statements that differ only in comments and layout."""
        return [
            [
                type(node),
                *(v for _, v in ast.iter_fields(node) if not isinstance(v, ast.AST | list)),
            ]
            for node in ast.walk(self.node)
        ]

    def inner(self) -> Iterator["Statement"]:
        """The statements in the branches of an `if`, a `try` or a `with`."""
        for node in islice(_leaves(self.node), _INNER):
            if node is not self.node:
                yield Statement(node, self.lines, self.offset, self.guarded)

    def without(self, cuts: list[ast.stmt]) -> "Statement":
        """This statement, less some of its `inner` ones."""
        pruned = Statement(_pruned(self.node, set(cuts)), self.lines, self.offset, self.guarded)
        pruned.cuts = cuts
        return pruned

    def step(self) -> Step:
        node, binds = self.node, sorted(self.now.binds - {"*"})
        if isinstance(node, IMPORTS):
            return Step(ast.unparse(node), self.line, binds)
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        while first < node.lineno and first > 1 and b"@" not in self.lines[first - 1]:
            first -= 1
        lines = self.lines[first - 1 : node.end_lineno]
        if not hasattr(node, "body") and not isinstance(node, ast.Match):  # It may share a line.
            if len(lines) == 1:
                return Step(
                    lines[0][node.col_offset : node.end_col_offset].decode(), self.line, binds
                )
            lines[0], lines[-1] = lines[0][node.col_offset :], lines[-1][: node.end_col_offset]
            return Step(b"\n".join(lines).decode(), self.line, binds)
        for cut in reversed(self.cuts):
            _blank(lines, cut, first)
        if node.col_offset:  # Taking the indent away would change its multi-line strings.
            lines, first = [b"if True:", *lines], first - 1
        return Step(b"\n".join(lines).decode(), self.offset + first, binds)


def _blank(lines: list[bytes], node: ast.stmt, first: int) -> None:
    """Put an empty tuple of as many lines in a statement's place."""
    top, bottom = node.lineno - first, (node.end_lineno or node.lineno) - first
    before, after = lines[top][: node.col_offset], lines[bottom][node.end_col_offset :]
    lines[top : bottom + 1] = (before + b"(" + b"\n" * (bottom - top) + b")" + after).split(b"\n")


_BRANCHING = (ast.If, ast.Try, ast.With, ast.ExceptHandler)
_BRANCHES = ("body", "handlers", "orelse", "finalbody")


def _leaves(node: ast.stmt) -> Iterator[ast.stmt]:
    if not isinstance(node, _BRANCHING):
        yield node
        return
    for branch in _BRANCHES:
        for child in getattr(node, branch, []):
            yield from _leaves(child)


def _pruned(node: ast.stmt, cuts: set[ast.stmt]) -> ast.stmt:
    if isinstance(node, _BRANCHING):
        node = copy.copy(node)
        for branch in _BRANCHES:
            kept = [_pruned(each, cuts) for each in getattr(node, branch, []) if each not in cuts]
            setattr(node, branch, kept)
    return node


def top_level(tree: ast.Module) -> Iterator[tuple[ast.stmt, bool]]:
    """The statements, one for each imported name, and whether the `__main__` guard holds them."""
    for top in tree.body:
        nodes = [(top, False)]
        if isinstance(top, ast.If) and _is_main_guard(top.test):
            nodes = [(node, True) for node in top.body] + [(node, False) for node in top.orelse]
        for node, guarded in nodes:
            for single in single_imports(node) if isinstance(node, IMPORTS) else [node]:
                yield single, guarded


def single_imports(node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(left, [ast.Eq()], [right]):
            sides = {getattr(side, "id", getattr(side, "value", None)) for side in (left, right)}
            return sides == {"__name__", "__main__"}
        case ast.BoolOp(ast.And(), values):
            return any(map(_is_main_guard, values))
    return False


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return all(map(_is_stub, node.body))
        case ast.Raise(exc=ast.Call(func=raised)) | ast.Raise(exc=ast.Name() as raised):
            return dotted(raised) == ("NotImplementedError",)
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def without_self_checks(statements: list[Statement]) -> list[Statement]:
    """Without the template's `from grader.notebook import check` and its `check(...)` calls."""
    kept = []
    ours: set[str] = set()
    for each in statements:
        if isinstance(each.node, IMPORTS) and each.imports[0].target[0] == "grader":
            ours |= each.now.binds
        elif not (isinstance(each.node, ast.Expr) and each.now.reads & ours):
            ours -= each.now.binds
            kept.append(each)
    return kept
