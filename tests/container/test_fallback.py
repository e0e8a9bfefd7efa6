"""The call that reaches the engine. A script stands in for it; engine/ has the real thing."""

import csv
import json
import shutil
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.container.visit import mirrored
from grader.model.errors import Unconfined
from grader.runner import Runner
from tests import tiny

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a #! script")

ENGINE = """#!{python}
import json, os, sys
with open({log!r}, "a") as log:
    print(json.dumps(sys.argv[1:]), file=log)
print("an answer", file=sys.stderr if sys.argv[1] == "run" else sys.stdout)
sys.exit(int(os.environ.get("STATUS_OF_" + sys.argv[1], 0)))
"""


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """On a machine that cannot confine, the engine's calls so far that start with a word."""

    def refuse(_):
        raise Unconfined("confinement needs Linux")

    log, engine = tmp_path / "log", tmp_path / "engine"
    log.touch()
    engine.write_text(ENGINE.format(python=sys.executable, log=str(log)))
    engine.chmod(0o755)
    shutil.copytree(tiny.COURSE / "solution", tmp_path / 'class, "A"' / "ines")
    shutil.copytree(tiny.COURSE, tmp_path / "course")
    monkeypatch.setattr(Runner, "_start", refuse)
    monkeypatch.setenv("GRADER_ENGINE", str(engine))
    monkeypatch.chdir(tmp_path)
    return lambda word: [c for c in map(json.loads, log.read_text().splitlines()) if c[0] == word]


def grader(*arguments):
    return CliRunner().invoke(main, [*arguments, "--rubric", "course/rubric.yaml"])


def grade(*options):
    return grader("grade", 'class, "A"/ines', *options)


def test_a_batch_is_one_container_with_the_same_flags(calls, tmp_path):
    (tmp_path / "late.py").write_text(tiny.CORRECT)
    flags = ["-a", "stats", "--out", "out", "--replace", "ines", "late.py", "--jobs", "2"]
    assert grader("batch", 'class, "A"', *flags).exit_code == 0
    (run,) = calls("run")
    assert run[run.index("batch") :] == [
        *("batch", './class, "A"', "--assignment", "stats", "--out", "./out"),
        *("--replace", "ines", "./late.py", "--jobs", "2", "--isolation", "auto"),
        *("--rubric", "./course/rubric.yaml"),
    ]
    mounts = list(csv.reader(each[8:] for each in run if each.startswith("--mount=")))
    bound = {m[1].removeprefix("source="): "readonly" in m for m in mounts if m[0] == "type=bind"}
    assert bound[str(tmp_path / 'class, "A"')]
    assert [Path(source).name for source, readonly in bound.items() if not readonly] == ["out"]


@pytest.mark.parametrize(("status", "ours"), [(0, 0), (1, 1), (2, 2), (3, 3), (125, 3), (137, 3)])
def test_the_exit_status_is_passed_on(calls, monkeypatch, status, ours):
    monkeypatch.setenv("STATUS_OF_run", str(status))
    assert grade().exit_code == ours


def test_the_image_is_built_only_when_it_is_missing(calls, monkeypatch):
    grade()
    assert not calls("build")
    monkeypatch.setenv("STATUS_OF_image", "1")
    grade()
    assert len(calls("build")) == 1
    monkeypatch.setenv("STATUS_OF_build", "1")
    result = grade()
    assert (result.exit_code, len(calls("run"))) == (3, 2) and "not build" in result.stderr


@pytest.mark.parametrize(
    ("options", "environment"),
    [
        ([], {"GRADER_ENGINE": "none"}),
        ([], {"STATUS_OF_info": "1"}),
        (["--isolation", "landlock"], {}),
    ],
)
def test_otherwise_grading_is_refused(calls, monkeypatch, options, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    result = grade(*options)
    assert (result.exit_code, calls("run")) == (3, []) and "cannot be confined" in result.stderr


@pytest.mark.parametrize(
    ("path", "inside"),
    [
        (PurePosixPath("/Users/ines/hw 3"), "/Users/ines/hw 3"),
        (PureWindowsPath(r"c:\Users\Ines\hw 3"), "/C/Users/Ines/hw 3"),
        (PureWindowsPath("D:\\"), "/D"),
        (PureWindowsPath(r"\\files\staff\hw3.zip"), "/FILES/STAFF/hw3.zip"),
    ],
)
def test_every_systems_paths_have_a_place_inside(path, inside):
    assert mirrored(path) == f"/host/files{inside}"
