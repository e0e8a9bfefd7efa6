import json
import runpy
import shutil
import signal
import subprocess
import sys
import threading
from importlib.metadata import version

import nbformat
import pytest
from nbclient import NotebookClient

from grader import rubric
from grader.authoring import self_check
from grader.model.errors import Unconfined
from grader.runner import Runner
from tests.authoring.helpers import CORRECT, EXAMPLE, edit, grader, outcomes, python, write

RUBRIC = ["--rubric", EXAMPLE / "rubric.yaml"]
BUGGY = CORRECT.replace("np.mean", "np.sum")

# Python runs this first in every process: nothing that Windows lacks is left.
LIKE_WINDOWS = """
import os, signal, socket, sys

with open({log!r}, "a") as log:
    print(sys.orig_argv[-1], file=log)
import psutil  # It has a back end for each system, and the one for Linux needs `resource`.

for name in "fcntl grp pty pwd pyseccomp readline resource solution termios tty".split():
    sys.modules[name] = None
for module, names in {{
    os: "fork forkpty killpg setsid getuid geteuid chown sched_getaffinity memfd_create wait4",
    signal: "SIGALRM SIGHUP alarm setitimer",
    socket: "AF_UNIX send_fds recv_fds",
}}.items():
    for name in names.split():
        vars(module).pop(name, None)
"""


def test_a_kit_leads_with_the_first_thing_to_fix(kit):
    done = python("-m", "grader", "check", cwd=kit)
    assert done.returncode == 1
    assert done.stdout.split("\n")[2:4] == ["Fix this first", "assign.example failed (1 point)"]
    for text in "not implemented yet", "found here: kmeans.py", "17 more points", "for: starts":
        assert text in done.stdout


def test_one_part_of_a_file_with_its_helper(tmp_path):
    write({"mine.py": "from helper import *", "helper.py": BUGGY}, tmp_path)
    result = grader("check", tmp_path / "mine.py", "--part", "Assign", "--json", "-", *RUBRIC)
    assert result.exit_code == 0
    assert outcomes(json.loads(result.stdout)) == {"assign.example": "passed"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--part", "asign"], "did you mean 'assign'?"),
        (["--part", "starts"], "is marked by hand"),
        (["nowhere.py"], "no such file"),
    ],
)
def test_a_wrong_call_gets_one_line(arguments, message):
    result = grader("check", *arguments, *RUBRIC)
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert message in result.output


def test_a_machine_that_cannot_confine_still_checks(monkeypatch):
    def start(runner):
        if runner._setup.isolation != "none":
            raise Unconfined("this kernel offers no Landlock")

    monkeypatch.setattr(Runner, "_start", start)
    runner = self_check.start(rubric.load(EXAMPLE / "rubric.yaml").assignment("kmeans"))
    assert (runner._setup.isolation, runner._setup.audience) == ("none", "student")


def test_without_posix_the_kit_gives_the_outcomes_of_final_grading(kit, tmp_path):
    log = tmp_path / "log"
    hooks = write(
        {"sitecustomize.py": LIKE_WINDOWS.format(log=str(log))}, tmp_path / "site-packages"
    )
    # The hang comes first, so the next check also shows that the submission is restarted.
    hangs = "\n_assign = assign\ndef assign(X, centres):\n    while True: pass\n"
    write({"kmeans.py": CORRECT.replace("= assign(", "= _assign(") + hangs}, kit)
    for path in kit / "rubric.yaml", shutil.copytree(EXAMPLE, tmp_path / "course") / "rubric.yaml":
        edit(path, "cpu: 2", "cpu: 0.2")
    done = python("-m", "grader", "check", "--json", "-", cwd=kit, PYTHONPATH=str(hooks))
    assert done.returncode == 1, done.stderr
    own = outcomes(json.loads(done.stdout))
    assert own == {"assign.example": "timeout", "fit.example": "passed"}
    started = log.read_text()
    assert (started.count("checker import main"), started.count("import portable")) == (1, 2)
    final = grader("grade", kit, "--rubric", path, "--isolation", "none", "--json", "-")
    assert own.items() <= outcomes(json.loads(final.stdout)).items()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_checks_again_after_a_save(kit):
    command = [sys.executable, "-m", "grader", "check", "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    # Tests that run as a shell's background job would pass on its deafness to Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=kit, text=True, **pipes) as watcher:
        guard = threading.Timer(120, watcher.kill)
        guard.start()
        try:
            scores = (line for line in watcher.stdout if line.startswith("Score"))
            assert next(scores) == "Score: 0 / 3\n"
            write({"kmeans.py": CORRECT}, kit)
            assert next(scores) == "Score: 3 / 3\n"
            assert any("Waiting" in line for line in watcher.stdout)
        finally:
            watcher.send_signal(signal.SIGINT)
            watcher.wait()
            guard.cancel()
    assert watcher.returncode in (0, 130)


def test_the_set_up_script_installs_what_the_students_files_import(kit):
    script = runpy.run_path(str(kit / "check.py"))
    required = (kit / "requirements.txt").read_text().split()
    assert script["requirements"]() == required
    write({"mine/helper.py": "from scipy.special import expit"}, kit)
    assert script["requirements"]() == [*required, f"scipy=={version('scipy')}"]


def test_the_set_up_script_reuses_its_environment_and_passes_arguments_on(kit):
    launcher = f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'
    installed = (kit / "requirements.txt").read_text()
    write({".venv/bin/python": launcher, ".venv/installed.txt": installed}, kit)
    (kit / ".venv/bin/python").chmod(0o755)
    done = python(kit / "check.py", "--help", cwd=kit.parent)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Usage: grader check")


def test_the_notebook_checks_itself_in_a_real_kernel_and_is_graded_unharmed(kit, tmp_path):
    notebook = nbformat.read(kit / "kmeans.ipynb", 4)
    write({"helper.py": CORRECT[: CORRECT.index("def kmeans")]}, kit)
    later = [
        "%time x = 1\nfrom helper import assign",
        BUGGY[BUGGY.index("def kmeans") :],
        'check("fit")',
        CORRECT[CORRECT.index("def kmeans") :],
        "def kmeans(:",
        "check()",
        'check("fits")',
    ]
    notebook.cells += map(nbformat.v4.new_code_cell, later)
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": kit}}).execute()
    checks = [cell.outputs for cell in notebook.cells if "check(" in cell.source]
    *shown, misspelt = (only for (only,) in checks)
    stub, _, wrong, right = (output.data["text/html"] for output in shown)
    assert "not implemented yet" in stub
    assert "Score: 0 / 1" in stub
    assert "notebook.ipynb, cell 7, line 1" in wrong
    assert "Score: 3 / 3" in right
    assert "did you mean 'fit'?" in misspelt.text

    del notebook.cells[-3]
    nbformat.write(notebook, kit / "kmeans.ipynb")
    report = json.loads(grader("grade", kit, *RUBRIC, "--isolation", "none", "--json", "-").stdout)
    assert (report["score"], report["flags"]) == (17, [])


def test_a_check_cell_does_no_harm_in_an_exported_script(kit):
    done = python("-c", "from grader.notebook import check; check('fit')", cwd=kit)
    assert (done.returncode, "works in a notebook" in done.stdout) == (0, True)
