"""The files of a student's kit.

All that is ours lies in `grader/` and `rubric.yaml`, which intake skips in a handed-in kit.
"""

import re
import sys
from importlib.metadata import version
from pathlib import Path

from grader.authoring import handout, template
from grader.authoring.starters import SCAFFOLD, fill
from grader.model.assignment import Assignment
from grader.model.errors import UsageError
from grader.model.submission import Files
from grader.pack import PACKAGE, folder_files, pack

OURS = Path("grader")

# What the self-check imports. The command line offers a command only if its module is there.
_PACKAGES = "expect intake model plugin reports rubric runner sandbox scoring"
_MODULES = """
    __init__ __main__ notebook authoring/__init__ authoring/self_check
    cli/__init__ cli/_options cli/_single cli/check
"""
REQUIRED = """
    charset-normalizer click jinja2 markupsafe matplotlib msgspec nbformat numpy psutil pytest
    pytest-json-report pyyaml rich tzdata watchfiles
"""
OPTIONAL = "pandas scipy"  # Grading offers these to submissions.


def files(assignment: Assignment) -> Files:
    pristine = OURS / "student_template" / assignment.name  # What intake knows as given.
    generated = template.generate(assignment)
    generated[handout.FILE] += b"\n" + _instructions(assignment)
    theirs = folder_files(assignment.template, Path()) | generated
    ours = {
        **pack(assignment, "student", under=OURS),
        **{(pristine / name).as_posix(): content for name, content in generated.items()},
        **_package(),
        "check.py": (SCAFFOLD / "kit" / "check.py").read_bytes(),
        ".github/workflows/check.yml": fill("kit/check.yml", python=_python()),
        ".gitignore": b".venv/\n__pycache__/\n.ipynb_checkpoints/\n",
    }
    ours |= _requirements(ours)
    taken = {path.partition("/")[0].lower() for path in ours}
    for path in theirs:
        if (name := path.partition("/")[0]).lower() in taken:
            raise UsageError(f"{assignment.template / name}: the kit needs this name; rename it")
    return theirs | ours


def _package() -> Files:
    found = {f"grader/{m}.py": (PACKAGE / f"{m}.py").read_bytes() for m in _MODULES.split()}
    for name in _PACKAGES.split():
        found |= folder_files(PACKAGE / name, OURS / name)
    return found


def _requirements(kit: Files) -> Files:
    """Pinned to what is installed here, since this is the environment that grades."""
    suite = b"\n".join(data for path, data in kit.items() if path.startswith("grader/suites/"))
    imported = {name.decode() for name in re.findall(rb"(?m)^\s*(?:from|import) (\w+)", suite)}
    optional = set(OPTIONAL.split())
    lists = {
        "requirements.txt": {*REQUIRED.split(), *(optional & imported)},
        "grader/optional.txt": optional - imported,
    }
    return {
        path: "".join(f"{name}=={version(name)}\n" for name in sorted(names)).encode()
        for path, names in lists.items()
    }


def _instructions(assignment: Assignment) -> bytes:
    public = (key.partition(".")[0] for key, each in assignment.checks.items() if not each.hidden)
    return fill(
        "kit/checking.md",
        stem=Path(assignment.file).stem,
        part=next(public, "ID"),
        python=_python(),
        numpy=version("numpy"),
    )


def _python() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"
