import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from grader import rubric
from grader.cli import main
from grader.model.storage import write_atomically

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "kmeans"
CORRECT = (EXAMPLE / "suite/private/variants/loops.py").read_text()
SEED = "a-private-seed"


def write(files, folder):
    for path, content in files.items():
        write_atomically(folder / path, content if isinstance(content, bytes) else content.encode())
    return folder


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def extended(course, changes="{}"):
    """The k-means assignment under a course's rubric, which is saved as course.yaml."""
    text = f"version: 1\nextends: rubric.yaml\nseed: {SEED}\nassignments:\n  kmeans: {changes}\n"
    (course / "course.yaml").write_text(text)
    return rubric.load(course / "course.yaml").assignment("kmeans")


def grader(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def python(*arguments, cwd, input=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **environment},
        input=input,
        capture_output=True,
        text=True,
        timeout=300,  # Only against a hang.
    )


def outcomes(report):
    return {check["id"]: check["outcome"] for part in report["parts"] for check in part["checks"]}
