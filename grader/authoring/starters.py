"""What `grader new` and `grader init` write. Neither ever replaces a file."""

import json
import keyword
import os
import re
import secrets
from datetime import date
from pathlib import Path
from string import Template

from grader import rubric
from grader.authoring import template
from grader.intake.finder import LIBRARIES
from grader.model.errors import UsageError
from grader.model.storage import write_atomically
from grader.pack import folder_files

SCAFFOLD = Path(__file__).with_name("scaffold")


def fill(name: str, /, **values: object) -> bytes:
    """A file of the scaffold, with its $names filled in."""
    return Template((SCAFFOLD / name).read_text("utf-8")).substitute(values).encode()


def assignment(name: str, folder: Path, extends: Path | None) -> Path:
    """Write a small working assignment into `folder`. Returns its rubric."""
    module = name.replace("-", "_")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,60}", module):
        raise UsageError(f"{name!r} cannot be a name; use a letter, then letters, digits, _ and -")
    if keyword.iskeyword(module) or module in {*LIBRARIES, "check", "grader", "solution"}:
        raise UsageError(f"students could not import a file named {module}.py; choose another name")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists; choose another name, or another --out")
    inheritance = f'seed: "{_seed()}"  # Varies the hidden checks. Keep it from students.'
    if extends is not None:
        if name in rubric.load(extends).assignments:
            raise UsageError(f"{extends} already has an assignment {name!r}; choose another name")
        inheritance = f"extends: {_reference(extends, folder)}"
    files = folder_files(SCAFFOLD / "assignment", Path())
    files |= dict.fromkeys(["suite/__init__.py", "suite/private/__init__.py"], b"")
    files[f"solution/{module}.py"] = files.pop("solution/module.py")
    values = {"name": name, "module": module, "inheritance": inheritance}
    files["rubric.yaml"] = fill("assignment/rubric.yaml", schema=_schema_in(folder), **values)
    for path, content in files.items():
        write_atomically(folder / path, content)
    template.update(rubric.load(folder / "rubric.yaml").assignment(name))
    return folder / "rubric.yaml"


def course(path: Path, extends: Path | None) -> None:
    """Write a rubric with a new seed that extends `extends`, or the packaged one."""
    if os.path.lexists(path):
        raise UsageError(f"{path} already exists, and its seed may be in use; pass another --out")
    examples = _examples(rubric.load(extends))
    text = fill(
        "course.yaml",
        schema=_schema_in(path.parent),
        file=json.dumps(path.name).strip('"'),
        extends=_reference(extends, path.parent) if extends else "packaged",
        seed=_seed(),
        year=date.today().year,
        **examples,
    )
    write_atomically(path, text)


def _examples(base: rubric.Rubric) -> dict[str, str]:
    """A real public check that nothing needs, so that the examples work once uncommented."""
    for name, each in base.assignments.items():
        needed = {need for check in each.checks.values() for need in check.needs}
        for check_id, check in each.checks.items():
            if not check.hidden and check_id not in needed:
                part, _, check_name = check_id.partition(".")
                return {"name": name, "part": part, "check": check_name}
    return {"name": "NAME", "part": "PART", "check": "CHECK"}


def _seed() -> str:
    return secrets.token_hex(16)


def _reference(target: Path, folder: Path) -> str:
    return json.dumps(Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix())


def _schema_in(folder: Path) -> str:
    """A copy beside the rubric works for every editor, on every machine that shares the folder."""
    if not (copy := folder / rubric.SCHEMA_FILE.name).exists():
        write_atomically(copy, rubric.SCHEMA_FILE.read_bytes())
    return copy.name
