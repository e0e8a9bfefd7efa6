"""IPython's syntax as plain Python, line for line, so that places stay true."""

import ast
import re

from grader.intake import paths, syntax
from grader.intake.lexer import Lexer, indent

RUN_MARK = "  # %run"

_CELL = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*%%(\w+)(.*)")
_PYTHON_CELLS = {"time", "timeit", "capture", "prun", "debug", "python", "python3", "memit"}
_SHELL = re.compile(
    r"[%!?]|[\w.]+\?\??$|[\w, ]+=\s*(!|%[a-z])"
    r"|(pip3?|conda|cd|ls|cat|mkdir|matplotlib|load_ext|autoreload) +(?!(if|in|is|or|and) )[\w~/.]"
)
_TIMED = re.compile(r"([\w, ]+=\s*)?%time +(.*)")
_RUN = re.compile(r"""%run +(?:-\w+ +)*+["']?([^"']*?\.(?:py|ipynb)|[\w./]+)""")
_PYLAB = "import numpy, matplotlib, numpy as np, matplotlib.pyplot as plt; from pylab import *"
_PROMPT = re.compile(r"^(>>>|\.\.\.|In \[\d+\]:| +\.\.\.:)( |$)", re.MULTILINE)
_COLAB = re.compile(
    r"^(# Commented out IPython magic to ensure Python compatibility\.\n)"
    r"(# %%.*\n(?:#.*\n?)*|# %pylab.*)",
    re.MULTILINE,
)
_WRITES = re.compile(r"^get_ipython\(\)\.run_cell_magic\(u?'(?:write)?file'.*", re.MULTILINE)


def exported(node: ast.stmt) -> str:
    """The magic that Jupyter's export turned into this call. Running a file's text is `%run`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), kind), given)):
            match kind, [getattr(each, "value", None) for each in given]:
                case "run_cell_magic", [str(name), str(arguments), str(body)]:
                    return f"%%{name} {arguments}\n{body}"
                case "run_line_magic", ["pylab" | "run" | "time" as name, str(arguments)]:
                    return f"%{name} {arguments}"
        case ast.Expr(ast.Call(ast.Name("exec"), [ast.Call(ast.Attribute(file, "read"))])):
            match file:
                case ast.Call(ast.Name("open"), [ast.Constant(str(path)), *_]):
                    return f"%run '{path}'"
    return ""


def from_export(script: str) -> tuple[str, list[str]]:
    """A script with the code cells that Colab commented out, and its cells in other languages."""
    others = []

    def restore(found: re.Match[str]) -> str:
        cell = re.sub(r"(?m)^# ?", "", found[2])
        magic, _, body = split_cell(cell)
        if magic:
            others.append(cell)
        return found[0] if magic else found[1] + body

    script = _COLAB.sub(restore, script)
    for line in _WRITES.findall(script):
        others += map(exported, getattr(syntax.parse(line), "body", []))
    return script, others


def split_cell(cell: str) -> tuple[str, str, str]:
    """A cell's magic, that magic's arguments, and the cell with the magic as a comment."""
    found = _CELL.match(cell)
    if not found:
        return "", "", cell
    body = cell[: found.start(1) - 2] + "# " + cell[found.start(1) - 2 :]
    return ("", "", body) if found[1] in _PYTHON_CELLS else (found[1], found[2].strip(), body)


def as_python(text: str) -> str:
    """The text without magics, shell lines, prompts or a leading indent."""
    if _PROMPT.match(text.lstrip("\n")):
        text = _PROMPT.sub("", text)
    lines = text.split("\n")
    margin = indent(next(filter(Lexer().starts, lines), ""))
    lexer = Lexer()
    continued = False
    for index, line in enumerate(lines):
        if not lexer.quote:
            line = line.removeprefix(margin)
        if continued:
            continued, line = line.endswith("\\"), ""
        elif lexer.starts(line) and _SHELL.match(line.strip()):
            continued = line.endswith("\\") and not _TIMED.match(line.strip())
            line = indent(line) + _translate(line.strip())
        lexer.feed(line)
        lines[index] = line
    return "\n".join(lines)


def _translate(magic: str) -> str:
    if timed := _TIMED.match(magic):
        return (timed[1] or "") + timed[2]
    if (run := _RUN.match(magic)) and (name := paths.importable(paths.stem(run[1]))):
        return f"from {name} import *{RUN_MARK}"
    return _PYLAB if magic.startswith("%pylab") else f"pass  # {magic}"
