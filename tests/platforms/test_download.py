import zipfile
from datetime import UTC, datetime

import pytest

from grader.intake import limits
from grader.model.errors import GraderError, Unreadable, UsageError
from grader.platforms.download import Download
from grader.platforms.sources import Source


@pytest.fixture(params=["zip", "unpacked", "zipped again"])
def download(request, tmp_path):
    def make(entries):
        entries = entries if isinstance(entries, dict) else {name: name for name in entries}
        path = tmp_path / "download"
        if request.param == "unpacked":
            for name, text in entries.items():
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_text(text, encoding="utf-8")
        else:
            root = "lab 3/" if request.param == "zipped again" else ""
            with zipfile.ZipFile(path, "w") as archive:
                for name, text in entries.items():
                    archive.writestr(root + name, text)
                    if root:
                        archive.writestr(f"__MACOSX/{root}._{name}", "")
        return Download(Source(path))

    return make


def work(found):
    return {student.id: sorted(found.files(student.id)) for student in found.students}


def test_canvas(download):
    found = download(
        [
            "varogaines_48213_9920417_hw_1_2_final.py",
            "varogaines_48213_9920418_helper-1.py",
            "varogaines_50001_9920500_part-1.py",
            "varogaines_50001_9920501_part-2.py",
            "quellböroald_LATE_48377_9920533_hw.tar-1.gz",
            "team_1_48400_9920534_hw.py",
            "LATE_anon_k3Xp9_9920610_hw.py",
            "tembriwen_48190_text.html",
            "notes.txt",
        ]
    )
    assert (found.platform, found.strays) == ("canvas", ["notes.txt"])
    assert work(found) == {
        "48213": ["helper-1.py", "hw_1_2_final.py"],
        "50001": ["part-1.py", "part-2.py"],
        "48377": ["hw.tar.gz"],
        "48400": ["hw.py"],
        "k3Xp9": ["hw.py"],
        "48190": ["text.html"],
    }
    assert [student.id for student in found.students if student.late] == ["48377", "k3Xp9"]
    assert found.students[1].return_as == "varogaines_48213_9920417_feedback.html"


@pytest.mark.parametrize(
    "names",
    [
        ["शर्माप्रिया_48213_9920417_hw.py", "i\u0307nceada_48214_9920418_hw.py"],
        ["team_1_48213_9920417_hw.py", "team_2_48214_9920418_hw.py"],
        ["ines_48213_9920417_hw.py", "team_2_48214_text.html"],
        ["ines_48213_9920417_203100412_hw.py", "wen_48214_9920418_203100413_hw.py"],
    ],
)
def test_canvas_finds_the_id_whatever_the_name(download, names):
    assert list(work(download(names))) == ["48213", "48214"]


def test_a_hyphen_in_a_moodle_name_makes_no_team(download):
    def teams(*names):
        found = download([f"{n}_{i}_assignsubmission_file/hw.py" for i, n in enumerate(names)])
        return [student.team for student in found.students]

    assert teams("Heron-Ines", "Heron-Wen") == ["Heron", "Heron"]
    assert not any(teams("Jean-Luc", "Jean-Paul", "Oda"))


def test_moodle(download):
    found = download(
        [
            "Ines Varoga_7731_assignsubmission_file/src/hw.py",
            "Ines Varoga_7731_assignsubmission_onlinetext/onlinetext.html",
            "Ines Varoga_7732_assignsubmission_file_/hw.py",
            "wtembri_Wen Tembri_7733_assignsubmission_file_my_hw.py",
            "Default group_assignsubmission_file/hw.py",
        ]
    )
    assert (found.platform, found.strays) == ("moodle", [])
    assert work(found) == {
        "Default group": ["hw.py"],
        "7731": ["onlinetext/onlinetext.html", "src/hw.py"],
        "7732": ["hw.py"],
        "7733": ["my_hw.py"],
    }
    assert found.students[2].return_as.split("_")[1] == "7733"


def test_blackboard_takes_one_whole_attempt_and_keeps_underscores_in_usernames(download):
    found = download(
        {
            "Lab_3_s_01_attempt_2031-03-01-09-00-00_hw.py": "old",
            "Lab_3_s_01_attempt_2031-03-01-09-00-00_helper.py": "old",
            "Lab_3_s_01_attempt_2031-03-02-21-03-57_hw.py": "new",
            "Lab_3_s_01_attempt_2031-03-02-21-03-57.txt": "Name: Ines (Nessa) Varoga (s_01)\r\n",
            "Lab_3_s_02_attempt_2031-03-01-09-00-00_hw.py": "only",
            "Lab_3_s_02_attempt_2031-03-04-09-00-00.txt": "",
            "Lab_3_s_03_attempt_2031-03-04-09-00-00.txt": "",
        }
    )
    first, second, _ = found.students
    assert work(found) == {"s_01": ["hw.py"], "s_02": ["hw.py"], "s_03": []}
    assert found.files("s_01") == {"hw.py": b"new"}
    assert (first.name, first.submitted) == ("Ines (Nessa) Varoga", datetime(2031, 3, 2, 21, 3, 57))
    assert "no files" in second.flags[0]


def test_brightspace_orders_attempts_by_time_not_by_name(download):
    found = download(
        {
            "index.html": "",
            "31877-60215 - Ines Varoga - Mar 2, 2031 903 AM/hw.py": "old",
            "31877-60215 - Ines Varoga - Mar 2, 2031 1203 AM/hw.py": "oldest",
            "31877-60215 - Ines Varoga - Mar 2, 2031 103 PM/hw.py": "new",
            "31878-60215 - Wen Tembri - 2 March, 2031 2103 - a - b.py": "flat",
            "31879-60215 - Oda Lirren - 2 maaliskuuta 2031 0900/hw.py": "",
            "31879-60215 - Oda Lirren - 10 maaliskuuta 2031 0900/hw.py": "",
        }
    )
    assert (found.platform, found.strays) == ("brightspace", [])
    assert found.files("31877") == {"hw.py": b"new"}
    assert found.files("31878") == {"a - b.py": b"flat"}
    assert found.students[1].submitted == datetime(2031, 3, 2, 21, 3)
    assert "could not be read" in found.students[2].flags[0]


@pytest.mark.parametrize(
    "when", ["Feb 28, 2031 903 PM", "28 févr. 2031 2103", "28 de febrero de 2031 2103"]
)
def test_brightspace_reads_other_languages_and_a_dash_in_a_name(download, when):
    (student,) = download([f"1-60215 - Oda Lirren - Böro - {when}/a - 2031 - b.py"]).students
    assert (student.name, student.submitted) == ("Oda Lirren - Böro", datetime(2031, 2, 28, 21, 3))


INDEX = """---
submission_1:
  :submitters:
  - {":name": Ines Varoga, ":sid": 00412, ":email": ines@example.edu}
  - :name: Wen Tembri
    :sid:
    :email: wen@example.edu
  :created_at: 2031-03-02 21:03:57.297916000 Z
...
submission_2:
  :submitters:
  - :name: Oda Lirren
    :sid: '7'
"""


def test_gradescope_gives_each_member_of_a_group_a_row(download):
    root = "assignment_9_export/"
    found = download({root + "submission_metadata.yml": INDEX, root + "submission_1/hw.py": ""})
    assert work(found) == {"00412": ["hw.py"], "wen@example.edu": ["hw.py"], "7": []}
    assert found.students[0].submitted == datetime(2031, 3, 2, 21, 3, 57, 297916, UTC)


def test_plain(download):
    found = download(["007.py", "j.doe/a/hw.py", "Bo\u0308ro.tar.gz", ".DS_Store", "hw_1_2_a.py"])
    assert found.platform == "plain"
    assert [student.id for student in found.students] == ["007", "Böro", "hw_1_2_a", "j.doe"]
    assert work(found)["j.doe"] == ["a/hw.py"]


def test_a_class_of_one_folder(tmp_path):
    (tmp_path / "ines" / "src").mkdir(parents=True)
    (tmp_path / "ines" / "src" / "hw.py").write_text("")
    assert work(Download(Source(tmp_path))) == {"ines": ["src/hw.py"]}


@pytest.mark.parametrize("other", ["Ines/hw.py", "ines.ipynb"])
def test_ids_that_collide_are_refused_by_name(download, other):
    with pytest.raises(UsageError, match=rf"{other.partition('/')[0]} and ines\.py"):
        download(["ines.py", other])


def test_names_survive_a_zip_that_does_not_declare_utf8(tmp_path):
    path = tmp_path / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("BXXro.py", "")
    path.write_bytes(path.read_bytes().replace(b"XX", "ö".encode()))
    assert Download(Source(path)).students[0].id == "Böro"


def test_damage_is_not_the_students_fault_but_size_is(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TOTAL_BYTES", 1000)
    path = tmp_path / "class.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("damaged.py", "intact")
        archive.writestr("huge.py", bytes(2000), zipfile.ZIP_DEFLATED)
    path.write_bytes(path.read_bytes().replace(b"intact", b"broken"))
    found = Download(Source(path))
    with pytest.raises(GraderError, match="download it again"):
        found.files("damaged")
    with pytest.raises(Unreadable, match="holds more than"):
        found.files("huge")


def test_links_in_an_unpacked_download_are_not_followed(tmp_path):
    (tmp_path / "private").write_text("private")
    folder = tmp_path / "class" / "Ines_1_assignsubmission_file"
    folder.mkdir(parents=True)
    (folder / "hw.py").write_text("")
    (folder / "link.py").symlink_to(tmp_path / "private")
    assert work(Download(Source(folder.parent))) == {"1": ["hw.py"]}
