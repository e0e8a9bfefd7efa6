"""docs/authoring.md, followed step by step in an empty folder."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

from grader import expect
from grader.pack import folder_files
from tests.authoring.helpers import EXAMPLE, ROOT

BLOCK = re.compile(r"(?:^`([^`\n]+)`\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_guide_leads_from_an_empty_folder_to_grades(tmp_path):
    script = [
        text if language == "sh" else f"cat > {path} <<'END'\n{text}END\n"
        for path, language, text in BLOCK.findall((ROOT / "docs/authoring.md").read_text())
    ]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # This is our own code, and the tests must pass on a machine that cannot confine.
    commands = "".join(script).replace("grader batch", "grader batch --jobs 1 --isolation none")
    done = subprocess.run(
        ["sh", "-ec", commands.replace("grader audit", "grader audit --jobs 1")],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 wrongly failed, 0 wrongly passed; 1 right hints" in done.stdout
    assert "never decide" not in done.stdout
    assert "2 passed, 3 deselected" in done.stdout
    assert "Score: 3 / 3" in done.stdout
    grades = csv.DictReader((tmp_path / "grades/grades.csv").read_text("utf-8-sig").splitlines())
    assert {row["id"]: float(row["score"]) for row in grades} == {"ada": 17, "ben": 0}
    written = folder_files(tmp_path / "kmeans", Path())
    del written["rubric.schema.json"]
    assert written == folder_files(EXAMPLE, Path())


def test_every_helper_is_documented():
    page = (ROOT / "docs/expect.md").read_text()
    names = [*expect.__all__, *(name for name in vars(expect.Sandbox) if name[0] != "_")]
    assert [name for name in names if not re.search(rf"[`. ]{name}[`(]", page)] == []
