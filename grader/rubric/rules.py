"""What a well-typed assignment must also satisfy."""

import re
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from grader.model.assignment import Assignment, Late, Part
from grader.rubric.tree import Node, suggest


def enforce(assignment: Assignment, node: Node) -> None:
    if not re.fullmatch(r"\w[\w-]*", assignment.name):
        raise node.error(f"{assignment.name!r} cannot be a name; use letters, digits, _ and -")
    if not re.fullmatch(r"\w[^/\\]*", assignment.file):
        raise node.at("file").error("file must be a file's name with no folder, as in kmeans.py")
    for key, folder in ("suite", assignment.suite), ("template", assignment.template):
        if not folder.is_dir():
            raise node.at(key).error(
                f"there is no {key} folder {folder}; the path is relative to this file"
            )
    for part_id, part in assignment.parts.items():
        _part(part, part_id, node.at("parts", part_id))
    _functions(assignment, node)
    _needs(assignment, node)
    _late(assignment.late, node.at("late"))


def _check_node(node: Node, check_id: str) -> Node:
    part_id, name = check_id.split(".")
    return node.at("parts", part_id, "checks", name)


def _part(part: Part, part_id: str, node: Node) -> None:
    if part.checks and part.question:
        raise node.error(f"part {part_id!r} has checks and a question; make it two parts")
    if part.manual and not (part.question and part.points is not None):
        raise node.error(f"part {part_id!r} needs either checks, or a question and points")
    if part.checks and part.points and not any(check.points for check in part.checks.values()):
        raise node.error(f"nobody can earn part {part_id!r}; give one of its checks some points")


def _functions(assignment: Assignment, node: Node) -> None:
    owners: dict[str, str] = {}
    for check_id in assignment.checks:
        function = f"test_{check_id.replace('.', '_')}"
        entry = _check_node(node, check_id)
        # A misspelt change to an inherited check would otherwise pass for a new check.
        if entry.beside and not _defines(assignment.suite, function):
            fix = suggest(check_id.split(".")[1], entry.beside)
            raise entry.error(f"{check_id} is new, but the suite has no {function}; {fix}")
        if (owner := owners.setdefault(function, check_id)) != check_id:
            raise entry.error(
                f"{owner} and {check_id} would both be {function} in the suite; rename one"
            )


def _defines(suite: Path, function: str) -> bool:
    word = re.compile(rf"\b{function}\b".encode())
    return any(word.search(file.read_bytes()) for file in suite.rglob("*.py"))


def _needs(assignment: Assignment, node: Node) -> None:
    checks, earlier = assignment.checks, set[str]()
    for check_id, check in checks.items():
        for need in check.needs:
            if need not in checks:
                sibling = f"{check_id.split('.')[0]}.{need}"
                fix = suggest(sibling if sibling in checks else need, checks)
                problem = f"needs {need!r}, which is not a check's full id; {fix}"
            elif need == check_id:
                problem = "needs itself; remove that"
            elif need not in earlier:
                problem = f"needs {need}, which comes after it; reorder them, or break the cycle"
            elif checks[need].hidden and not check.hidden:
                problem = f"is public but needs the hidden {need}; hide it too, or drop the need"
            else:
                continue
            raise _check_node(node, check_id).at("needs").error(f"{check_id} {problem}")
        earlier.add(check_id)


def _late(late: Late, node: Node) -> None:
    if late.timezone is not None:
        try:
            ZoneInfo(late.timezone)
        except (KeyError, ValueError, OSError):
            fix = suggest(late.timezone, sorted(z for z in available_timezones() if "/" in z))
            fix = fix if fix.endswith("?") else "use a name like America/Denver"
            raise node.at("timezone").error(f"unknown time zone {late.timezone!r}; {fix}") from None
    elif late.due and not late.due.tzinfo:
        raise node.at("due").error("due has no time zone; add one, as in timezone: America/Denver")
