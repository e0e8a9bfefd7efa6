from datetime import UTC, datetime

import pytest

from grader.model.errors import UsageError
from grader.platforms import tables, times


def read(tmp_path, content):
    path = tmp_path / "table.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return tables.read(path, {"id", "name"}.__contains__, "an id")


@pytest.mark.parametrize(
    "content",
    [
        'id,name,mark\n007,"Böro, Quell",7.5\n',
        "\ufeffID;Name;Mark\r\n;;\r\n007;Böro, Quell;7,5\r\n\r\n;;\r\n",
        "id;name;mark\r007;Böro, Quell;7,5".encode("cp1252"),
        'id\tname\tmark\r\n007\t"Böro, Quell"\t7.5\r\n'.encode("utf-16"),
        b"\xfe\xff" + "id\tname\tmark\r\n007\tBöro, Quell\t7.5\r\n".encode("utf-16-be"),
        "sep=;\nMarks, week 3\n\n id ; name ;mark\n 007 ;Böro, Quell ;7,50\n",
        'id, name, mark\n007, "Böro, Quell", 7.5\n',
    ],
)
def test_every_way_of_saving_reads_alike_and_writes_back_unchanged(tmp_path, content):
    table = read(tmp_path, content)
    (row,) = table.rows
    assert (row[0], row[table.column("name")], table.number(row, 2)) == ("007", "Böro, Quell", 7.5)
    assert table.encode() == table.path.read_bytes()


@pytest.mark.parametrize(
    ("before", "column", "after"),
    [
        ('"a ""b"", c",,"x\ny"\r\n', 1, '"a ""b"", c",1.5,"x\ny"\r\n'),
        ('"a","",""', 1, '"a","1.5",""'),
        (",,b\n", 1, ",1.5,b\n"),
        (",a,b\n", 0, "1.5,a,b\n"),
        ("a\n", 2, "a,,1.5\n"),
        ('5" disk,2,"z"\n', 1, '5" disk,1.5,"z"\n'),
        ('a, "b, c", 2\n', 2, 'a, "b, c",1.5\n'),
    ],
)
def test_setting_a_cell_touches_nothing_else(tmp_path, before, column, after):
    table = read(tmp_path, "id,name,mark\n" + before)
    table.set(table.rows[0], column, "1.5")
    assert table.encode().decode() == "id,name,mark\n" + after


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("a,b\n1,2\n", "no header row"),
        (b"PK\3\4rest", "workbook"),
        ('id,name\n1,"open\n2,b\n', "row 2 has a stray quote"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(UsageError, match=cause):
        read(tmp_path, content)


def test_numbers():
    texts = ["7,5", "1,250.5", "1.250,5", ".5", "7.5E+00", "nan", "inf", "1e3", "1_0", "7,5,1", ""]
    assert list(map(tables.number, texts)) == [7.5, 1250.5, 1250.5, 0.5, 7.5, *[None] * 6]


def test_a_comma_that_may_mark_thousands_is_refused(tmp_path):
    table = read(tmp_path, 'id,mark\n1,"1,000"\n')
    with pytest.raises(UsageError, match=r"row 2.*thousands"):
        table.number(table.rows[0], 1)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"])
def test_text_is_never_a_formula(text):
    assert tables.inert(text) == "'" + text


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2031-03-05", datetime(2031, 3, 5, 23, 59)),
        ("2031-03-05T12:00Z", datetime(2031, 3, 5, 12, tzinfo=UTC)),
        ("05.03.2031 17:00", datetime(2031, 3, 5, 17)),
        ("3/25/2031 17:00", datetime(2031, 3, 25, 17)),
        ("25/03/2031 17:00", datetime(2031, 3, 25, 17)),
        ("Wednesday, 5 March 2031, 9:03 PM", datetime(2031, 3, 5, 21, 3)),
        ("5 March 2031 5pm", datetime(2031, 3, 5, 17)),
    ],
)
def test_dates(text, time):
    assert times.parse(text) == time


@pytest.mark.parametrize("text", ["3/5/2031", "5 March", "Friday", "2031-03-05 9:00 CST", "-", ""])
def test_a_date_is_never_guessed(text):
    with pytest.raises(ValueError, match=r"not a date|more than one day"):
        times.parse(text)
