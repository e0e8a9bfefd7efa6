import zipfile

import pytest

GRADEBOOK = (
    "Student,ID,Section,Lab (55)\r\n    Points Possible,,,{}\r\n"
    '"Varoga, Ines",412,A,{}\r\n"Böro, Quell",413,A,{}\r\nTembri,414,A,{}\r\nLirren,415,A,{}\r\n'
)


@pytest.fixture
def export(room):
    def run(*flags, before=("10", "", "", "", ""), status=0):
        source, out = room.home / "gradebook.csv", room.home / "upload.csv"
        source.write_bytes(GRADEBOOK.format(*before).encode("cp1252"))
        arguments = ["--gradebook", source, "--column", "Lab", "--out", out, *flags]
        output = room.grader("export", room.out, *arguments, status=status)
        return output, out.read_bytes().decode("cp1252") if out.exists() else None

    return run


def mark(room, rows):
    (room.out / "marks2.csv").write_text("id,part,mark,comment,version\n" + rows)


def test_it_takes_in_new_marks_and_holds_back_the_rest(room, export):
    mark(room, "412,why,1.5,Well put.\n")
    output, written = export(before=("10", "", "", "3", "EX"))
    assert written == GRADEBOOK.format("10", "9.50", "", "3", "EX")
    for expected in "unfinished:\n  413", "gives a score):\n  414", "as they were:\n  415":
        assert expected in output
    with zipfile.ZipFile(room.home / "upload-feedback.zip") as archive:
        assert archive.namelist() == ["varogaines_00412_9900001_feedback.html"]
        assert b"Well put." in archive.read(archive.namelist()[0])


def test_existing_grades_stay_without_overwrite_and_none_is_ever_blanked(room, export):
    mark(room, "412,why,2\n413,why,0\n415,(total),0\n")
    before = ("10", "EX", "5", "3", "")
    output, written = export(before=before)
    assert written == GRADEBOOK.format("10", "EX", "5", "3", "0.00")
    assert "(EX, not 10)" in output
    _, written = export("--overwrite", before=before)
    assert written == GRADEBOOK.format("10", "10.00", "4.00", "3", "0.00")


def test_another_maximum_needs_scale(room, export):
    mark(room, "412,why,1\n")
    before = ("25", "", "", "", "")
    output, written = export(before=before, status=2)
    assert ("out of 25" in output, written) == (True, None)
    assert export("--scale", before=before)[1] == GRADEBOOK.format("25", "22.50", "", "", "")


def test_a_mark_on_an_older_submission_is_held_back(room, export):
    mark(room, "412,why,2,,v0\n")
    output, written = export()
    assert "older submission:\n  00412" in output
    assert written == GRADEBOOK.format("10", "", "", "", "")


def test_the_hand_marks_cannot_be_exported_over(room, export):
    before = room.marks.read_bytes()
    assert "hand marks" in export("--out", room.marks, status=2)[0]
    assert room.marks.read_bytes() == before


def test_an_unfinished_batch_is_not_exported(room, export):
    room.edit(room.out / ".batch" / "record.json", '"finished":true', '"finished":false')
    assert "unfinished" in export(status=2)[0]


def test_a_rubric_that_changed_since_the_batch_stops_the_export(room, export):
    export("--rubric", room.rubric)
    room.edit(room.rubric, "points: 2", "points: 1")
    assert "run grader batch with it first" in export("--rubric", room.rubric, status=2)[0]


def test_no_rubric_or_table_of_the_batch_can_be_exported_over(room, export):
    for path in room.rubric, room.out / "grades.csv":
        before = path.read_bytes()
        assert "choose another" in export("--out", path, status=2)[0]
        assert path.read_bytes() == before


def test_a_score_typed_into_grades_csv_is_neither_ignored_nor_lost(room, export):
    grades = room.out / "grades.csv"
    grades.write_text(grades.read_text("utf-8").replace(",", ";").replace("\n00", "\n"), "utf-8")
    export()  # Only saved again, as Excel does.
    room.edit(grades, "graded;8;", "graded;9;")
    assert "grades.csv, row 2" in export(status=2)[0]
    assert "(total)" in room.batch(status=2)
    grades.unlink()
    export()
    assert room.grades()["00412"] == "8"


def test_a_grade_that_the_lms_would_not_take_is_pointed_out(room):
    mark(room, "412,why,2\n")
    source, out = room.home / "gradebook.xls", room.home / "upload.csv"
    source.write_text("id\tGrade\tGrade can be changed\n412\t\tNo\n")
    output = room.grader("export", room.out, "--gradebook", source, "--column=Grade", "--out", out)
    assert "would skip the grade:\n  00412" in output
    assert "only if named .xls" in output
    assert out.read_bytes() == source.read_bytes()


def test_a_moodle_groups_feedback_goes_to_its_members_not_to_its_number(room):
    for path in [*room.source.iterdir(), room.marks]:
        path.unlink()
    (room.source / "Heron_52_assignsubmission_file_stats.py").write_text(room.right)
    room.grader("batch", room.source, "-a", "stats", "--rubric", room.rubric, "--out", room.out)
    mark(room, "52,why,2\n")
    source, out = room.home / "worksheet.csv", room.home / "upload.csv"
    source.write_text(
        "Identifier,Full name,Group,Grade\nParticipant 52,Oda,,\nParticipant 7,Ines,Heron,\n"
    )
    room.grader("export", room.out, "--gradebook", source, "--column=Grade", "--out", out)
    with zipfile.ZipFile(room.home / "upload-feedback.zip") as archive:
        assert archive.namelist() == ["Ines_7_assignsubmission_file_/feedback.html"]
