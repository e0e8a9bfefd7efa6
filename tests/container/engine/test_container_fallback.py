"""An installed wheel on a machine that cannot confine, with a course of its own."""

import json
import os
import shutil

import pytest

from tests import tiny, wheel


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    packages = wheel.install(tmp_path_factory.mktemp("wheel"))
    (packages / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    with (packages / "rubric.yaml").open("a") as rubric:
        rubric.write("# Not the checkout's files, so no image is built from them yet.\n")
    return packages


@pytest.fixture(params=["landlock", "user"])
def isolation(request):
    return request.param


@pytest.fixture
def grader(installed, engine, isolation, no_landlock, folder):
    option = no_landlock if isolation == "user" else ""
    wrapper = folder / "engine"
    wrapper.write_text(
        f'#!/bin/sh\n[ "$1" = run ] && shift && set -- run {option} "$@"\nexec {engine} "$@"\n'
    )
    wrapper.chmod(0o755)
    shutil.copytree(tiny.COURSE, folder / "course")
    work = folder / 'hw 3, "late" é'
    (work / "class").mkdir(parents=True, mode=0o700)
    (work / "class" / "ines.py").write_text(tiny.CORRECT)
    (work / "class" / "bram.py").write_text("def mean(X): return 0")
    # The rubric lies among the submissions, and must not be taken for one.
    (work / "class" / "course.yaml").write_text("version: 1\nextends: ../../course/rubric.yaml")

    def grader(*arguments):
        arguments += ("-a", "stats", "--rubric", "class/course.yaml")
        return wheel.grader(installed, *arguments, cwd=work, GRADER_ENGINE=str(wrapper))

    grader.work = work
    return grader


def test_grade(grader, isolation, folder):
    done = grader("grade", "class/ines.py", "--json", "-", "--html", folder / "new" / "page.html")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["score"], report["submission"]["id"]) == (8, "ines")
    assert report["environment"]["isolation"] == isolation
    assert (folder / "new" / "page.html").stat().st_uid == os.getuid()
    done = grader("grade", "class/bram.py", "--json", "low.json", "--fail-under", 8)
    assert done.returncode == 1 and "Building" not in done.stderr
    assert json.loads((grader.work / "low.json").read_text())["score"] < 8


def test_batch(grader, isolation):
    done = grader("batch", "class", "--out", "class/out")
    assert done.returncode == 0, done.stderr
    out = grader.work / "class" / "out"
    assert sorted(path.name for path in (out / "reports").iterdir()) == ["bram.json", "ines.json"]
    report = json.loads((out / "reports" / "ines.json").read_text())
    assert (report["score"], report["environment"]["isolation"]) == (8, isolation)
    assert {path.stat().st_uid for path in out.rglob("*")} == {os.getuid()}
    assert "/host/" not in done.stdout
