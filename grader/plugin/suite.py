"""A suite's tests, matched one to one with the rubric's checks."""

import hashlib
import importlib
import inspect
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

import pytest

from grader.model.assignment import Assignment
from grader.model.errors import GraderError


def function_name(check_id: str) -> str:
    return f"test_{check_id.replace('.', '_')}"


def match(assignment: Assignment, items: list[pytest.Item]) -> dict[str, list[pytest.Function]]:
    """Each check's test: one item, or all the cases of a parametrized function."""
    ids = {function_name(check_id): check_id for check_id in assignment.checks}
    tests: dict[str, list[pytest.Function]] = {}
    for item in items:
        if not isinstance(item, pytest.Function) or item.originalname not in ids:
            raise GraderError(
                f"{place(item)}: the rubric has no check for {item.name}; "
                "to leave a check or a part out of the score, give it points: 0"
            )
        cases = tests.setdefault(ids[item.originalname], [])
        if cases and cases[0].function is not item.function:
            raise GraderError(f"{place(item)}: {item.originalname} is also at {place(cases[0])}")
        cases.append(item)
    return tests


def title(item: pytest.Function) -> str:
    """The first paragraph of the test's docstring, which is what the student reads."""
    text = (inspect.getdoc(item.function) or item.originalname).partition("\n\n")[0]
    return " ".join(text.split()).removesuffix(".")


def place(item: pytest.Item) -> str:
    return f"{item.path}:{(item.location[1] or 0) + 1}"


def import_from(folder: Path, name: str) -> ModuleType:
    """Import a module of a folder, with its relative imports, whatever the folder is called."""
    package = f"_folder_{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[package] = module_from_spec(spec)
    return importlib.import_module(f"{package}.{name}")
