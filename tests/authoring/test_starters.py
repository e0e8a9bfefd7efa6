import json
import re

import jsonschema
import pytest
import yaml

from grader import rubric
from grader.authoring import kit, leaks, template
from tests.authoring.helpers import CORRECT, EXAMPLE, grader, python, write


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_assignment_passes_its_audit_at_once(tmp_path):
    assert grader("new", "my-task").exit_code == 0
    result = grader("audit", "--rubric", "my-task/rubric.yaml", "--jobs", 1)
    assert result.exit_code == 0
    assert result.output.endswith("0 wrongly failed, 0 wrongly passed; 1 right hints, 0 wrong\n")
    assignment = rubric.load(tmp_path / "my-task/rubric.yaml").assignment("my-task")
    assert (assignment.file, len(assignment.seed)) == ("my_task.py", 32)
    assert not template.stale(assignment)
    assert list(leaks.find(kit.files(assignment), assignment)) == []


def test_a_new_assignment_can_share_a_courses_seed(tmp_path):
    grader("init")
    assert grader("new", "no", "--rubric", "course.yaml").exit_code == 0
    own, course = (rubric.load(tmp_path / path) for path in ("no/rubric.yaml", "course.yaml"))
    assert list(own.assignments) == [*course.assignments, "no"]
    assert own.assignment("no").seed == course.assignment("regression").seed


@pytest.mark.parametrize("name", ["../up", "two words", "3d", "random", "numpy", "class", "taken"])
def test_new_refuses_a_name_that_cannot_work(tmp_path, name):
    write({"taken/notes.txt": "mine"}, tmp_path)
    assert grader("new", name).exit_code == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["taken", "notes.txt"]


def test_init_draws_a_new_seed_and_never_replaces_one(tmp_path):
    grader("init")
    grader("init", "--out", "next/year.yaml")
    first = (tmp_path / "course.yaml").read_text()
    assert grader("init").exit_code == 2
    assert (tmp_path / "course.yaml").read_text() == first
    courses = [rubric.load(tmp_path / path) for path in ("course.yaml", "next/year.yaml")]
    assert len({course.assignment("regression").seed for course in courses} - {""}) == 2


def test_the_examples_in_a_course_rubric_work_and_fit_its_schema(tmp_path):
    grader("init")
    path = tmp_path / "course.yaml"
    schema = json.loads((tmp_path / path.read_text().split("\n")[0].split("=")[1]).read_text())
    jsonschema.validate(yaml.safe_load(path.read_text()), schema)
    path.write_text(re.sub(r"(?m)^  # ", "  ", path.read_text()))
    jsonschema.validate(yaml.safe_load(path.read_text()), schema)
    changed, packaged = (
        next(iter(rubric.load(each).assignments.values())) for each in (path, None)
    )
    assert changed.parts["reflection"].points == 5
    assert changed.late.percent_per_day == 10
    hidden = [sum(check.hidden for check in a.checks.values()) for a in (changed, packaged)]
    assert hidden[0] == hidden[1] + 1


def test_plain_pytest_can_stop_in_a_check_with_the_submission_live(tmp_path):
    write({"buggy.py": CORRECT.replace("np.mean", "np.sum")}, tmp_path)
    done = python(
        *("-m", "pytest", "-p", "grader.plugin", "-p", "no:cacheprovider", EXAMPLE / "suite"),
        *("--rubric", EXAMPLE / "rubric.yaml", "--submission", "buggy.py"),
        *("-k", "fit_example", "--pdb"),
        cwd=tmp_path,
        input="up\np 'live', student.assign(POINTS, CENTRES)\nc\n",
    )
    assert "The array of centres is wrong." in done.stdout
    assert "('live', [0, 0, 1, 1])" in done.stdout
    assert "1 failed, 4 deselected" in done.stdout
