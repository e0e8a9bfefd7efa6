import pytest

from grader.model.errors import UsageError
from grader.platforms.gradebook import open_column

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (5512),Lab 30 (5513),Final Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,10.00,5.00,(read only)\n"
    '"Varoga, Inés",48213,00412,ivaroga,A,{},EX,\n'
)
GERMAN_CANVAS = (
    "\ufeffStudent;ID;Section;Lab 3 (5512)\r\n"
    "    Points Possible;;;10,00\r\nVaroga, Inés;1;A;{}\r\n"
)
MOODLE = (
    "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    'Participant 7731,"Inés Varoga",{},10.00,-,"two\nlines"\n'
)
GERMAN_MOODLE = 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in7731,Inés,{},"10,00"\n'
BLACKBOARD = (
    '"Last Name"\t"Username"\t"Lab 3 [Total Pts: 10 Score] |661204"\r\n"Inés"\t"ivaroga"\t"{}"\r\n'
)
SPANISH_BLACKBOARD = (
    '"Apellidos","Nombre","Nombre de usuario","Lab 3 [Puntos totales: 10 Puntuación] |661204"\n'
    '"Varoga","Inés","ivaroga","{}"\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Lab 3 Points Grade <Numeric MaxPoints:10 Weight:5>,"
    "End-of-Line Indicator\n#00412,#inés,{},#"
)


def column(tmp_path, text, title, codec="utf-8", platform="plain"):
    path = tmp_path / "gradebook.csv"
    path.write_bytes(text.encode(codec))
    return open_column(path, title, platform)


@pytest.mark.parametrize(
    ("text", "title", "codec", "cell"),
    [
        (CANVAS, "Lab 3", "cp1252", "7.50"),
        (CANVAS, "Lab 3 (5512)", "utf-8", "7.50"),
        (GERMAN_CANVAS, "lab 3", "utf-8", "7,50"),
        (MOODLE, "Grade", "utf-8-sig", "7.50"),
        (GERMAN_MOODLE, "Bewertung", "utf-8", '"7,50"'),
        (BLACKBOARD, "Lab 3", "utf-16", "7.50"),
        (SPANISH_BLACKBOARD, "Lab 3", "utf-8-sig", "7.50"),
        (BRIGHTSPACE, "Lab 3", "utf-8", "7.50"),
        (BRIGHTSPACE, "Lab 3 Points Grade", "utf-8", "7.50"),
    ],
)
def test_only_the_one_cell_changes(tmp_path, text, title, codec, cell):
    found = column(tmp_path, text.format(""), title, codec)
    (person,) = found.people
    found.fill(person.row, 7.5)
    assert found.maximum == 10
    assert found.table.encode() == text.format(cell).encode(codec)


@pytest.mark.parametrize(
    ("cell", "differs"),
    [("", False), ("7.5", False), ("Needs Grading", False), ("7.49", True), ("EX", True)],
)
def test_an_existing_grade(tmp_path, cell, differs):
    found = column(tmp_path, CANVAS.format(cell), "Lab 3")
    assert found.differs(found.people[0].row, 7.5) == differs


def test_the_next_assignments_grade_is_not_taken_for_a_maximum(tmp_path):
    assert column(tmp_path, "Username,Lab 3,Lab 4\nuser1,,8\nuser2,,8\n", "Lab 3").maximum is None


@pytest.mark.parametrize(
    ("title", "cause"),
    [("Lab", r"Lab 3 \(5512\)"), ("ID", "no grade column"), ("Final Score", "not a number")],
)
def test_a_wrong_column_is_refused(tmp_path, title, cause):
    with pytest.raises(UsageError, match=cause):
        column(tmp_path, CANVAS.format(""), title).maximum  # noqa: B018


def test_two_assignments_of_one_title_need_the_id(tmp_path):
    with pytest.raises(UsageError, match="several columns"):
        column(tmp_path, CANVAS.replace("Lab 30", "Lab 3").format(""), "Lab 3")


@pytest.mark.parametrize(("text", "maximum"), [("1,000", 1000), ("1.250", 1250), ("7,5", 7.5)])
def test_blackboards_maximum_may_group_thousands(tmp_path, text, maximum):
    assert column(tmp_path, BLACKBOARD.replace("10", text), "Lab 3").maximum == maximum
