import json
import zipfile

import pytest
from click.testing import CliRunner

from grader import rubric
from grader.cli import _gradescope, main
from grader.model.assignment import Late
from grader.platforms import gradescope
from grader.scoring.late import penalty
from tests import tiny

DUE, DAY_LATER = "2026-03-02T23:59:00.000000-08:00", "2026-03-03T23:59:00.000000-08:00"


def metadata(created_at, *own_dates, due=DUE):
    users = [{"sid": None, "assignment": date and {"due_date": date}} for date in own_dates]
    assignment = {"due_date": due, "late_due_date": None, "total_points": "10.0"}
    return json.dumps({"created_at": created_at, "assignment": assignment, "users": users}).encode()


def bundle(out, *options, rubric=tiny.RUBRIC):
    arguments = ["bundle", "gradescope", "-a", "stats", "--out", out, "--rubric", rubric, *options]
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("created_at", "own_dates", "by_day", "flat"),
    [
        ("2026-03-02T23:59:59.900000-08:00", [], 0, 0),
        ("2026-03-03T07:59:00Z", [None], 0, 0),
        ("2026-03-03T00:00:00.000000-08:00", [None], 0.1, 0.25),
        ("2026-03-04T00:00:00.000000-08:00", [DUE], 0.2, 0.25),
        ("2026-03-03T12:00:00.000000-08:00", [DAY_LATER], 0, 0),
        ("2026-03-03T12:00:00.000000-08:00", [None, DAY_LATER], 0, 0),
    ],
)
def test_lateness_comes_from_the_metadata(created_at, own_dates, by_day, flat):
    for late, fraction in (Late(percent_per_day=10), by_day), (Late(flagged_percent=25), flat):
        marks = gradescope.marks(metadata(created_at, *own_dates), late)
        assert penalty(late, marks).fraction == pytest.approx(fraction)


def test_the_zip_is_laid_out_for_gradescope_and_within_its_limits(tmp_path):
    assert "Autograder Points to 8." in bundle(tmp_path / "a.zip").stdout
    bundle(tmp_path / "b.zip")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
        assert b" 570 " in archive.read("run_autograder")
        assert not [name for name in archive.namelist() if name.startswith("grader/suites")]
        archive.extractall(tmp_path / "source")
    limits = rubric.load(tmp_path / "source" / "rubric.yaml").assignment("stats").limits
    assert limits.memory_mb == min(768 - gradescope.GRADER_MB, tiny.assignment().limits.memory_mb)


def test_only_a_zip_is_written(tmp_path):
    assert bundle(tmp_path / "rubric.yaml").exit_code == 2 and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("given", "score", "for_staff"),
    [(metadata(DUE), 8, False), (metadata(DAY_LATER), 7.2, False), (b"{", 8, True)],
)
def test_a_run_writes_the_score_less_the_penalty(tmp_path, given, score, for_staff):
    course = tmp_path / "course.yaml"
    course.write_text(
        f"version: 1\nextends: {json.dumps(str(tiny.RUBRIC))}\n"
        "assignments: {stats: {late: {percent_per_day: 10}}}"
    )
    assert bundle(tmp_path / "a.zip", rubric=course).exit_code == 0
    home = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(home / "source")
    (home / "submission").mkdir()
    (home / "submission" / "stats.py").write_text(tiny.CORRECT)
    (home / "submission_metadata.json").write_bytes(given)
    _gradescope.main(home, tiny.best_isolation())
    results = json.loads((home / "results" / "results.json").read_text())
    assert results["score"] == score
    assert any("Lateness is unknown" in test["output"] for test in results["tests"]) == for_staff
