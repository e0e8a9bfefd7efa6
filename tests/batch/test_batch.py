import errno
import json
import re
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader.batch.dispatch import Dispatcher
from grader.batch.folder import Folder, file_name
from grader.model.run import Evidence
from grader.runner import affinity, pool

SCORES = {"00412": "8", "413": "4", "414": "0", "415": ""}
STATS = "varogaines_00412_9900001_stats.py"


def test_everyone_has_a_row_and_the_summary_says_what_needs_a_person(graded_once):
    assert graded_once.grades() == SCORES
    assert list(graded_once.grades("status").values()) == ["graded"] * 2 + ["unreadable", "missing"]
    for expected in "Canvas", "Missing:\n  415 Oda Lirren", "414 Wen Tembri: ", "2 answers on":
        assert expected in graded_once.first_output


def test_the_pages(graded_once):
    overview = (graded_once.out / "index.html").read_text(encoding="utf-8")
    marking = (graded_once.out / "marking" / "why.html").read_text(encoding="utf-8")
    assert "<b>1 student</b> summed instead of averaging" in overview
    assert 'href="feedback/413.html"' in overview
    assert "So that one step size suits every weight." in marking
    assert "&lt;script&gt;alert(1)" in marking
    (document,) = graded_once.out.glob("marking/documents/*/*.pdf")
    assert f"documents/{document.parent.name}/1-my%20plots.pdf" in marking
    assert "<b>Böro" not in overview + marking
    assert graded_once.grades("name")["413"] == "'=Quell <b>Böro</b>"
    assert not any(b"tiny-secret-seed" in content for content in graded_once.files().values())


def test_the_marking_page_shows_public_plots_only_and_joins_wrapped_lines(room):
    folder = Folder(room.out)
    key = folder.record().rows[0].run
    run = folder.run(key)
    run.results["mean.example"].evidence = Evidence(figures=[b"public"])
    run.results["mean.random"].evidence = Evidence(figures=[b"hidden"])
    line = "An answer that an editor has wrapped, because it is rather long"
    run.answers["why"] = f"{line}\n{line}\n- a list"
    folder.store(key, run)
    room.edit(room.marks, "why,2,", "why,2,1")
    room.batch()
    page = folder.marking("why").read_text(encoding="utf-8")
    plots = re.findall(r'src="\.\./(.*?)"', page)
    assert [(room.out / plot).read_bytes() for plot in plots] == [b"public"]
    assert f"{line} {line}\n- a list" in page


def test_an_unchanged_rerun_runs_and_rewrites_nothing(room):
    room.batch()
    pages = [*room.out.glob("[!.]*/*.*"), *room.out.glob("[!.]*.*")]
    before = [path.stat().st_ino for path in pages]
    assert "0 submissions run" in room.batch()
    assert [path.stat().st_ino for path in pages] == before


def test_new_points_rescore_without_running_and_keep_the_earlier_report(room):
    earlier = room.report("00412")
    room.edit(room.rubric, "example: {points: 1}", "example: {points: 6}")
    output = room.batch()
    assert "0 submissions run" in output
    assert "00412 Ines Varoga: 8 -> 13" in output
    assert json.loads((room.out / "history" / "00412" / "1.json").read_bytes()) == earlier


def test_a_new_seed_runs_everyone_again(room):
    room.edit(room.rubric, "tiny-secret-seed", "another seed")
    assert "3 submissions run" in room.batch()


def test_a_resubmission_is_run_alone_and_flags_the_marks_on_the_older_one(room):
    room.edit(room.marks, "why,2,", "why,2,1.5")
    (room.out / "marks-ta.csv").write_text("id,part,mark\n412,mean,3\n")
    room.batch()
    room.edit(room.source / STATS, "X / np.abs", "X * np.abs")
    output = room.batch()
    assert "1 submission run" in output
    assert room.grades()["00412"] == "4.5"
    assert "marks.csv, row 2 was made on an older submission" in output
    assert "marks-ta.csv, row 2 was made on an older submission" in room.batch()
    version = "v" + room.report("00412")["submission"]["sha256"][:8]
    room.marks.write_text(f"id,part,mark,version\n412,why,1.5,{version}\n")
    (room.out / "marks-ta.csv").unlink()
    assert "older submission" not in room.batch()


def test_a_replacement_survives_reruns_until_it_is_deleted(room):
    sent = room.home / "sent later.py"
    sent.write_text(room.right)
    room.batch("--replace", "0415", sent, "--replace", "414", sent)
    sent.unlink()
    assert "Graded from replacements/414.zip" in room.batch()
    assert room.grades() == SCORES | {"414": "8", "415": "8"}
    for path in (room.out / "replacements").iterdir():
        path.unlink()
    room.batch()
    assert room.grades() == SCORES
    assert not (room.out / "feedback" / "415.html").exists()
    assert (room.out / "history" / "415" / "1.json").exists()


def test_a_grader_error_has_no_score_and_is_never_reused(room, monkeypatch):
    room.edit(room.source / STATS, "import numpy", "import  numpy")
    with monkeypatch.context() as patch:
        patch.setattr(pool.Runners, "run", lambda *_: pool.not_run("no luck", "0" * 64))
        assert "no luck" in room.batch(status=3)
    assert room.grades() == SCORES | {"00412": ""}
    assert "1 submission run" in room.batch()
    assert room.grades() == SCORES


def test_a_run_that_fails_twice_is_flagged_and_can_be_tried_again(room, monkeypatch):
    room.edit(room.source / STATS, "import numpy", "import  numpy")
    folder = Folder(room.out)
    spoilt = replace(folder.run(folder.record().rows[1].run), retry=True)
    with monkeypatch.context() as patch:
        patch.setattr(pool.Runners, "run", lambda *_: spoilt)
        room.batch()
    assert room.grades()["00412"] == "4"
    (room.out / re.search(r"delete (\S+)", room.batch())[1]).unlink()
    assert "4 -> 8" in room.batch()


def test_a_doubtful_run_is_retried_once_with_nothing_beside_it():
    run, order = pool.not_run("", ""), []

    def submit(job):
        order.extend(job.files)
        future = Future()
        future.set_result(replace(run, retry="slow" in job.files, notes=[str(len(order))]))
        return future

    with Dispatcher(nullcontext(pool.Pool(submit, lambda: 1))) as jobs:
        done = [each for key in ("slow", "b", "c") for each in jobs.submit(key, {key: b""})]
        done += jobs.drain(lambda key: {key: b""})
    assert order == ["slow", "b", "c", "slow"]
    assert [(key, run.notes) for key, run in done] == [("b", ["2"]), ("c", ["3"]), ("slow", ["4"])]


@pytest.mark.parametrize("room_for", range(10))
def test_after_a_full_disk_the_same_command_finishes_the_job(room, monkeypatch, room_for):
    room.edit(room.rubric, "example: {points: 1}", "example: {points: 6}")
    write, left = Path.write_bytes, iter(range(room_for))

    def write_until_full(path, content):
        if next(left, None) is None:
            write(path, content[: len(content) // 2])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_full)
        assert "No space left" in room.batch(status=3)
    assert "8 -> 13" in room.batch()
    assert room.report("00412")["score"] == 13
    assert [path.name for path in (room.out / "history" / "00412").iterdir()] == ["1.json"]


def test_a_second_run_on_the_same_folder_is_refused(room):
    before = room.files()
    with Folder(room.out).locked():
        assert "another grader is at work" in room.batch(status=2)
    assert room.files() == before


def test_a_folder_that_is_not_this_batchs_is_left_alone(room):
    record = room.out / ".batch" / "record.json"
    room.edit(record, '"name":"stats"', '"name":"other"')
    assert "holds the batch of other" in room.batch(status=2)
    room.edit(record, '"version":1', '"version":2')
    assert "newer grader" in room.batch(status=2)
    record.unlink()
    assert "of its own" in room.batch(status=2)


def test_a_late_flag_costs_the_flat_rate_and_shows_apart(room):
    room.edit(room.rubric, "    parts:", "    late: {flagged_percent: 25}\n    parts:")
    room.batch()
    columns = [room.grades(title)["413"] for title in ("raw_score", "late_penalty", "score")]
    assert columns == ["4", "1", "3"]


def test_explain_shows_hidden_values_that_the_feedback_does_not(room):
    room.edit(room.source / STATS, "np.abs(X).max()", "4")
    room.batch()
    text = room.grader("explain", room.out, "412")
    hidden = text.partition("scale.random failed (hidden), 0 / 3")[2]
    assert "return X / 4" in text
    assert all(label in hidden for label in ("Inputs", "Expected", "Got"))
    expected = hidden.partition("Expected")[2].splitlines()[0].strip()
    assert expected not in (room.out / "feedback" / "00412.html").read_text(encoding="utf-8")
    assert "handed in nothing" in room.grader("explain", room.out, "415")
    assert "'999'" in room.grader("explain", room.out, "999", status=2)


def test_an_id_is_never_a_path():
    ids = ["../x", "..", "a/b", "a%2Fb", "a\\b", "x" * 300, "x" * 301, "Böro Q.", "a\0"]
    names = [file_name(id) for id in ids]
    assert len(set(names)) == len(ids)
    assert all(Path(name).name == name and name[0] != "." and len(name) < 200 for name in names)
    assert file_name("Böro, Quell") == "Böro, Quell"


def test_the_default_number_of_jobs_fits_the_memory_limit(tmp_path, monkeypatch):
    (tmp_path / "limit").write_text(str(1000 * 2**20))
    monkeypatch.setattr(pool, "_CGROUP_LIMITS", [tmp_path / "limit"])
    monkeypatch.setattr(pool, "cores", lambda: 64)
    assert [pool.affordable_jobs(memory) for memory in (100, 1024)] == [2, 1]


def test_a_rerun_cannot_forget_the_course_rubric(room):
    room.edit(room.out / ".batch" / "record.json", '"name":"stats"', '"name":"regression"')
    before = room.files()
    output = room.grader("batch", room.source, "-a", "regression", "--out", room.out, status=2)
    assert "graded by rubric.yaml" in output and room.files() == before


def test_work_that_earns_nothing_is_listed_for_review(room):
    (room.source / "lirrenoda_415_9900006_stats.py").write_text("def other_homework(): pass\n")
    room.batch()
    assert room.grades()["415"] == "0" and "another assignment" in room.grades("review")["415"]


def test_a_student_who_is_no_longer_in_the_batch_is_a_changed_score(room):
    (room.source / "böroquell_LATE_413_9900004_stats.py").unlink()
    (room.home / "roster.csv").write_text("id\n412\n414\n")
    assert "4 -> no score" in room.batch()


def test_an_extension_follows_a_student_whose_id_changes_when_they_hand_in(room):
    for path in room.source.iterdir():
        path.unlink()
    (room.source / "31-9 - Ines Varoga - Mar 2, 2031 903 PM - stats.py").write_text(room.right)
    (room.home / "roster.csv").write_text("OrgDefinedId,Name\n#01,Ines Varoga\n#02,Wen Tembri\n")
    room.marks.write_text("id,name,part,mark,extension\n02,Wen Tembri,(total),,2031-03-05\n")
    assert "02 Wen Tembri" in room.batch()
    (room.source / "32-9 - Wen Tembri - Mar 4, 2031 903 PM - stats.py").write_text(room.right)
    (room.source / "32-9 - Wen Tembri - Mar 4, 2031 905 PM - plots.pdf").write_text("%PDF-1.4")
    assert "There are other attempts" in room.batch()
    room.edit(room.marks, "02,Wen Tembri", "02,Oda Lirren")
    assert "no student of this batch" in room.batch(status=2)


@pytest.mark.parametrize(
    ("jobs", "shares"), [(1, [[0, 2, 5]]), (2, [[0, 5], [2]]), (3, [[0], [2], [5]]), (4, [])]
)
def test_no_two_jobs_are_kept_to_the_same_core(monkeypatch, jobs, shares):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {5, 0, 2}, raising=False)
    assert affinity.shares(jobs) == shares
