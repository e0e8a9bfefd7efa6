"""Finding where statements start in text that Python's own tokenizer would give up on."""

import re

_MARK = re.compile(r"""\#.*|\"\"\"|'''|"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|[(\[{]|[)\]}]|\\$""")
_CLOSE = {quote: re.compile(rf"(?:\\.|(?!{quote}).)*+{quote}") for quote in ('"""', "'''")}
_NEVER_IN_BRACKETS = re.compile(r"\s*(def|class|import|return|while)\s|from\s+\S+\s+import\s")


class Lexer:
    """Fed line by line, it knows whether a string, a bracket or a backslash is still open."""

    def __init__(self) -> None:
        self.quote = ""
        self.depth = 0
        self.joined = False

    def starts(self, line: str) -> bool:
        """Whether this line, if fed next, begins a statement."""
        if self.quote or self.joined or line.lstrip()[:1] in ("", "#"):
            return False
        return not self.depth or bool(_NEVER_IN_BRACKETS.match(line))

    def feed(self, line: str) -> None:
        if self.starts(line):
            self.depth = 0
        self.joined = False
        at = 0
        while found := _CLOSE[self.quote].match(line, at) if self.quote else _MARK.search(line, at):
            at, mark = found.end(), found[0]
            if self.quote:
                self.quote = ""
            elif mark in _CLOSE:
                self.quote = mark
            elif mark in "([{":
                self.depth += 1
            elif mark in ")]}":
                self.depth = max(0, self.depth - 1)
            self.joined = mark == "\\"


def indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def statement_starts(lines: list[str]) -> list[int]:
    """The indexes of the lines that begin a statement, at any indentation."""
    lexer = Lexer()
    starts = []
    for index, line in enumerate(lines):
        if lexer.starts(line):
            starts.append(index)
        lexer.feed(line)
    if lexer.quote and starts:
        # A string that never ends must not swallow the functions after it.
        later = range(starts[-1] + 1, len(lines))
        starts += [index for index in later if re.match(r"(def|class) \w+ ?[(:]", lines[index])]
    return starts
