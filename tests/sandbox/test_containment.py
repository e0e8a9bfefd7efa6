"""Bad code costs only the checks that reach it. Every target here is made by the test."""

import socket
import textwrap

import psutil
import pytest

from grader import scoring
from grader.reports import json_report
from grader.sandbox.interpreter import ROOT
from tests import tiny

RIGHT = "return X / np.abs(X).max()"
EVERY_DESCRIPTOR = """
import os, time
for descriptor in range(3, 32):
    try: os.write(descriptor, {!r})
    except OSError: pass
"""


def grade(runner, body):
    run = tiny.grade(runner, "def rescale(X):\n" + textwrap.indent(body, "    "))
    outcomes = tiny.outcomes(run)
    assert outcomes["mean.example"] == outcomes["mean.random"] == "passed"
    assert outcomes["scale.example"] == outcomes["scale.random"]
    assert not run.retry
    assert len(json_report.encode(scoring.score(run, tiny.assignment(), "x"))) < 20_000
    return run.results["scale.example"]


@pytest.mark.parametrize(
    ("body", "outcomes"),
    [
        ("while True: pass", "timeout"),
        ("sum(range(10**13))", "timeout"),
        ("import signal; signal.pthread_sigmask(0, range(1, 32))\nwhile True: pass", "timeout"),
        ("import time; time.sleep(1000)", "timeout"),
        ("import os; os._exit(0)", "crashed"),
        ("import sys; sys.exit(0)", "failed"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("return rescale(X)", "failed"),
        ("held = []\nwhile True: held.append(np.empty(10**7))", "crashed"),
        ("return np.zeros(2 * 10**7)", "failed"),
        ("return np.broadcast_to(0.0, (10**6, 10**6))", "failed"),
        ("loop = []; loop.append(loop); return loop", "failed"),
        ("return ['x' * 10**6] * 10", "failed"),
        ("input()", "failed"),
        (f"import os; os.fork(); {RIGHT}", "failed"),
        (f"import subprocess; subprocess.run(['true']); {RIGHT}", "failed"),
        (f"import os; os.kill(os.getppid(), 0); {RIGHT}", "failed"),
        ("for n in range(10**9): open(f'{n}', 'wb').write(bytes(10**6))", "crashed timeout"),
        ("import os\nwhile True: os.mkdir('d'); os.chdir('d')", "crashed failed"),
        (EVERY_DESCRIPTOR.format(b"\xff" * 99) + RIGHT, "crashed"),
        (EVERY_DESCRIPTOR.format(b"\x10" + bytes(7)) + "time.sleep(99)", "timeout"),
    ],
    ids=lambda value: value.strip()[:40],
)
def test_bad_code_costs_only_its_own_checks(confined, body, outcomes):
    assert grade(confined, body).outcome in outcomes.split()


@pytest.mark.parametrize(
    "body",
    [
        "for line in ['x' * 10**6] * 1000: print(line, end='')",
        "import sys; sys.stdout.close()",
        "from tqdm.notebook import trange\nfor _ in (bar := trange(2)): bar.set_postfix(a=1)",
        "from IPython import display; display.clear_output(); import pylab; pylab.plot(X)",
        "import threading; threading.Thread(target=lambda: sum(iter(lambda: __import__('time').sleep(0) or 0, 1))).start()",  # noqa: E501
        "import os; os.makedirs('a/b', exist_ok=True); np.savetxt('a/b/x.txt', X)",
        "np.save('x', X); X = np.load('x.npy')",
        "import os, pandas; os.makedirs('o', exist_ok=True); pandas.DataFrame(X).to_csv('o/x')",
        "import os; np.save('a', X); os.replace('a.npy', 'b'); X = np.load('b'); os.remove('b')",
        "import tempfile\nwith tempfile.TemporaryFile() as file: file.write(b'x')",
        "import fractions, pandas; from scipy.special import expit; X = pandas.DataFrame(X).values",
        "import matplotlib.pyplot as p; p.plot(X); p.title(r'$\\eta$'); p.savefig('a'); p.show()",
    ],
    ids=lambda body: body[:40],
)
def test_harmless_habits_cost_nothing(confined, body):
    assert grade(confined, f"{body}\n{RIGHT}").outcome == "passed"


def test_control_characters_stay_text(confined):
    result = grade(confined, r"print('\x1b[2J\0'); raise ValueError('\x1b]0;title\x07\ud800')")
    assert result.evidence.output == "\\x1b[2J\\x00\n"
    assert result.evidence.error == "ValueError: \\x1b]0;title\\x07?"


@pytest.mark.parametrize(
    "path",
    [
        tiny.RUBRIC,
        tiny.COURSE / "solution" / "stats.py",
        tiny.COURSE / "suite" / "private" / "test_hidden.py",
        ROOT / "solution" / "regression.py",
        ROOT / "grader" / "suites" / "__init__.py",
    ],
    ids=lambda path: path.name,
)
def test_secrets_cannot_be_read(confined, path):
    assert path.read_text()
    assert "PermissionError" in grade(confined, f"open({str(path)!r}); {RIGHT}").evidence.error


@pytest.mark.parametrize("module", ["solution.regression", "grader.suites"])
def test_secrets_cannot_be_imported(confined, module):
    body = f"import sys; del sys.meta_path[:2]; sys.path.append({str(ROOT)!r}); import {module}"
    assert grade(confined, f"{body}; {RIGHT}").outcome == "failed"


def test_the_graders_memory_and_environment_are_out_of_reach(confined):
    assert grade(confined, f"import os; open(f'/proc/{{os.getppid()}}/environ'); {RIGHT}").message
    result = grade(confined, "import os; raise ValueError(sorted(os.environ))")
    assert "PYTEST" not in result.evidence.error


def test_nothing_is_written_outside_the_scratch_folder(confined, tmp_path):
    tmp_path.chmod(0o777)
    (tmp_path / "grades.csv").write_text("kept")
    for attempt in ("open({}, 'w').write('x')", "os.remove({})", "os.truncate({}, 0)"):
        for name in ("grades.csv", "new"):
            grade(confined, "import os; " + attempt.format(repr(str(tmp_path / name))))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("grades.csv", "kept")
    ]


def test_no_connection_is_made(confined):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        body = f"import socket; socket.socket().connect({listener.getsockname()}); {RIGHT}"
        assert "PermissionError" in grade(confined, body).evidence.error
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_one_submission_leaves_nothing_for_the_next(confined):
    grade(confined, f"open('note', 'w').write('x'); np.mean_of = 1; {RIGHT}")
    body = f"import os; assert not os.path.exists('note') and not hasattr(np, 'mean_of'); {RIGHT}"
    assert grade(confined, body).outcome == "passed"


def test_no_process_or_folder_is_left(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    before = set(psutil.Process().children(recursive=True))
    with tiny.Runner(tiny.assignment(), tiny.best_isolation()) as runner:
        grade(runner, "open('file', 'w').close(); import os; os._exit(1)")
        started = set(psutil.Process().children(recursive=True)) - before
        assert started and list(tmp_path.iterdir())
    assert not [each for each in started if each.is_running()]
    assert not list(tmp_path.iterdir())
