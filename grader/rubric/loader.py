"""Reading a rubric and the chain of rubrics that it extends."""

from pathlib import Path

from msgspec import Struct, structs

from grader.model.assignment import Assignment
from grader.model.errors import UsageError
from grader.rubric import rules, tree
from grader.rubric.build import build

VERSION = 1
PACKAGED = Path(__file__).resolve().parents[2] / "rubric.yaml"


class Document(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rubric file. `extends` is `packaged`, or the path of another rubric."""

    version: str
    extends: str = ""
    seed: str = ""
    assignments: dict[str, Assignment] = {}


class Rubric(Struct, frozen=True):
    assignments: dict[str, Assignment]
    paths: list[Path]  # Every file that was read: the one asked for, then those it extends.

    def assignment(self, name: str) -> Assignment:
        if name not in self.assignments:
            fix = tree.suggest(name, self.assignments)
            raise UsageError(f"{self.paths[0]} has no assignment {name!r}; {fix}")
        return self.assignments[name]


def load(path: Path | None = None) -> Rubric:
    """The rubric at `path`, or the packaged one. Any mistake in it is a UsageError."""
    paths: list[Path] = []
    root = _inherit(path or PACKAGED, paths)
    document: Document = build(root, Document, "the rubric")
    assignments = {
        name: structs.replace(assignment, name=name, seed=document.seed)
        for name, assignment in document.assignments.items()
    }
    for name, assignment in assignments.items():
        rules.enforce(assignment, root.at("assignments", name))
    return Rubric(assignments, paths)


def _inherit(path: Path, paths: list[Path]) -> tree.Node:
    root = tree.read(path)
    paths.append(path.resolve())
    _require_version(root)
    extends = root.entries.get("extends")
    if extends is None or extends.value is None:
        return root
    if extends.blank:
        raise extends.error("extends needs a value: 'packaged', or a rubric's path")
    base = PACKAGED if extends.value == "packaged" else build(extends, Path, "extends")
    if not base.is_file():
        raise extends.error(f"there is no file {base}; extend 'packaged' or a rubric's path")
    if base in paths:
        raise extends.error(f"extending {base} goes round in a circle; remove this line")
    return tree.merge(_inherit(base, paths), root)


def _require_version(root: tree.Node) -> None:
    """Checked first, since a newer rubric's keys would otherwise look like misspellings."""
    version = root.entries.get("version")
    if version and version.value in (str(VERSION), f"{VERSION}.0"):
        return
    if version and str(version.value).isdecimal() and float(str(version.value)) > VERSION:
        raise version.error(f"version {version.value} needs a newer grader; upgrade scratch-grader")
    raise (version or root).error(f"a rubric starts with 'version: {VERSION}'")
