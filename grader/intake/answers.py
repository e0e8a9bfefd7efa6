"""Written answers: the text under the headings that ask the hand-marked questions."""

import contextlib
import re
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.intake import limits
from grader.intake.library import Library, clean, template
from grader.model.assignment import Assignment
from grader.model.text import decode

_PLACEHOLDER = re.compile(r"[*_]?Your answer here\.?[*_]?", re.IGNORECASE)
_NUMBERING = re.compile(r"^((question|part|task|q) ?)?(\d+ ?[a-z]?|[a-z]|[ivx]+)\b ?")
_LIKENESS = 0.8
_FILES, _LINES, _COMPARISONS = 20, 20_000, 300


class _Line(NamedTuple):
    text: str
    level: int  # Of a Markdown heading; 7 for any other line.
    part: str  # The id of the part whose question it asks.


def find(library: Library, main: str, assignment: Assignment) -> dict[str, str]:
    """Each hand-marked part's answer; empty if none was written."""
    questions = {
        name: _words(part.question or part.title)
        for name, part in assignment.parts.items()
        if part.manual
    }
    answers = dict.fromkeys(questions, "")
    texts = _documents(library, main) if questions else []
    given = _template_lines(assignment.template) if texts else set()
    for text in texts:
        for name, answer in _sections(_lines(text, questions), given).items():
            answers[name] = answers[name] or answer[: limits.ANSWER_CHARS]
    return answers


def _documents(library: Library, main: str) -> list[str]:
    prose = library.prose()
    names = sorted(
        [*prose, *library.markdown],
        key=lambda path: ("answer" not in path.lower(), path != main, path.endswith(".txt"), path),
    )
    texts = []
    for path in names[:_FILES]:
        if path in library.markdown:
            texts.append(library.markdown[path])
        elif len(prose[path]) <= limits.CODE_BYTES:
            with contextlib.suppress(ValueError):
                texts.append(clean(decode(prose[path])[0]))
    return texts


@cache
def _template_lines(folder: Path) -> set[str]:
    """The handout's own sentences, which are no answer even under the right heading."""
    lines = {line.strip() for text in _documents(template(folder), "") for line in text.split("\n")}
    return {line for line in lines if len(line.split()) > 3}


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _lines(text: str, questions: dict[str, str]) -> list[_Line]:
    lines = []
    fenced = False
    comparisons = 0
    for line in text.split("\n")[:_LINES]:
        fenced ^= line.lstrip().startswith("```")
        heading = None if fenced else re.match(r" {0,3}(#{1,6})(?!#)", line)
        part = ""
        if not fenced and len(line) < 300 and (heading or "?" in line or line.startswith("**")):
            comparisons += 1
            part = _asked(line, questions, bool(heading)) if comparisons < _COMPARISONS else ""
        lines.append(_Line(line, len(heading[1]) if heading else 7, part))
    return lines


def _asked(line: str, questions: dict[str, str], is_heading: bool) -> str:
    words = _NUMBERING.sub("", _words(re.sub(r"\([^()]*(points?|marks?|pts)[^()]*\)", "", line)))
    scores = {}
    for name, question in questions.items():
        match = SequenceMatcher(None, words, question)
        if is_heading and (question in _words(line) or words == _words(name)):
            scores[name] = 1.0
        elif match.quick_ratio() >= _LIKENESS and match.ratio() >= _LIKENESS:
            scores[name] = match.ratio()
    return max(scores, key=scores.__getitem__, default="")


def _sections(lines: list[_Line], given: set[str]) -> dict[str, str]:
    answers: dict[str, str] = {}
    opened, body = _Line("", 0, ""), list[str]()
    for line in [*lines, _Line("", 0, "")]:
        repeats = line.part == opened.part and line.level > opened.level
        if (line.part and not repeats) or line.level <= min(opened.level, 6):
            answer = _PLACEHOLDER.sub("", "\n".join(body))
            answer = re.sub(r"^[-=]{3,}$", "", answer, flags=re.MULTILINE).strip()
            if opened.part and answer:
                answers[opened.part] = answer
            opened, body = line, []
        elif line.text.strip() not in given:
            body.append(line.text)
    return answers
