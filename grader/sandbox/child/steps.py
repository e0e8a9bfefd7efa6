"""The order in which a module's steps run, and what can be saved of one that fails."""

import __future__

import ast
import sys
from collections import defaultdict, deque
from collections.abc import Container, Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from grader.model.submission import Step

_RECORDS = ("dict", "SimpleNamespace", "Namespace")


class Schedule:
    """Cells may have been run out of order, so a step that lacks a name waits for it."""

    def __init__(self, steps: list[Step], names: dict[str, Any]) -> None:
        self.failed: dict[int, str] = {}  # Step -> the reason.
        self._steps, self._names = steps, names
        self._pending = deque(range(len(steps)))
        self._setters: dict[str, int] = {}  # Name -> the step that set it.
        self._waiting: dict[str, list[int]] = defaultdict(list)
        self._lack_files: set[int] = set()

    def __iter__(self) -> Iterator[int]:
        """The steps that can run now. Report on each before taking the next."""
        while self._pending:
            index = self._pending.popleft()
            self.failed.pop(index, None)
            if not self._is_replaced(index):
                yield index

    def done(self, index: int) -> None:
        self._setters |= dict.fromkeys(self._steps[index].binds, index)
        self._wake()

    def fail(self, index: int, reason: str, error: BaseException | None = None) -> None:
        self.failed[index] = reason
        if isinstance(error, NameError) and error.name and error.name not in self._names:
            self._waiting[error.name].append(index)
        if isinstance(error, OSError):
            self._lack_files.add(index)
        self._wake()

    def lacks_data(self, index: int, lost: Container[str]) -> bool:
        """Whether a step that still matters wants a missing file, or a name that will not come."""
        if index not in self.failed or self._is_replaced(index):
            return False
        stuck = any(index in steps for name, steps in self._waiting.items() if name in lost)
        return stuck or index in self._lack_files

    def _is_replaced(self, index: int) -> bool:
        return any(self._setters.get(name, 0) > index for name in self._steps[index].binds)

    def _wake(self) -> None:
        if self._waiting:
            arrived = self._names.keys() & self._waiting.keys()
            ready = [index for name in arrived for index in self._waiting.pop(name)]
            self._pending.extendleft(sorted(ready, reverse=True))


def compiled(step: Step, file: str) -> CodeType:
    return _compile(_in_place(step), file)


def run_without_data(step: Step, file: str, names: dict[str, Any]) -> bool:
    """Run a definition or a table of settings, with None for each part that fails.

    That saves `def use(X, Ws=Ws)` and `CONFIG = {"rate": 0.1, "data": load("missing")}`.
    """
    with suppress(Exception):
        tree = ast.parse(_in_place(step))
        if optional := set(_optional_parts(tree.body[0])):
            names["__or_none__"] = _or_none
            exec(_compile(ast.fix_missing_locations(_Guard(optional).visit(tree)), file), names)
            return True
    return False


def _optional_parts(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.FunctionDef(args=given):
            yield from filter(None, [*given.defaults, *given.kw_defaults])
        case ast.ClassDef(body=body):
            for each in body:
                if isinstance(each, ast.Assign | ast.AnnAssign) and each.value:
                    yield each.value
                yield from _optional_parts(each)
        case ast.Assign(value=ast.Dict(values=values)):
            yield from values
        case ast.Assign(value=ast.Call() as call) if ast.unparse(call.func).endswith(_RECORDS):
            yield from (keyword.value for keyword in call.keywords)


class _Guard(ast.NodeTransformer):
    def __init__(self, parts: set[ast.AST]) -> None:
        self._parts = parts

    def visit(self, node: ast.AST) -> Any:
        if node not in self._parts:
            return self.generic_visit(node)
        guard = ast.Call(ast.Name("__or_none__", ast.Load()), [ast.Constant(ast.unparse(node))], [])
        return ast.copy_location(guard, node)


def _or_none(expression: str) -> Any:
    caller = sys._getframe(1)
    with suppress(Exception):
        return eval(expression, caller.f_globals, caller.f_locals)


def _in_place(step: Step) -> str:
    return "\n" * (step.line - 1) + step.source


def _compile(source: str | ast.Module, file: str) -> CodeType:
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, file, "exec", flags, dont_inherit=True)
    return code
