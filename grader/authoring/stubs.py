"""Stubs from a solution's source: its signatures, and each docstring's first paragraph."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from grader.model.errors import UsageError
from grader.model.text import decode

WIDTH = 100

Function = ast.FunctionDef | ast.AsyncFunctionDef
_KEPT_DECORATORS = ("staticmethod", "classmethod", "property")


class Solution:
    """A solution's module. It is read and never run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.text = decode(path.read_bytes())[0].replace("\r\n", "\n").replace("\r", "\n")
            self.tree = ast.parse(self.text)
        except SyntaxError as error:
            raise UsageError(f"{path}, line {error.lineno or 1}: {error.msg}") from None
        except ValueError as error:
            raise UsageError(f"{path}: {error}") from None

    def imports(self) -> str:
        """The libraries that a student will want: pyplot too if the solution draws."""
        draws = any("matplotlib" in each.text for each in self._with_helpers(set()))
        return "import matplotlib.pyplot as plt\n" * draws + "import numpy as np"

    def stub(self, name: str) -> str:
        if (found := self.definition(name)) is None:
            raise UsageError(
                f"{self.path} has no function or class {name!r}; correct `names` in the rubric"
            )
        module, node = found
        if isinstance(node, ast.ClassDef):
            return module._class(node, name)
        return module._function(node, name, "")

    def definition(self, name: str) -> tuple["Solution", Function | ast.ClassDef] | None:
        """Where `name` is defined: here, or in a module that is imported relatively."""
        for node in reversed(self.tree.body):
            if isinstance(node, Function | ast.ClassDef) and node.name == name:
                return self, node
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    if name == (alias.asname or alias.name) and (path := self._file(node)):
                        return Solution(path).definition(alias.name)
        return None

    def _with_helpers(self, seen: set[Path]) -> Iterator["Solution"]:
        seen.add(self.path)
        yield self
        for node in self.tree.body:
            if isinstance(node, ast.ImportFrom) and (path := self._file(node)) and path not in seen:
                yield from Solution(path)._with_helpers(seen)

    def _file(self, node: ast.ImportFrom) -> Path | None:
        if not node.level:
            return None
        stem = self.path.parents[node.level - 1].joinpath(*(node.module or "__init__").split("."))
        return next(filter(Path.is_file, [stem.with_suffix(".py"), stem / "__init__.py"]), None)

    def _class(self, node: ast.ClassDef, name: str) -> str:
        members = [_docstring(node, "    "), *self._methods(node).values()]
        return f"class {name}:\n" + ("\n\n".join(filter(None, members)) or "    pass")

    def _methods(self, node: ast.ClassDef) -> dict[str, str]:
        """The public methods. A stub has no base class, so it gets the inherited ones too."""
        methods: dict[str, str] = {}
        for base in reversed(node.bases):
            found = self.definition(ast.unparse(base))
            if found and isinstance(found[1], ast.ClassDef) and found[1] is not node:
                methods |= found[0]._methods(found[1])
        for each in node.body:
            if not isinstance(each, Function) or re.match("_(?!_init__|_call__)", each.name):
                continue
            if not any(ast.unparse(d).endswith(".setter") for d in each.decorator_list):
                methods[each.name] = self._function(each, each.name, "    ")
        return methods

    def _function(self, node: Function, name: str, indent: str) -> str:
        inner = indent + "    "
        decorators = [d for d in map(ast.unparse, node.decorator_list) if d in _KEPT_DECORATORS]
        lines = [
            *(f"{indent}@{each}" for each in decorators),
            _signature(name, self._parameters(node.args), indent),
            _docstring(node, inner),
            f"{inner}raise NotImplementedError",
        ]
        return "\n".join(filter(None, lines))

    def _parameters(self, args: ast.arguments) -> list[str]:
        """Without annotations, which may name the solution's own classes."""
        positional = [*args.posonlyargs, *args.args]
        defaults = [*[None] * (len(positional) - len(args.defaults)), *args.defaults]
        listed = list(map(self._parameter, positional, defaults))
        if args.posonlyargs:
            listed.insert(len(args.posonlyargs), "/")
        if args.vararg or args.kwonlyargs:
            listed.append(f"*{args.vararg.arg if args.vararg else ''}")
        listed += map(self._parameter, args.kwonlyargs, args.kw_defaults)
        return listed + ([f"**{args.kwarg.arg}"] if args.kwarg else [])

    def _parameter(self, parameter: ast.arg, default: ast.expr | None) -> str:
        if default is None:
            return parameter.arg
        for node in self.tree.body:  # A stub lacks the solution's constants, so write one out.
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    default = value if value and ast.unparse(default) == name else default
        used = {each.id for each in ast.walk(default) if isinstance(each, ast.Name)}
        if unknown := used - {"np", "bool", "float", "int"}:
            raise UsageError(
                f"{self.path}, line {parameter.lineno}: the default of {parameter.arg} needs "
                f"{min(unknown)}, which a stub lacks; write its value out"
            )
        return f"{parameter.arg}={ast.get_source_segment(self.text, default)}"


def _signature(name: str, parameters: list[str], indent: str) -> str:
    joined = ", ".join(parameters)
    if len(line := f"{indent}def {name}({joined}):") <= WIDTH:
        return line
    if len(indent) + 4 + len(joined) > WIDTH:
        joined = f",\n{indent}    ".join(parameters) + ","
    return f"{indent}def {name}(\n{indent}    {joined}\n{indent}):"


def _docstring(node: Function | ast.ClassDef, indent: str) -> str:
    """Later paragraphs may explain the answer, so they stay in the solution."""
    lines = map(str.rstrip, (ast.get_docstring(node) or "").strip().split("\n"))
    return docstring("\n".join(takewhile(bool, lines)), indent)


def docstring(text: str, indent: str = "") -> str:
    if not text:
        return ""
    text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    fits = "\n" not in text and not text.endswith('"') and len(indent + text) + 6 <= WIDTH
    return textwrap.indent(f'"""{text}"""' if fits else f'"""{text}\n"""', indent)
