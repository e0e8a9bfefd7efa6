import json
import subprocess
import sys

import jsonschema
import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.reports import json_report
from tests import tiny

SOLUTION = tiny.COURSE / "solution"


def grader(*arguments, rubric=tiny.RUBRIC):
    return CliRunner().invoke(main, [*map(str, arguments), "--rubric", str(rubric)])


def test_json_on_standard_output_is_the_report_and_nothing_else(tmp_path):
    page = tmp_path / "new" / "page.html"
    result = grader(
        "grade", SOLUTION, "--json", "-", "--html", page, "--isolation", tiny.best_isolation()
    )
    report = json.loads(result.stdout)
    jsonschema.validate(report, json_report.schema())
    assert (result.exit_code, report["score"]) == (0, 8)
    assert report["environment"]["isolation"] == tiny.best_isolation()
    assert "one step size" in page.read_text()


def test_a_low_score_exits_with_1_only_under_a_threshold():
    arguments = ("grade", tiny.COURSE / "template", "--isolation", "none")
    result = grader(*arguments)
    assert result.exit_code == 0 and "not implemented yet" in result.stdout
    assert grader(*arguments, "--fail-under", 1).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.py"], "absent.py: no such file"),
        ([SOLUTION, "-a", "stat"], "did you mean 'stats'"),
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(arguments, cause):
    result = grader("grade", *arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1) and cause in result.stderr


def test_a_broken_rubric_names_its_line(course):
    rubric = course / "rubric.yaml"
    rubric.write_text(rubric.read_text().replace("hidden:", "hiden:", 1))
    result = grader("grade", SOLUTION, rubric=rubric)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1) and "line 18" in result.stderr


def test_a_grader_error_has_status_3_and_no_score(course):
    (course / "suite" / "conftest.py").write_text(
        "import pytest\n@pytest.fixture(autouse=True)\ndef broken(): raise KeyError"
    )
    result = grader(
        "grade", SOLUTION, "--json", "-", "--isolation", "none", rubric=course / "rubric.yaml"
    )
    assert (result.exit_code, json.loads(result.stdout)["score"]) == (3, None)


def test_doctor_reports_what_the_self_test_found():
    assert ("works    landlock" in grader("doctor").stdout) == (tiny.best_isolation() == "landlock")


def test_audit_passes_a_sound_suite_and_counts_its_hints():
    result = grader("audit", "--seeds", 2)
    assert result.exit_code == 0
    assert "4 gradings of correct work and 2 of bugs" in result.stdout
    assert "1 right hints" in result.stdout and "scale.example" in result.stdout


def test_audit_finds_an_unfair_check_a_blunt_one_and_a_wrong_hint(course):
    for path, old, new in [
        ("test_public.py", "[2, 4]", "[2, 5]"),
        ("private/test_hidden.py", "expect.close(student.rescale(X),", "expect.that("),
        ("private/test_hidden.py", "solution.rescale(X)", "True"),
        ("private/bugs.yaml", "summed instead", "other"),
    ]:
        file = course / "suite" / path
        file.write_text(file.read_text().replace(old, new))
    result = grader("audit", "--seeds", 1, rubric=course / "rubric.yaml")
    assert result.exit_code == 1
    for finding in ("loops (seed 0): mean.example", "part scale keeps full marks", "Wrong hints"):
        assert finding in result.stdout


@pytest.mark.parametrize("call", ["check --json", "grade --json", "grade --html"])
def test_an_output_never_replaces_work(tmp_path, call):
    work = tmp_path / "stats.py"
    work.write_text("x = 1")
    result = grader(*call.split(), work, SOLUTION)
    assert (result.exit_code, work.read_text()) == (2, "x = 1") and "would replace" in result.stderr


def test_a_command_does_not_pay_for_numpy_by_importing_intake():
    code = "import sys, grader.intake; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
