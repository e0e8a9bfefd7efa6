"""The bundle, set up and run as Gradescope does it: as root in /autograder, without Landlock."""

import json
import os
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from grader import rubric
from grader.cli import main
from grader.sandbox.interpreter import ROOT

BASE = os.environ.get("GRADER_BASE", "gradescope/autograder-base")
IMAGE = "scratch-grader-gradescope-test"
DOCKERFILE = """
FROM {base}
COPY source /autograder/source
RUN cp /autograder/source/run_autograder /autograder/ && chmod +x /autograder/run_autograder
RUN system() {{ realpath "$(command -v python3)"; find /usr/local -type f; }}; \\
    before=$(system); bash /autograder/source/setup.sh && test "$(system)" = "$before"
"""
ON_TIME = {"created_at": "2026-03-02T21:03:57.297916-08:00"}
ASSIGNMENT = {"assignment": {"due_date": "2026-03-02T23:59:00.000000-08:00"}, "users": []}
SOLUTION = (ROOT / "solution" / "regression.py").read_text()


def unpack(name, folder):
    course, bundle = folder / "course.yaml", folder / "bundle.zip"
    course.write_text(
        "version: 1\nextends: packaged\nseed: for-this-test\n"
        f"assignments: {{{name}: {{late: {{percent_per_day: 10}}}}}}"
    )
    arguments = ["bundle", "gradescope", "-a", name, "--out", bundle, "--rubric", course]
    assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(folder / "source")


@pytest.fixture(scope="module")
def image(ask, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gradescope")
    unpack("regression", folder)
    (folder / "Dockerfile").write_text(DOCKERFILE.format(base=BASE))
    ask("build", "--no-cache", "--tag", IMAGE, folder)
    yield IMAGE
    ask("rmi", IMAGE)


@pytest.fixture
def results(ask, image, no_landlock, folder):
    """Grades the solution with `extra` appended, after the shell command `before`."""

    def results(extra="", before="true", metadata=ON_TIME):
        shutil.copytree(ROOT / "solution", folder / "submission", dirs_exist_ok=True)
        (folder / "submission" / "regression.py").write_text(f"{SOLUTION}\n{extra}\n")
        (folder / "submission_metadata.json").write_text(json.dumps(ASSIGNMENT | metadata))
        script = (
            "cd /autograder && cp -r /given/* . && chmod -R a+rX . && "
            f"{before} && ./run_autograder >&2 && cat results/results.json"
        )
        options = ["--rm", "--network=none", no_landlock, f"--volume={folder}:/given:ro"]
        return json.loads(ask("run", *options, "--entrypoint=bash", image, "-c", script))

    return results


@pytest.mark.parametrize("name", rubric.load().assignments)
def test_the_solution_gets_every_automatic_point(results, folder, name):
    unpack(name, folder)
    parts = rubric.load().assignment(name).parts.values()
    found = results(before="rm -r source && cp -r /given/source .")
    assert found["score"] == sum(part.max_score for part in parts if not part.manual)


def test_late_work_pays_the_penalty(results):
    assert results(metadata={"created_at": "2026-03-04T09:00:00.000000-08:00"})["score"] == 80


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("open('/autograder/source/rubric.yaml')", "PermissionError"),
        ("open('/autograder/submission_metadata.json')", "PermissionError"),
        ("import os; os.open('/autograder/results/results.json', os.O_WRONLY)", "PermissionError"),
        ("np.empty(700 * 2**20, np.uint8)", "memory"),
    ],
)
def test_bad_code_costs_only_its_own_checks(results, body, message):
    found = results(f"def use(*_, **__):\n    {body}")
    failed = [test for test in found["tests"] if test.get("status") == "failed"]
    parts = {test["name"].partition(".")[0] for test in failed}
    assert {"use"} <= parts <= {"use", "train"}  # One check of training also calls `use`.
    assert any(message in test["output"] for test in failed)


def test_an_empty_submission_scores_zero(results):
    assert results(before="rm -r submission/*")["score"] == 0


@pytest.mark.parametrize(
    "before",
    [
        "rm -r /opt/scratch-grader",
        "rm source/suites/*/test_public.py",
        "sed -i 's/ 570 / 0.2 /' run_autograder",
    ],
    ids=["no Python", "broken suite", "out of time"],
)
def test_our_faults_leave_an_explanation_and_no_score(results, before):
    found = results(before=before)
    assert "score" not in found and "no score" in found["output"]
