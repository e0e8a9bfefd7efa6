import csv
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main

COURSE = Path(__file__).parents[1] / "samples" / "course"
RIGHT = (COURSE / "solution" / "stats.py").read_text()
SUMS = RIGHT.replace("np.mean", "np.sum")
ANSWER = "## Why scale the inputs?\n\n<script>alert(1)</script> So that steps suit all weights.\n"
DOWNLOAD = {
    "varogaines_00412_9900001_stats.py": RIGHT,
    "varogaines_00412_9900002_answers.md": ANSWER,
    "varogaines_00412_9900003_my plots.pdf": "%PDF-1.4",
    "böroquell_LATE_413_9900004_stats.py": SUMS,
    "tembriwen_414_9900005_notes.txt": "I will send it later.",
}
ROSTER = "id,name\n412,Ines Varoga\n413,=Quell <b>Böro</b>\n414,Wen Tembri\n415,Oda Lirren\n"


class Classroom:
    """A course with a Canvas download of three students, and a fourth on its roster."""

    right = RIGHT

    def __init__(self, home):
        self.home, self.source, self.out = home, home / "download", home / "out"
        self.rubric, self.marks = home / "course" / "rubric.yaml", home / "out" / "marks.csv"

    def grader(self, *arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == status, result.output
        return result.output

    def batch(self, *more, status=0):
        flags = ["-a", "stats", "--rubric", self.rubric, "--out", self.out, "--jobs", 1]
        flags += ["--roster", self.home / "roster.csv"]
        return self.grader("batch", self.source, *flags, *more, status=status)

    def edit(self, path, old, new):
        text = path.read_bytes().decode()
        assert old in text
        path.write_bytes(text.replace(old, new, 1).encode())

    def grades(self, column="score"):
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["id"]: row[column] for row in csv.DictReader(file)}

    def report(self, id):
        return json.loads((self.out / "reports" / f"{id}.json").read_bytes())

    def files(self):
        found = (path for path in self.out.rglob("*") if path.is_file())
        return {str(path.relative_to(self.out)): path.read_bytes() for path in found}


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("classroom"))
    shutil.copytree(COURSE, room.rubric.parent)
    room.source.mkdir()
    for name, text in DOWNLOAD.items():
        (room.source / name).write_text(text, encoding="utf-8")
    (room.home / "roster.csv").write_text(ROSTER, encoding="utf-8")
    room.first_output = room.batch()
    return room


@pytest.fixture
def room(graded_once, tmp_path):
    """A copy of the graded class. Its runs are stored, so a batch in it starts no process."""
    shutil.copytree(graded_once.home, tmp_path / "room")
    return Classroom(tmp_path / "room")
