from datetime import datetime
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader import rubric
from grader.batch import marks
from grader.model.assignment import Late
from grader.model.errors import UsageError
from grader.platforms.people import Student

STATS = rubric.load(Path(__file__).parents[1] / "samples/course/rubric.yaml").assignment("stats")
STATS = replace(STATS, late=Late(due=datetime(2031, 3, 2, 23, 59), timezone="UTC"))
CLASS = [Student(id="00412", name="Inés"), Student(id="007"), Student(id="7"), Student(id="-x")]
HEADER = "id,part,mark,comment,extension\n"


def read(folder, rows=None):
    if rows is not None:
        (folder / "marks.csv").write_text(HEADER + rows)
    return marks.read(folder, STATS, CLASS)


def prefill(folder, students=CLASS, version="v1"):
    marks.prefill(folder, STATS, [(student, version) for student in students])


def test_every_kind_of_entry(tmp_path):
    sheet = read(tmp_path, "412,WHY,0,Thin.,\n412,mean,3,,\n412,(total),9.5,Good.,2\n")["00412"]
    found = sheet.for_scoring(CLASS[0])
    assert (found.parts, found.total) == ({"why": 0, "mean": 3}, 9.5)
    assert found.comments == {"why": "Thin.", "": "Good."}
    assert found.due == datetime(2031, 3, 4, 23, 59)


def test_the_prefilled_file_reads_after_excel_has_saved_it(tmp_path):
    prefill(tmp_path)
    path = tmp_path / "marks.csv"
    text = path.read_text("utf-8-sig").replace(",", ";").replace("\n00", "\n")
    for mark in "1,5", "2", "0,5", "1":
        text = text.replace("why;2;;", f"why;2;{mark};", 1)
    saved = (text + ";;;;;;;\n").replace("\n", "\r\n").encode("cp1252")
    path.write_bytes(saved)
    prefill(tmp_path)
    assert path.read_bytes() == saved
    found = {id: sheet.marks["why"] for id, sheet in read(tmp_path).items()}
    assert found == {"00412": 1.5, "007": 2, "7": 0.5, "-x": 1}


def test_prefilling_adds_rows_and_never_touches_an_entry(tmp_path):
    path = tmp_path / "marks.csv"
    mine = 'part;id;mark;my notes;version\r\nwhy;412;1,5;"é\r\n=A1";v0\r\ntotal;412;;keep;{}\r\n'
    path.write_bytes(mine.format("v0").encode("cp1252"))
    prefill(tmp_path, [CLASS[0], Student(id="李")])
    added = "why;李;;;v1\r\n(total);李;;;v1\r\n"
    assert path.read_bytes().decode("utf-8-sig") == mine.format("v1") + added


def test_markers_files_are_merged(tmp_path):
    (tmp_path / "marks-wen.csv").write_text(HEADER + "412,why,1.0,Second.,\n412,mean,2,,\n")
    sheet = read(tmp_path, "00412,why,1,First.,\nleft the course,why,,,\n")["00412"]
    assert (sheet.marks, sheet.comments) == ({"why": 1, "mean": 2}, {"why": "Second.\nFirst."})
    with pytest.raises(UsageError, match=r"marks\.csv, row 2: .* with .*marks-wen\.csv, row 2"):
        read(tmp_path, "00412,why,2,,\n")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("999,why,1,,", "no student"),
        ("1.23457E+11,why,1,,", "format the column as text"),
        ("7,why,1,,", "could be 007 or 7"),
        ("412,why,2.01,,", "above the maximum, 2"),
        ("412,(total),11,,", "above the maximum, 10"),
        ("412,why,-1,,", "below 0"),
        ("412,why,nan,,", "not a number"),
        ("412,why,01-May,,", "not a number"),
        ("412,why,1,5,,", "more cells"),
        ("412,how,1,,", "no part 'how'"),
        ("412,,1,,", "names no part"),
        ("412,,,,3/5/2031", "more than one day"),
    ],
)
def test_a_wrong_row_is_named(tmp_path, row, cause):
    with pytest.raises(UsageError, match=rf"marks\.csv, row 3: .*{cause}"):
        read(tmp_path, f",,,,\n{row}\n")


def test_a_wrong_row_stops_a_batch_before_it_changes_anything(room):
    room.edit(room.marks, "why,2,", "why,2,3")
    before = room.files()
    assert "row 2" in room.batch(status=2)
    assert room.files() == before


@pytest.mark.parametrize("title", ["extention", "comments", "feedback"])
def test_entries_under_another_title_are_not_passed_over(tmp_path, title):
    (tmp_path / "marks.csv").write_text(f"id,part,mark,{title}\n412,(total),,3\n")
    with pytest.raises(UsageError, match=f"the column '{title}' would not be read"):
        read(tmp_path)
    (tmp_path / "marks.csv").write_text(f"{HEADER.strip()},{title}\n412,why,1,,,3\n")
    assert read(tmp_path)["00412"].marks == {"why": 1}
