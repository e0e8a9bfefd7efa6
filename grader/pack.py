"""The one list of an assignment's files: for kits, images, platforms, Dask and the cache key."""

import os
import platform
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec import structs

from grader import rubric
from grader.model.assignment import Assignment, Audience, Late
from grader.model.submission import Files, digest

PACKAGE = Path(__file__).resolve().parent


def pack(assignment: Assignment, audience: Audience) -> Files:
    """A self-contained folder. A student's lacks the solution, the seed and `private/`."""
    return pack_all([assignment], audience)


def pack_all(assignments: Iterable[Assignment], audience: Audience) -> Files:
    files: Files = {}
    moved, seed = {}, ""
    for assignment in assignments:
        name, staff = assignment.name, audience == "staff"
        suite, template = Path("suites", f"{name}_suite"), Path("student_template", name)
        files |= folder_files(assignment.suite, suite, skip=() if staff else ("private",))
        files |= folder_files(assignment.template, template)
        solution = None
        if staff and assignment.solution is not None:
            solution = Path("solutions", name, assignment.solution.name)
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
