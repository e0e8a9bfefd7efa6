import json
import re
import shutil
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.container.engine import context
from grader.sandbox.interpreter import ROOT
from tests import tiny, wheel

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return wheel.install(tmp_path_factory.mktemp("wheel"))


def test_the_installed_wheel_grades_from_another_folder(installed, tmp_path):
    shutil.copytree(ROOT / "solution", tmp_path / "work")
    arguments = ["-a", "regression", "--json", "-", "--isolation", tiny.best_isolation()]
    done = wheel.grader(installed, "grade", "work", *arguments, cwd=tmp_path)
    report = json.loads(done.stdout)
    assert (done.returncode, report["score"]) == (0, report["max_score"])
    wrong = wheel.grader(installed, "grade", "work", "-a", "absent", cwd=tmp_path)
    assert str(installed / "rubric.yaml") in wrong.stderr  # It was not the checkout that ran.


def test_the_wheel_holds_all_that_grading_and_the_image_need(installed):
    assert [name for name in context() if not (installed / name).is_file()] == []


def pins(lock):
    return re.findall(r"(?m)^([\w.-]+)==(\S+).*\\\n +--hash=sha256:", (ROOT / lock).read_text())


@pytest.mark.parametrize(
    ("lock", "extras"), [("requirements.lock", []), ("requirements-dev.lock", ["dask", "dev"])]
)
def test_the_lock_is_up_to_date_and_names_no_host(lock, extras):
    optional = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    for wanted in map(Requirement, PROJECT["dependencies"] + optional):
        if wanted.name != PROJECT["name"]:
            versions = [v for name, v in pins(lock) if name == canonicalize_name(wanted.name)]
            assert versions and all(v in wanted.specifier for v in versions), f"{wanted}: make lock"
    assert "://" not in (ROOT / lock).read_text()


def test_the_tests_run_on_the_versions_that_grade():
    assert set(pins("requirements.lock")) < set(pins("requirements-dev.lock"))
