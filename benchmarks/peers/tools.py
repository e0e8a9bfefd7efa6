"""Each tool sets up a class in a folder, and gives the commands to time and a reader of scores."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import nbformat
import yaml
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.peers.checks import CHECKS

CHECKS_SOURCE = Path(__file__).with_name("checks.py").read_text()
NAMES = ["add_ones", "rmse", "make_weights", "forward", "backward", "train_sgd"]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


class Prepared(NamedTuple):
    commands: list[list[str | Path]]
    score: Callable[[str], float]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def grader(folder: Path, work: dict[str, str], python: Path) -> Prepared:
    tests = "".join(f"def test_all_{key}(student): CHECKS['{key}'](student)\n" for key in CHECKS)
    write(folder / "suite/test_public.py", CHECKS_SOURCE + tests)
    write(folder / "template/README.md", "")
    part = {"title": "All", "names": NAMES, "checks": {key: {"points": 1} for key in CHECKS}}
    paths = {"file": "work.py", "suite": "suite", "template": "template"}
    entry = {"title": "Peers", **paths, "parts": {"all": part}}
    write(folder / "rubric.yaml", yaml.dump({"version": 1, "assignments": {"peers": entry}}))
    for student, code in work.items():
        write(folder / "class" / student / "work.py", code)
    options = ["-a", "peers", "--rubric", "rubric.yaml", "--out", "out", "--jobs", "1"]
    return Prepared(
        [[sys.executable, "-m", "grader", "batch", "class", *options]],
        lambda student: json.loads((folder / f"out/reports/{student}.json").read_text())["score"],
    )


def gradescope_utils(folder: Path, work: dict[str, str], python: Path) -> Prepared:
    write(folder / "checks.py", CHECKS_SOURCE)
    write(
        folder / "run.py",
        """import sys, unittest
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from checks import CHECKS
sys.path.insert(0, sys.argv[1])
import work
tests = {f"test_{key}": weight(1)(lambda _, c=check: c(work)) for key, check in CHECKS.items()}
suite = unittest.defaultTestLoader.loadTestsFromTestCase(type("All", (unittest.TestCase,), tests))
with open(f"{sys.argv[1]}/results.json", "w") as file:
    JSONTestRunner(stream=file).run(suite)
""",
    )
    for student, code in work.items():
        write(folder / student / "work.py", code)
    return Prepared(
        [[python, "run.py", student] for student in work],
        lambda student: json.loads((folder / student / "results.json").read_text())["score"],
    )


def plain_pytest(folder: Path, work: dict[str, str], python: Path) -> Prepared:
    tests = "".join(f"def test_{key}(): CHECKS['{key}'](work)\n" for key in CHECKS)
    write(folder / "test_all.py", f"import work\n{CHECKS_SOURCE}{tests}")
    for student, code in work.items():
        write(folder / student / "work.py", code)

    def score(student: str) -> float:
        results = (folder / student / "results.xml").read_text()
        return results.count("<testcase") - results.count("<failure")

    fastest = ["-q", "--tb=no", "--assert=plain", "-pno:cacheprovider", "--disable-plugin-autoload"]
    pytest = [python, "-m", "pytest", "test_all.py", *fastest]
    return Prepared(
        [[*pytest, f"-opythonpath={each}", f"--junitxml={each}/results.xml"] for each in work],
        score,
    )


def nbgrader(folder: Path, work: dict[str, str], python: Path) -> Prepared:
    def cell(source: str, name: str, **kind: object) -> object:
        flags = {"grade": False, "solution": False, "locked": True, **kind}
        metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **flags}}
        return new_code_cell(source, metadata=metadata)

    def save(path: Path, code: str) -> None:
        cells = [
            cell(code, "work", solution=True, locked=False),
            cell("import __main__ as work\nfrom checks import CHECKS", "imports"),
            *(cell(f"CHECKS['{key}'](work)", key, grade=True, points=1) for key in CHECKS),
        ]
        write(path, nbformat.writes(new_notebook(cells=cells, metadata=KERNEL)))

    save(folder / "source/peers/work.ipynb", "pass")
    write(folder / "source/peers/checks.py", CHECKS_SOURCE)
    command = python.with_name("nbgrader")
    subprocess.run(
        [command, "generate_assignment", "peers"], cwd=folder, check=True, capture_output=True
    )
    for student, code in work.items():
        save(folder / "submitted" / student / "peers/work.ipynb", code)

    def score(student: str) -> float:
        query = """select sum(auto_score) from grade
            join submitted_notebook n on n.id = grade.notebook_id
            join submitted_assignment a on a.id = n.assignment_id where student_id = ?"""
        return sqlite3.connect(folder / "gradebook.db").execute(query, [student]).fetchone()[0]

    return Prepared([[command, "autograde", "peers"]], score)


def otter(folder: Path, work: dict[str, str], python: Path) -> Prepared:
    """Through its Python API in one process, without its containers."""
    cases = "".join(
        f"@test_case(points=1)\ndef test_{key}(env):\n"
        f"    CHECKS['{key}'](types.SimpleNamespace(**env))\n"
        for key in CHECKS
    )
    head = "import types\nfrom otter.test_files import test_case\nOK_FORMAT = False\nname = 'all'\n"
    with zipfile.ZipFile(folder / "autograder.zip", "w") as archive:
        archive.writestr("tests/all.py", head + CHECKS_SOURCE + cases)
        archive.writestr("otter_config.json", "{}")
    write(
        folder / "run.py",
        """import pathlib, sys
from otter.api import grade_submission
for student in sys.argv[1:]:
    total = grade_submission(f"{student}/work.ipynb", quiet=True).total
    pathlib.Path(student, "score").write_text(str(total))
""",
    )
    for student, code in work.items():
        notebook = new_notebook(cells=[new_code_cell(code)], metadata=KERNEL)
        write(folder / student / "work.ipynb", nbformat.writes(notebook))
    return Prepared(
        [[python, "run.py", *work]], lambda student: float((folder / student / "score").read_text())
    )


TOOLS = {
    "grader": grader,
    "gradescope-utils": gradescope_utils,
    "pytest": plain_pytest,
    "nbgrader": nbgrader,
    "otter-grader": otter,
}
