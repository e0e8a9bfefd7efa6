"""Small versions of the classes in benchmarks/growth.py, graded by real processes."""

import re
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from benchmarks import growth
from grader import rubric
from grader.model.run import Job
from grader.runner import Runner
from grader.scoring import score

RUBRIC = Path(__file__).parents[1] / "samples" / "course" / "rubric.yaml"
STATS = rubric.load(RUBRIC).assignment("stats")
WORKS = growth.invent_class(STATS, 20)
FLAGS = ["-a", "stats", "--rubric", str(RUBRIC)]


@pytest.fixture(scope="module")
def alone():
    with Runner(STATS) as runner:
        reports = [score(runner.run(Job(work.files)), STATS, work.id) for work in WORKS]
    outcomes = {check.outcome for each in reports for part in each.parts for check in part.checks}
    assert outcomes >= {"passed", "failed", "timeout", "blocked"}
    return {each.submission.id: (each.status, each.score) for each in reports}


def arguments(folder, platform="canvas", out="out"):
    download = growth.write_download(platform, WORKS, folder / "download.zip")
    return ["batch", str(download), "--out", str(folder / out), *FLAGS]


@pytest.fixture(scope="module")
def local(tmp_path_factory, graded_once):
    folder = tmp_path_factory.mktemp("local")
    graded_once.grader(*arguments(folder))
    return folder / "out"


def reports(out):
    return {path.name: path.read_bytes() for path in out.glob("reports/*.json")}


@pytest.mark.parametrize("platform", growth.PLATFORMS)
def test_each_download_scores_as_each_submission_does_alone(room, alone, local, platform):
    shutil.copytree(local / ".batch" / "runs", room.home / "new" / ".batch" / "runs")
    output = room.grader(*arguments(room.home, platform, "new"))
    assert f"{platform.title()} download" in output
    assert "0 submissions run" in output  # So each student's files are exactly the same.
    assert growth.grades(room.home / "new") == alone


def test_moodle_takes_the_grades_and_the_feedback_back(room, local):
    out, worksheet = room.home / "new", room.home / "worksheet.csv"
    shutil.copytree(local / ".batch" / "runs", out / ".batch" / "runs")
    room.grader(*arguments(room.home, "moodle", "new"))
    (out / "marks.csv").write_text("id,part,mark\n412,why,2\n")
    text = "Identifier,Full name,Grade,Maximum Grade\nParticipant 412,Ines Varoga,{},10.00\n"
    worksheet.write_text(text.format(""))
    room.grader("export", out, "--gradebook", worksheet, "--column", "Grade", "--out", worksheet)
    assert worksheet.read_text() == text.format("10.00")
    with zipfile.ZipFile(room.home / "worksheet-feedback.zip") as archive:
        assert archive.namelist() == ["Ines Varoga_00412_assignsubmission_file_/feedback.html"]


@pytest.mark.parametrize(("sign", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_batch_that_is_stopped_finishes_with_the_same_reports(room, local, sign, status):
    command, out = arguments(room.home, out="new"), room.home / "new"
    assert growth.kill_after([*growth.GRADER, *command], out, 3, sign) == status
    done = len(reports(out))
    assert 3 <= done < len(WORKS)
    rerun = int(re.search(r"(\d+) submissions? run", room.grader(*command))[1])
    assert rerun <= len(WORKS) - done
    assert reports(out) == reports(local)
    assert not (out / "history").exists()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler on loopback, and a way to start worker processes for it."""
    distributed = pytest.importorskip("distributed")
    workers = []
    with (
        distributed.LocalCluster(
            n_workers=0,
            host="127.0.0.1",
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as scheduler,
        distributed.Client(scheduler, set_as_default=False) as client,
    ):
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--nthreads=1"]
        command += ["--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        command += ["--dashboard-address=127.0.0.1:0"]
        for _ in range(2):
            home = tmp_path_factory.mktemp("worker")
            workers.append(subprocess.Popen([*command, f"--local-directory={home}"], cwd=home))
        try:
            client.wait_for_workers(2, timeout=120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_worker_of_another_version_refuses(room, cluster, monkeypatch):
    monkeypatch.setattr("grader.batch.cluster.run_key", lambda _: "another version")
    output = room.grader(*arguments(room.home, out="new"), "--scheduler", cluster[0], status=3)
    assert "refuses to grade: it has another version" in output
    assert not reports(room.home / "new")


def test_dask_gives_the_local_reports_even_when_a_worker_is_killed(
    room, local, cluster, monkeypatch
):
    address, workers = cluster
    out = room.home / "new"

    def killing(entries, total):
        for done, entry in enumerate(entries):
            if done == 4:
                workers[0].kill()
            yield entry

    monkeypatch.setattr("grader.cli.batch._progress", killing)
    room.grader(*arguments(room.home, out="new"), "--scheduler", address)
    assert (workers[0].wait(), workers[1].poll()) == (-9, None)
    assert reports(out) == reports(local)
