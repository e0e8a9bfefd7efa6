"""IPython's syntax as plain Python, line for line, so that places stay true."""

import re

from grader.intake import paths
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
    if (run := _RUN.match(magic)) and (name := paths.stem(run[1])).isidentifier():
        return f"from {name} import *{RUN_MARK}"
    return _PYLAB if magic.startswith("%pylab") else f"pass  # {magic}"
