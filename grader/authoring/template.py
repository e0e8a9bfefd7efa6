"""The files of a template that follow from the solution and the rubric."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.authoring import handout
from grader.authoring.stubs import Solution, docstring
from grader.model.assignment import Assignment, Part
from grader.model.errors import UsageError
from grader.model.storage import write_atomically
from grader.model.submission import Files

PLACEHOLDER = "*Your answer here.*"

_INTRODUCTION = """\
The tasks are in `README.md`. Fill in each stub, run its cell, and then run the check below it.
The checks need the kit's libraries: once, run `%pip install -r requirements.txt` in a cell.

Your own experiments may go in any cell. They are not graded, and neither are the check cells."""
# A file that lacks its sign was not made here, so it is never replaced.
_SIGNS = {".py": "raise NotImplementedError", ".ipynb": "README.md", ".md": PLACEHOLDER}


def generate(assignment: Assignment) -> Files:
    """The handout with its table, the stubs as a script and as a notebook, and answers.md."""
    texts = {handout.FILE: handout.with_table(assignment)}
    if assignment.solution is not None:
        solution, stem = Solution(assignment.solution), Path(assignment.file).stem
        texts[f"{stem}.py"] = _script(assignment, solution)
        texts[f"{stem}.ipynb"] = _notebook(assignment, solution)
    if questions := [_question(part) for part in assignment.parts.values() if part.manual]:
        texts["answers.md"] = "\n\n".join(["# Written answers", *questions]) + "\n"
    return {name: text.encode() for name, text in texts.items()}


def stale(assignment: Assignment) -> dict[Path, bytes]:
    """The generated files that the template lacks or holds in another form."""
    files = {assignment.template / name: data for name, data in generate(assignment).items()}
    return {
        path: data
        for path, data in files.items()
        if not path.is_file() or path.read_bytes().replace(b"\r\n", b"\n") != data
    }


def update(assignment: Assignment) -> list[Path]:
    """Bring the template up to date. Returns the files that changed."""
    changes = stale(assignment)
    for path in changes:
        replaced = path.exists() and path.name != handout.FILE
        if replaced and _SIGNS[path.suffix].encode() not in path.read_bytes():
            raise UsageError(f"{path} holds someone's own work; move it, since a stub goes there")
    for path, data in changes.items():
        write_atomically(path, data)
    return list(changes)


def _parts(assignment: Assignment) -> Iterator[tuple[str, Part, list[str]]]:
    """Each part, with the names that no earlier part grades."""
    seen: set[str] = set()
    for part_id, part in assignment.parts.items():
        yield part_id, part, [name for name in dict.fromkeys(part.names) if name not in seen]
        seen.update(part.names)


def _script(assignment: Assignment, solution: Solution) -> str:
    about = f"{assignment.title}\n\nThe tasks are in README.md. Fill in each stub."
    blocks = [f"{docstring(about)}\n\n{solution.imports()}"]
    for part_id, part, names in _parts(assignment):
        if names:
            blocks += [f"# {_heading(part_id, part)}", *map(solution.stub, names)]
    first, *rest = blocks
    return f"{first}\n\n" + "\n\n\n".join(rest) + "\n"


def _notebook(assignment: Assignment, solution: Solution) -> str:
    cells = [
        ("markdown", f"# {handout.one_line(assignment.title)}\n\n{_INTRODUCTION}"),
        ("code", solution.imports()),
    ]
    for part_id, part, names in _parts(assignment):
        if part.manual:
            cells.append(("markdown", _question(part)))
            continue
        earlier = ", ".join(f"`{name}`" for name in part.names if name not in names)
        advice = f"\n\nThis part uses {earlier} from above. After a change, run that cell again."
        cells.append(("markdown", f"## {_heading(part_id, part)}{advice if earlier else ''}"))
        cells += [("code", solution.stub(name)) for name in names]
        if not all(check.hidden for check in part.checks.values()):
            cells.append(("code", f'from grader.notebook import check\n\ncheck("{part_id}")'))
    notebook = {
        "cells": [_cell(number, *cell) for number, cell in enumerate(cells, 1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _cell(number: int, kind: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": kind, "id": f"cell-{number}", "metadata": {}}
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {**cell, **unrun, "source": source.splitlines(keepends=True)}


def _heading(part_id: str, part: Part) -> str:
    return f"Part {part_id}: {handout.one_line(part.title)}"


def _question(part: Part) -> str:
    return f"## {handout.one_line(part.question)}\n\n{PLACEHOLDER}"
