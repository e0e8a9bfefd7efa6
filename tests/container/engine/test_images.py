import json
import os
import re
import shutil
import subprocess
import tarfile

import pytest
from click.testing import CliRunner

from grader import rubric
from grader.cli import main
from grader.container.engine import Image
from grader.plugin.suite import function_name
from grader.sandbox.interpreter import ROOT
from tests import tiny

ASSIGNMENTS = rubric.load().assignments
LOCKED_DOWN = ("--rm", "--network=none", "--read-only", "--tmpfs=/tmp", "--cap-drop=ALL")


def outcomes(text):
    report = json.loads(text)
    checks = {each["id"]: each["outcome"] for part in report["parts"] for each in part["checks"]}
    return report["score"], checks


def a_class(folder, assignment):
    for id, source in ("right", ROOT / "solution"), ("blank", assignment.template):
        shutil.copytree(source, folder / "class" / id, ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run(["chmod", "-R", "a+rX", folder], check=True)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_grade_and_batch_score_the_same_inside_as_outside(ask, instructor, folder, name):
    a_class(folder, ASSIGNMENTS[name])
    batch = ["batch", str(folder / "class"), "-a", name, "--out", str(folder / "out")]
    assert CliRunner().invoke(main, [*batch, "--isolation", tiny.best_isolation()]).exit_code == 0
    outside = [
        outcomes((folder / f"out/reports/{id}.json").read_text()) for id in ("right", "blank")
    ]
    automatic = sum(part.max_score for part in ASSIGNMENTS[name].parts.values() if not part.manual)
    assert [score for score, _ in outside] == [automatic, 0]

    run = ["run", *LOCKED_DOWN, f"--volume={folder / 'class'}:/work:ro"]
    report = ask(*run, instructor, "grade", "right", "-a", name, "--json", "-")
    assert outcomes(report) == outside[0]
    assert json.loads(report)["environment"]["isolation"] == "landlock"
    script = (
        f"sh /opt/grader/grader/container/entry.sh batch . -a {name} --out /tmp/out >&2 && "
        "cd /tmp/out/reports && cat right.json && echo ==== && cat blank.json"
    )
    reports = ask(*run, "--entrypoint=sh", instructor, "-c", script).split("\n====\n")
    assert list(map(outcomes, reports)) == outside


def test_the_documented_command_leaves_a_report_that_the_caller_owns(engine, instructor, folder):
    page = (ROOT / "docs" / "containers.md").read_text()
    command = re.search(r"(?s)\ndocker (run .*? > report\.json)\n", page)[1]
    shutil.copy(ROOT / "examples" / "class" / "wtembri.ipynb", folder / "their_notebook.ipynb")
    (folder / "numpy.py").write_text("raise SystemExit('work in the folder ran unconfined')")
    subprocess.run(f"{engine} {command}", shell=True, cwd=folder, check=True)
    report = folder / "report.json"
    assert report.stat().st_uid == os.getuid() and outcomes(report.read_text())[0] > 0


def test_without_landlock_root_confines_by_user_and_others_refuse(ask, instructor, no_landlock):
    grade = [instructor, "grade", "/opt/grader/solution", "-a", "regression", "--json", "-"]
    as_root = ["--rm", "--network=none", "--read-only", "--tmpfs=/tmp", "--user=0"]
    report = json.loads(ask("run", *as_root, no_landlock, *grade))
    assert (report["score"], report["environment"]["isolation"]) == (100, "user")
    assert ask("run", *LOCKED_DOWN, no_landlock, *grade, status=3) == ""


def test_the_containment_tests_pass_without_landlock(ask, instructor, no_landlock, folder):
    shutil.copytree(ROOT / "tests", folder / "tests", ignore=shutil.ignore_patterns("__pycache__"))
    script = "cp -r /work/tests /opt/grader && cd /opt/grader && pytest -rs --import-mode=importlib"
    script += " tests/sandbox/test_containment.py -k user"
    options = ["--rm", "--network=none", "--user=0", no_landlock, f"--volume={folder}:/work:ro"]
    assert "skipped" not in ask("run", *options, "--entrypoint=sh", instructor, "-c", script)


def test_the_student_image_checks_work(ask, student, folder):
    name, assignment = next(iter(ASSIGNMENTS.items()))
    a_class(folder, assignment)
    run = ["run", *LOCKED_DOWN, f"--volume={folder / 'class'}:/work:ro", student]
    (folder / "class" / "r.json").write_text(ask(*run, "check", "right", "-a", name, "--json", "-"))
    assert "| Part | Points |" in ask(*run, "convert", "r.json", "--to", "markdown", "--out", "-")
    ask(*run, "check", "blank", "-a", name, status=1)
    ask(*run, "grade", "right", "-a", name, status=2)


def leaks(ask, image, folder):
    """The kinds of secret in any layer, even in files that a later layer deletes."""
    checks = [(key, check) for each in ASSIGNMENTS.values() for key, check in each.checks.items()]
    hidden = {function_name(key) for key, check in checks if check.hidden}
    hidden -= {function_name(key) for key, check in checks if not check.hidden}
    solutions = {each.solution.read_bytes() for each in ASSIGNMENTS.values()}
    found = set()
    for path, content in layer_files(ask, image, folder):
        ours = "/site-packages/" not in path and not path.startswith("usr/")
        kinds = {
            "solution": content in solutions or (ours and re.search("/solutions?/", path)),
            "private": ours and "/private/" in path,
            "hidden": ours
            and hidden & {name.decode() for name in re.findall(rb"test_\w+", content)},
            "seed": path.endswith("rubric.yaml") and re.search(rb"(?m)^seed:", content),
        }
        found |= {kind for kind, present in kinds.items() if present}
    return found


def layer_files(ask, image, folder):
    ask("save", "--output", folder / "image.tar", image)
    with tarfile.open(folder / "image.tar") as saved:
        for name in json.load(saved.extractfile("manifest.json"))[0]["Layers"]:
            with tarfile.open(fileobj=saved.extractfile(name)) as layer:
                for member in filter(tarfile.TarInfo.isfile, layer):
                    yield member.name.removeprefix("./"), layer.extractfile(member).read()
    (folder / "image.tar").unlink()


def test_no_layer_of_the_student_image_holds_a_secret(ask, student, instructor, folder):
    assert leaks(ask, instructor, folder) >= {"solution", "private", "hidden"}  # The search works.
    assert leaks(ask, student, folder) == set()


def test_a_second_build_gives_the_same_ids(ask, engine, instructor, student):
    if "podman" not in ask("--version"):
        pytest.skip("Docker keeps the dates of files unless its exporter is told to rewrite them")
    ids = ["image", "inspect", "--format", "{{.Id}}", instructor, student]
    first = ask(*ids)
    ask("rmi", "--force", *first.split())  # Or the second build of the student's would find it.
    Image(engine, "instructor").build("--no-cache")
    Image(engine, "student").build()
    assert ask(*ids) == first
