"""Searching a finished kit for what students must not have, however it got there."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from grader.authoring.stubs import Solution
from grader.intake.library import Library
from grader.model.assignment import Assignment
from grader.model.errors import Unreadable
from grader.model.submission import Files
from grader.plugin.suite import function_name

MIN_SEED = 8  # A shorter seed would turn up in data by chance.
MIN_SECRET_BYTES = 60  # And shorter files, such as an __init__.py, would be alike by chance.


def find(kit: Files, assignment: Assignment) -> Iterator[str]:
    """Each leak, as a line that names the file and the fix."""
    secrets, answers = _secret_files(assignment), _answers(assignment)
    hidden = [function_name(key) for key, check in assignment.checks.items() if check.hidden]
    for path, content in kit.items():
        if "private" in PurePosixPath(path).parts[:-1]:
            yield f"{path} is in a folder named private; move that out of the template"
        if secret := secrets.get(_squeezed(content)):
            yield f"{path} is a copy of {secret}; remove it"
        if len(assignment.seed) >= MIN_SEED and assignment.seed.encode() in content:
            yield f"{path} holds the rubric's seed; remove it"
        for name in hidden:
            if re.search(rb"\bdef +%b\b" % name.encode(), content):
                yield f"{path} holds the hidden check {name}; move it to the suite's private/"
        if not path.startswith("grader/") or path.startswith("grader/suites/"):
            for code in filter(answers.get, _definitions(path, content)):
                yield f"{path} holds the solution's {answers[code]}; remove it"


def _secret_files(assignment: Assignment) -> dict[bytes, Path]:
    private = assignment.suite / "private"
    # A variant that is a folder may hold copies of what the template supplies.
    paths = [p for p in private.rglob("*") if "variants" not in p.relative_to(private).parts[:-2]]
    if (solution := assignment.solution) is not None:
        paths += [solution, solution.with_name("answers.md")]
    contents = {_squeezed(path.read_bytes()): path for path in paths if path.is_file()}
    return {data: path for data, path in contents.items() if len(data) >= MIN_SECRET_BYTES}


def _squeezed(content: bytes) -> bytes:
    return b"".join(content.split())


def _answers(assignment: Assignment) -> dict[str, str]:
    """The graded definitions' names, by the fingerprint of their code."""
    if assignment.solution is None:
        return {}
    found = {name: Solution(assignment.solution).definition(name) for name in assignment.names}
    return {_fingerprint(each[1]): name for name, each in found.items() if each}


def _definitions(path: str, content: bytes) -> Iterator[str]:
    """Read as a submission would be, so that notebooks and archives are searched too."""
    with suppress(Unreadable):
        for source in Library({PurePosixPath(path).name: content}).sources.values():
            for statement in source.statements:
                for node in ast.walk(statement.node):
                    if isinstance(node, ast.FunctionDef | ast.ClassDef):
                        yield _fingerprint(node)


def _fingerprint(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> str:
    """The code without its comments and docstring. A one-liner counts only under its own name."""
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return " ".join([node.name * (len(body) < 2), *map(ast.dump, body)])
