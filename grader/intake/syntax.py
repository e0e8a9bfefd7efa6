"""Parsing that loses only the function, method or statement that holds a syntax error."""

import ast
import re
import sys
import warnings
from itertools import pairwise
from typing import NamedTuple

from grader.intake.lexer import indent, statement_starts

DEEP = "the code is nested too deeply"

_ERRORS = 200  # Past this many, the rest of a file is not Python.
_CLAUSE = re.compile(r"\s*(else|elif|except|finally)\b")
_FUNCTION = re.compile(r"\s*(?:async\s+)?def\s+(\w+)")
_DEFINES = re.compile(r"\s*(?:(?:def|class)\s+(\w+)|([\w, ]+)=(?!=))")
_LONG_F_STRING = re.compile(
    r"""(?is)\b(?:f|fr|rf)(?:("{3}|'{3})(?>\\.|(?!\1).){9999}|(["'])(?>\\.|(?!\2)[^\n]){9999})"""
)
_PYTHON_2 = re.compile(
    r"""\b(print|exec) +[\w"'>]|^\s*except [\w.]+, *\w+:|^\s*raise \w+,|<>|\bur["']|\dL\b"""
    r"""|= *`|\blambda *\(|^\s*def \w+\((\w+, *)*\([\w, ]+\) *[,)]"""
)


class Problem(NamedTuple):
    line: int
    cause: str
    names: list[str]  # What the lost code would have defined.
    version: bool  # Whether another version of Python may accept it.
    in_class: bool = False


def parse(text: str) -> ast.Module | SyntaxError:
    if text.count("{") > 5000 and _LONG_F_STRING.search(text):  # Python 3.11 takes quadratic time.
        return SyntaxError("an f-string is too long")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError):
        return SyntaxError(DEEP)
    except ValueError as error:
        return SyntaxError(str(error))


class Repair:
    """`lines` without what does not parse, each line still in its place, and the `problems`."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.problems: list[Problem] = []
        self._block(statement_starts(self.lines), len(self.lines), header="")

    def _block(self, starts: list[int], end: int, header: str) -> None:
        """Repair the statements of one block, which `header` opens."""
        margin = len(indent(self.lines[starts[0]])) if header else 0
        firsts = [n for n in range(len(starts)) if n == 0 or self._opens(starts, n, margin)]
        for first, after in pairwise([*firsts, len(starts)]):
            stop = starts[after] if after < len(starts) else end
            if len(self.problems) >= _ERRORS:
                self._blank(starts[first], stop)
            elif self._error(starts[first], stop):
                self._statement(starts[first:after], stop, header)

    def _opens(self, starts: list[int], n: int, margin: int) -> bool:
        line, before = self.lines[starts[n]], self.lines[starts[n - 1]]
        decorated = before.lstrip().startswith("@")
        return len(indent(line)) <= margin and not decorated and not _CLAUSE.match(line)

    def _statement(self, starts: list[int], end: int, header: str) -> None:
        n = next((n for n, at in enumerate(starts) if self.lines[at].lstrip()[0] != "@"), 0)
        head, body = self.lines[starts[n]], starts[n + 1 :]
        if body and not header and re.match(r"class\s|if\s+__name__", head):
            saved, count = self.lines[starts[0] : end], len(self.problems)
            self._block(body, end, head)
            if not self._error(starts[0], end):
                return
            self.lines[starts[0] : end] = saved
            del self.problems[count:]
        elif body and not self._error(starts[0], body[0]):
            starts, n = body, 0  # A whole statement, then lines that are indented by mistake.
        self._drop(starts[0], starts[n], end, header)

    def _drop(self, start: int, head: int, end: int, header: str) -> None:
        error = self._error(start, end) or SyntaxError("unexpected indent", ("", 1, 1, ""))
        line = min(max(start + (error.lineno or 1), start + 1), end)
        cause, version = _explain(error, self.lines[line - 1])
        text = self.lines[head]
        in_class = header.startswith("class")
        names = [] if in_class else _defined(text)
        self.problems.append(Problem(line, cause, names, version, in_class))
        self._blank(start, end)
        if in_class and (method := _FUNCTION.match(text)):
            stub = f"def {method[1]}(*_, **__): raise SyntaxError({cause!r})"
            self.lines[line - 1] = indent(text) + stub
        elif header:
            self.lines[start] = indent(text) + "pass"

    def _blank(self, start: int, end: int) -> None:
        self.lines[start:end] = [""] * (end - start)

    def _error(self, start: int, end: int) -> SyntaxError | None:
        nested = bool(indent(self.lines[start]))
        result = parse("if 1:\n" * nested + "\n".join(self.lines[start:end]) + "\n")
        if not isinstance(result, SyntaxError):
            return None
        result.lineno = (result.lineno or 1) - nested
        return result


def _defined(line: str) -> list[str]:
    found = _DEFINES.match(line[:500])
    names = (found[1] or found[2]).split(",") if found else []
    return [name.strip() for name in names if name.strip().isidentifier()]


def _explain(error: SyntaxError, line: str) -> tuple[str, bool]:
    # Python's own line numbers count from the start of the piece that it was given.
    message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)[:200]
    if "Missing parentheses in call" in message or _PYTHON_2.search(line[:500]):
        return f"this is Python 2 syntax, and the grader runs Python 3 ({message})", True
    if sys.version_info < (3, 12) and re.search(r"""\bf(["']).*\{[^}]*(\1|\\)""", line[:500]):
        return f"this f-string may need Python 3.12, and the grader runs 3.11 ({message})", True
    return f"{type(error).__name__}: {message}", False
