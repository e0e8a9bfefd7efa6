"""The submissions whose right grade is known: an assignment's solution, template and variants."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from grader import intake
from grader.model.assignment import Assignment
from grader.model.submission import Files
from grader.rubric import tree
from grader.rubric.build import build


class Bug(Struct, frozen=True, kw_only=True):
    """An entry of `private/bugs.yaml`: a small patch on a correct submission."""

    base: str
    replace: dict[str, str] = {}
    append: str = ""
    costs: list[str]
    may_cost: list[str] = []
    mistake: str = ""


class Sample(Struct, frozen=True):
    name: str
    kind: Literal["correct", "template", "bug"]
    files: Files
    bug: Bug | None = None


def samples(assignment: Assignment) -> list[Sample]:
    private = assignment.suite / "private"
    correct = {}
    if assignment.solution is not None:
        correct["solution"] = solution_files(assignment)
    for path in sorted(private.glob("variants/[!._]*")):
        correct[path.stem] = intake.read(path)
    return [
        *(Sample(name, "correct", files) for name, files in correct.items()),
        Sample("template", "template", intake.read(assignment.template)),
        *_bugs(private / "bugs.yaml", correct, assignment),
    ]


def solution_files(assignment: Assignment) -> Files:
    """The solution as a student would hand it in: with the modules that it imports."""
    assert assignment.solution is not None
    if assignment.suite.is_relative_to(assignment.solution.parent):  # Loose in a course's folder.
        return intake.read(assignment.solution, neighbours=True)
    return intake.read(assignment.solution.parent)


def _bugs(path: Path, correct: dict[str, Files], assignment: Assignment) -> list[Sample]:
    found = []
    for name, node in tree.read(path).entries.items() if path.exists() else ():
        bug: Bug = build(node, Bug, name)
        if bug.base not in correct:
            raise node.at("base").error(
                f"no variant {bug.base!r}; {tree.suggest(bug.base, correct)}"
            )
        if not bug.costs:
            raise node.at("costs").error("a bug must cost at least one part")
        for part in {*bug.costs, *bug.may_cost} - set(assignment.parts):
            raise node.error(f"no part {part!r}; {tree.suggest(part, assignment.parts)}")
        found.append(Sample(name, "bug", _patched(correct[bug.base], bug, node, assignment), bug))
    return found


def _patched(base: Files, bug: Bug, node: tree.Node, assignment: Assignment) -> Files:
    files = {path: content.replace(b"\r\n", b"\n") for path, content in base.items()}
    code = [path for path in files if path.endswith(".py")]
    for old, new in bug.replace.items():
        places = [path for path in code for _ in range(files[path].count(old.encode()))]
        if len(places) != 1:
            problem = f"this text occurs {len(places)} times in {bug.base}; it must occur once"
            raise node.at("replace", old).error(problem)
        files[places[0]] = files[places[0]].replace(old.encode(), new.encode())
    if bug.append:
        files[assignment.file if assignment.file in code else code[0]] += (
            f"\n{bug.append}\n".encode()
        )
    return files
