from datetime import datetime

import pytest

from grader.model.errors import UsageError
from grader.platforms.people import Student
from grader.platforms.roster import NAMESAKE, STRANGER, enrol


@pytest.fixture
def enrolled(tmp_path):
    def run(text, students, platform="plain"):
        path = tmp_path / "roster.csv"
        path.write_text(text, encoding="utf-8")
        students = [Student(id=id, name=name) for id, name in students.items()]
        return {s.id: (s, work) for s, work in enrol(path, students, platform)}

    return run


def work(found):
    return {id: work for id, (_, work) in found.items()}


def test_missing_students_and_strangers(enrolled):
    roster = "Student ID;Name\n412;Ines Varoga\n413;Ines Varoga\nWTembri;Wen\n412;Ines Varoga\n"
    found = enrolled(roster, {"00412": "", "wtembri": "", "x": ""})
    assert work(found) == {"00412": "00412", "413": "", "wtembri": "wtembri", "x": "x"}
    assert found["00412"][0].name == "Ines Varoga"
    assert [id for id, (student, _) in found.items() if STRANGER in student.flags] == ["x"]


def test_ids_that_differ_only_in_zeros_are_different_people(enrolled):
    assert work(enrolled("id\n007\n7\n", {"7": ""})) == {"7": "7", "007": ""}


def test_a_number_from_another_column_is_not_a_match(enrolled):
    roster = "Student,ID,SIS User ID\nA,1,901\nB,2,902\nC,3,4\n"
    found = enrolled(roster, {"1": "", "2": "", "4": ""}, "canvas")
    assert work(found) == {"1": "1", "2": "2", "3": "", "4": "4"}


def test_a_canvas_group_reaches_every_member(enrolled):
    roster = "id,name,group\n1,Ines,Team Heron\n2,Wen,Team Heron\n3,Oda,Team Wren\n4,Bo,Team Wren\n"
    found = enrolled(roster, {"2": "teamheron", "3": "oda"}, "canvas")
    assert work(found) == {"1": "2", "2": "2", "3": "3", "4": ""}


def test_a_student_is_not_taken_for_the_group_with_the_same_number(enrolled):
    assert work(enrolled("id,group\n1,2\n2,1\n3,1\n", {"1": ""})) == {"1": "1", "2": "", "3": ""}


def test_a_moodle_group_id_is_not_taken_for_a_participant(enrolled):
    worksheet = "Identifier,Full name,{}\nParticipant 52,Oda Lirren,\nParticipant 7,Ines,Heron\n"
    found = enrolled(worksheet.format("Group"), {"52": "Heron"}, "moodle")
    assert work(found) == {"7": "52", "52": ""}
    assert found["7"][0].return_as == "Ines_7_assignsubmission_file_/feedback.html"
    with pytest.raises(UsageError, match="none of the download's ids"):
        enrolled(worksheet.format("Other"), {"52": "Heron"}, "moodle")


def test_moodles_worksheet_gives_the_time(enrolled):
    worksheet = 'Identifier,Last modified (submission)\nParticipant 7,"2 March 2031, 9:03 PM"\n'
    assert enrolled(worksheet, {"7": "I"}, "moodle")["7"][0].submitted == datetime(
        2031, 3, 2, 21, 3
    )


def test_brightspace_joins_by_name_only_where_that_is_unique(enrolled):
    roster = "OrgDefinedId,Last Name,First Name\n#01,Böro,Quell\n#02,Varoga,Ines\n#03,Varoga,Ines\n"
    found = enrolled(roster, {"31": "Quell Böro", "32": "Ines Varoga"}, "brightspace")
    assert work(found) == {"31": "31", "32": "32", "02": "", "03": ""}
    assert (found["31"][0].aliases, found["32"][0].flags) == (["01"], [NAMESAKE])
    roster = "OrgDefinedId,Name,id\n#01,Quell Böro\n#02,Ines Varoga\n#03,Ines Varoga,32\n"
    found = enrolled(roster, {"31": "Quell Böro", "32": "Ines Varoga"}, "brightspace")
    assert work(found) == {"31": "31", "32": "32", "02": ""}


def test_one_id_for_two_people_names_the_row(enrolled):
    with pytest.raises(UsageError, match=r"row 4.*row 3"):
        enrolled("id,name\n1,Ines\n2,Wen\n2,Oda\n", {"1": ""})


def test_a_brightspace_number_is_not_taken_for_a_nameless_rows_id(enrolled):
    with pytest.raises(UsageError, match="with first and last names"):
        enrolled("OrgDefinedId,Username\n#31,#wtembri\n", {"31": "Ines Varoga"}, "brightspace")


def test_an_anonymous_download_is_named_as_the_cause(enrolled):
    with pytest.raises(UsageError, match="anonymous"):
        enrolled("Student,ID\nInes,1\n", {"k3Xp9": ""}, "canvas")


def test_canvass_list_of_groups_keeps_the_downloads_ids(enrolled):
    roster = "name,canvas_user_id,user_id,group_name\nInes,1,901,Heron\nWen,2,902,Heron\n"
    assert work(enrolled(roster, {"2": "heron"}, "canvas")) == {"1": "2", "2": "2"}


def test_a_moodle_worksheet_in_another_language(enrolled):
    worksheet = "Identifiant,Nom complet,Groupe\nParticipant52,Oda,\nParticipant7,Ines,Heron\n"
    found = enrolled(worksheet, {"52": "Heron"}, "moodle")
    assert (work(found), found["7"][0].name) == ({"7": "52", "52": ""}, "Ines")
    assert work(enrolled(worksheet, {"52": "Participant"}, "moodle")) == {"7": "", "52": "52"}
    with pytest.raises(UsageError, match="none of the download's ids"):
        enrolled(worksheet, {"52": "Wren"}, "moodle")


@pytest.mark.parametrize(
    ("status", "flags"),
    [("Submitted", 0), ("Draft (not submitted)", 1), ("Submitted - Extension granted until", 1)],
)
def test_moodles_drafts_and_extensions_are_flagged(enrolled, status, flags):
    found = enrolled(f"Identifier,Status\nParticipant 7,{status}\n", {"7": ""}, "moodle")
    assert len(found["7"][0].flags) == flags
