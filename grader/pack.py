"""The one list of an assignment's files: for kits, images, platforms, Dask and the cache key."""

import ast
import os
import platform
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec import structs

from grader import rubric
from grader.model.assignment import Assignment, Audience, Late
from grader.model.errors import GraderError
from grader.model.submission import Files, digest

PACKAGE = Path(__file__).resolve().parent
_TOP = Path()


def pack(assignment: Assignment, audience: Audience, under: Path = _TOP) -> Files:
    """A self-contained folder: `rubric.yaml` at its top, and the rest in `under`.

    A student's lacks the solution, the seed, `private/` and every hidden check.
    """
    return pack_all([assignment], audience, under)


def pack_all(assignments: Iterable[Assignment], audience: Audience, under: Path = _TOP) -> Files:
    files: Files = {}
    moved, seed = {}, ""
    for assignment in assignments:
        name, staff = assignment.name, audience == "staff"
        suite = under / "suites" / f"suite_{name.replace('-', '_')}"  # A package's name.
        template = under / "student_template" / name
        checks = folder_files(assignment.suite, suite, skip=() if staff else ("private",))
        files |= checks if staff else _without_hidden(checks, assignment)
        files |= folder_files(assignment.template, template)
        solution = None
        if staff and assignment.solution is not None:
            solution = under / "solutions" / name / assignment.solution.name
            files |= _solution_files(assignment, solution.parent)
        moved[name] = structs.replace(assignment, suite=suite, template=template, solution=solution)
        seed = assignment.seed if staff else ""
    return {**files, "rubric.yaml": rubric.dump(moved, seed)}


def run_key(assignment: Assignment) -> str:
    """A hash of all that can change a Run, apart from the submission. Points and dates cannot."""
    parts = {
        key: structs.replace(
            part,
            title="",
            points=None,
            checks={name: structs.replace(each, points=0.0) for name, each in part.checks.items()},
        )
        for key, part in assignment.parts.items()
    }
    files = pack(structs.replace(assignment, title="", parts=parts, late=Late()), "staff")
    graded = {path: content for path, content in files.items() if "/variants/" not in path}
    return digest({**graded, "grader": _grader_key().encode()})


def folder_files(folder: Path, under: Path, skip: Iterable[str] = ()) -> Files:
    """A folder's files, renamed to lie under `under`, without the subfolders named in `skip`."""
    return {
        (under / path.relative_to(folder)).as_posix(): path.read_bytes()
        for path in _walk(folder, {"__pycache__", *skip})
    }


def _without_hidden(suite: Files, assignment: Assignment) -> Files:
    """Public code without the checks that a rubric hides, or what only they used."""
    hidden = (key for key, check in assignment.checks.items() if check.hidden)
    unwanted = {f"test_{key.replace('.', '_')}" for key in hidden}
    code = {path: content for path, content in suite.items() if path.endswith(".py")}
    while unwanted:
        before = _mentions(code)
        code = {path: _without(unwanted, path, content) for path, content in code.items()}
        # A name that is now mentioned once has only its definition left.
        unwanted = {name for name, n in _mentions(code).items() if n == 1 < before[name]}
        unwanted = {name for name in unwanted if not name.startswith(("test_", "pytest"))}
    return suite | code


def _mentions(code: Files) -> Counter[str]:
    return Counter(re.findall(r"\w+", b"\n".join(code.values()).decode(errors="replace")))


def _without(names: set[str], path: str, source: bytes) -> bytes:
    """The source without these top-level definitions and the comments above them."""
    try:
        statements = ast.parse(source).body
    except SyntaxError as error:
        raise GraderError(f"{path}, line {error.lineno}: {error.msg}") from None
    lines = source.splitlines(keepends=True)
    ends = [0, *(node.end_lineno or node.lineno for node in statements)]
    for node, start, end in reversed(list(zip(statements, ends, ends[1:], strict=False))):
        match node:
            case (
                ast.FunctionDef(name)
                | ast.ClassDef(name)
                | ast.Assign([ast.Name(name)])
                | ast.AnnAssign(ast.Name(name))
            ) if name in names:
                del lines[start:end]
    return b"".join(lines)


def _solution_files(assignment: Assignment, under: Path) -> Files:
    """The solution may lie loose in a course's folder, among downloads and grades."""
    assert assignment.solution is not None
    folder = assignment.solution.parent
    if assignment.suite.is_relative_to(folder):
        loose = (path for path in sorted(folder.iterdir()) if path.suffix in (".py", ".md"))
        return {(under / path.name).as_posix(): path.read_bytes() for path in loose}
    return folder_files(folder, under)


def _walk(folder: Path, skip: set[str]) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(n for n in subfolders if n not in skip and not n.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


@cache
def _grader_key() -> str:
    libraries = [version(name) for name in ("numpy", "matplotlib", "scipy", "pandas", "pytest")]
    code = folder_files(PACKAGE, Path(), skip=("suites",))
    return digest({**code, "versions": repr([platform.python_version(), *libraries]).encode()})
