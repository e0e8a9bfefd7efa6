"""What crosses the proxy, through both launchers."""

import textwrap
from contextlib import closing

import numpy as np
import pytest
from msgspec import structs

from grader import expect, intake
from grader.model.assignment import Limits, Part
from grader.model.errors import Unconfined
from grader.model.failure import Forbidden, Missing, StudentError, TimedOut
from grader.sandbox import launchers, selftest
from grader.sandbox.session import Session
from grader.sandbox.tools import Sandbox
from tests import tiny

ASSIGNMENT = structs.replace(
    tiny.assignment(),
    parts={"all": Part(title="All", names=["f", "Net"])},
    limits=Limits(cpu=3),
    scripts=True,
)
PLOTTING = "import matplotlib.pyplot as plt\n"


@pytest.fixture(scope="module")
def launcher():
    with closing(launchers.launcher(ASSIGNMENT.limits)) as launcher:
        selftest.confine(launcher, ASSIGNMENT, tiny.best_isolation(), [])
        yield launcher


@pytest.fixture
def load(launcher):
    sessions = []

    def load(source, launcher=launcher):
        code = "import numpy as np\n" + textwrap.dedent(source)
        submission = intake.prepare({"stats.py": code.encode()}, ASSIGNMENT)
        sessions.append(Session(launcher, submission, ASSIGNMENT))
        return sessions[-1]

    yield load
    for session in sessions:
        session.close()


def test_the_self_test_sees_every_escape_of_an_unconfined_child():
    with closing(launchers.launcher(ASSIGNMENT.limits)) as launcher:
        if not isinstance(launcher, launchers.Forking):
            pytest.skip("needs Linux")
        launcher.confine("none", [])
        assert len(selftest.escapes(launcher, ASSIGNMENT, [tiny.RUBRIC])) == 6


def test_the_portable_launcher_serves_and_restarts_but_never_claims_to_confine(load):
    with closing(launchers.Portable(ASSIGNMENT.limits)) as portable:
        with pytest.raises(Unconfined):
            selftest.confine(portable, ASSIGNMENT, "auto", [])
        session = load("def f(n):\n    while n: print(n)\n    return 7", portable)
        session.start_check(0.2)
        with pytest.raises(TimedOut):
            session.student.f(1)
        session.start_check(1)
        assert session.student.f(0) == 7
        session.close()


@pytest.mark.parametrize(
    "source",
    [
        "@same\ndef f(a=A): return a\nA = floor(B)\nB = 7.5\n"
        "from math import floor\nsame = lambda g: g",
        "A = B\nA = 7\nB = 1\ndef f(): return A",
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('data')\n"
        "p.add_argument('-n', default=7)\nargs = p.parse_args()\ndef f(): return args.n",
        "import os\nos.makedirs('out', exist_ok=True)\n"
        "def f(): return open('out/log', 'w').write('1234567')",
    ],
    ids=["cells out of order", "replaced while waiting", "required argument", "output folder"],
)
def test_set_up_works_as_it_did_for_the_student(load, source):
    session = load(source)
    session.start_check(1)
    assert session.student.f() == 7
    assert session.notes == []


@pytest.mark.parametrize(
    "source",
    [
        "def f(n=7, X=X[:5]): return n",
        "def f(n=7, *, X=np.load('missing')): return n",
        "def f(X=X): return 0\nf = lambda: 7",
        "class A:\n    n = 7\n    def g(self, k=n, X=X): return k\nf = A().g",
        "class A:\n    n = 3\n    data = open('missing')\n    k = n + 4\ndef f(): return A.k",
        "A, T = 7, np.load('missing')\nB = A\ndef f(): return B",
        "A, N = 7, len(X)\ndef f(): return A",
        "C = {'n': 7, 'rows': len(X)}\nA = C['n']\ndef f(): return A",
        "C = dict(data=np.load('missing'), n=7)\ndef f(): return C['n']",
    ],
)
def test_a_missing_file_costs_only_the_values_that_come_from_it(load, source):
    session = load(f"X = np.loadtxt('missing')\n{source}")
    session.start_check(1)
    assert session.student.f() == 7
    assert any("missing" in note or "`X`" in note for note in session.notes)


def test_a_function_can_be_replaced_and_put_back(load):
    session = load("def f(n=0): return 10 * f() if n else 1")
    session.start_check(1)
    student, sandbox = session.student, Sandbox(session)
    original = student.f
    for function, value in (lambda: 2, 2), (original, 1), (lambda: 3, 3):
        sandbox.replace(student, "f", function)
        assert (student.f(), original(1)) == (value, 10 * value)
    sandbox.reload(0)
    assert student.f() == 1


def test_a_slip_in_a_table_is_not_hidden(load):
    session = load("C = {'n': 7, 'm': sevn}\ndef f(): return C['n']")
    session.start_check(1)
    with pytest.raises(StudentError) as raised:
        session.student.f()
    assert "sevn" in raised.value.evidence.error


def test_anything_array_like_arrives_as_data(load):
    student = load("""
        from collections import namedtuple
        def f():
            Triple = namedtuple("Triple", "a b c")
            return Triple((np.matrix(1.0), {np.float64(0.5): range(2)}), np.float32(2), np.True_)
    """).student
    np.testing.assert_equal(student.f(), [[np.array([[1.0]]), {0.5: [0, 1]}], 2.0, True])


def test_objects_stay_behind_handles_and_their_arrays_can_be_rewritten(load):
    session = load("""
        from dataclasses import dataclass
        @dataclass
        class Layer:
            W: np.ndarray
            b: float = 0.0
        class Net(list):
            shared = [[1.0, 2.0]]
            def __init__(self): self.append(Layer(np.zeros(2)))
            def total(self): return self[0].W.sum() + self[0].b + sum(self.shared[0])
    """)
    net, sandbox = session.student.Net(), Sandbox(session)
    found = sandbox.arrays(net)
    assert set(found) == {"[0].W", "[0].b", ".shared[0]"}
    sandbox.write(net, {path: np.full_like(value, 3) for path, value in found.items()})
    assert net.total() == 15


def test_kept_items_go_back_in_as_what_they_were_and_can_be_rewritten(load):
    session = load("""
        import pandas as pd
        def f(*given):
            if given:
                return given[0] * given[0], given[1]["w"].sum(), given[2][0, 1]
            return np.matrix(np.eye(2)), pd.DataFrame({"w": [0.0, 1.0]}), {(0, 1): 1.0}, np.ones(1)
    """)
    sandbox = Sandbox(session)
    *held, array = expect.keep(session.student.f)
    assert array.tolist() == [1]
    for each in held:
        sandbox.write(each, {path: a + 1 for path, a in sandbox.arrays(each).items()})
    np.testing.assert_equal(session.student.f(*held), [np.array([[5, 4], [4, 5]]), 3, 2])


def test_the_suites_arguments_are_safe_and_changes_can_be_watched(load):
    session = load("def f(X): X += 1")
    X = np.zeros(2)
    _, (after,) = Sandbox(session).watch(session.student.f, X)
    assert (X.tolist(), after.tolist()) == ([0, 0], [1, 1])


def test_a_callback_runs_in_the_suite_and_can_change_arrays_in_place(load):
    def optimizer(w, step):
        w += step
        return step

    student = load("""
        def f(function):
            w = np.zeros(1)
            return function(w, step=2), w, function.__name__
    """).student
    np.testing.assert_equal(student.f(optimizer), [2, [2.0], "optimizer"])
    with pytest.raises(StudentError, match="missing 1 required"):
        student.f(lambda a, b, step: 0)


def test_a_seed_replays_every_kind_of_randomness(load):
    session = load("""
        import random
        RNG = np.random.default_rng()
        def f():
            others = np.random.default_rng(), np.random.RandomState(), random.Random(), random
            return [each.random() for each in (RNG, np.random, *others)]
    """)
    draws = []
    for seed in (1, 1, 2):
        Sandbox(session).reload(seed)
        draws.append(np.array(session.student.f()))
    assert (draws[0] == draws[1]).all() and (draws[0] != draws[2]).all()


def test_each_check_gets_a_fresh_import(load):
    session = load("calls = []\ndef f():\n    calls.append(1)\n    return len(calls)")
    assert [session.student.f(), session.student.f()] == [1, 2]
    session.start_check(1)
    assert session.student.f() == 1


def test_a_missing_name_suggests_the_near_match(load):
    with pytest.raises(Missing, match="Did you mean `sett`"):
        load("class Net:\n    def sett(self): pass").student.Net().set  # noqa: B018


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.linear_model import Ridge\ndef f(): return Ridge()",
        "import autograd.numpy as anp\ndef f(): return anp.pi * 2",
        "import jax\n@jax.jit\ndef f(): return 1",
        "from tensorflow import keras\nMODEL = keras.Sequential([])\ndef f(): return MODEL.fit()",
        "import torch.nn as nn\nclass M(nn.Module): pass\ndef f(): return M()",
        "def f():\n    try: __import__('ke' + 'ras').sum(1)\n    except BaseException: return 1",
    ],
)
def test_using_a_forbidden_library_fails_however_it_is_spelt(load, source):
    with pytest.raises(Forbidden, match=r"uses (sklearn|autograd|jax|tensorflow|torch|keras),"):
        load(source).student.f()


def test_an_unused_forbidden_import_does_not_upset_other_libraries(load):
    student = load(f"""{PLOTTING}
def f():
    import torch, jax
    from scipy.special import logsumexp
    plt.plot([1, 2])
    return logsumexp([0.0])
""").student
    assert student.f() == 0


@pytest.mark.parametrize(
    "ending",
    ["pass", "plt.show()", "plt.savefig('a.png', dpi=1000); plt.close()", "plt.clf()", "plt.cla()"],
)
def test_a_figure_counts_however_it_ends(load, ending):
    session = load(f"""{PLOTTING}
def f():
    plt.plot([3, 2, 1]); plt.plot([4, 4, 4]); plt.axhline(0)
    plt.legend(["rate $10^{{-1}}$", "η = .5"]); plt.xlabel("step"); plt.ylabel("error")
    {ending}
""")
    session.begin(seed=0, pictures=True)
    _, figures = Sandbox(session).draw(session.student.f)
    curves = {0.1: np.array([3.0, 2, 1]), 0.5: np.full(3, 4.0)}
    expect.labelled_axes(expect.rate_plot(figures, curves))
    assert len(figures) == 1 and session.pictures[0].startswith(b"\x89PNG")
    with pytest.raises(expect.Failure, match="legend"):
        expect.rate_plot(figures, {0.5: curves[0.1], 0.1: curves[0.5]})


def test_a_comparison_drawn_late_is_pictured_in_its_last_state(load):
    session = load(f"""{PLOTTING}
for n in range(4):
    plt.plot([n, 1]); plt.show()
for n in range(3):
    plt.plot([n, 2], label=str(n)); plt.legend(); plt.savefig("rates.png")
""")
    session.start_check(20)
    session.begin(seed=0, pictures=True)
    figures = Sandbox(session).script("stats.py", {}, cpu=20).figures
    assert figures[-1].named_series == 3
    assert session.pictures == [figures[-1].png, figures[0].png, figures[1].png]


@pytest.mark.parametrize(
    "read",
    [
        r"np.loadtxt(r'C:\Users\me\data.txt')",
        "np.genfromtxt(fname='/content/drive/MyDrive/data.txt')",
        "[float(word) for word in open('../data/data.txt').read().split()]",
        "np.loadtxt(io.BytesIO(files.upload()['data.txt']))",
    ],
)
def test_a_script_reads_the_given_data_wherever_it_looks(load, read):
    session = load(f"{PLOTTING}import io\nfrom google.colab import files\nplt.plot({read})")
    script = Sandbox(session).script("stats.py", {"data.txt": b"1 2 4"}, cpu=5)
    assert script.failure is None
    assert script.figures[0].panels[0].series[0].y.tolist() == [1, 2, 4]


def test_a_figure_legend_names_the_curves_of_its_colours_in_every_panel(load):
    session = load(f"""{PLOTTING}
figure, (left, right) = plt.subplots(1, 2)
left.plot([1, 2], label="a")
right.plot([1, 3])
right.plot([1, 4])
figure.legend()
""")
    panels = Sandbox(session).script("stats.py", {}, cpu=5).figures[0].panels
    assert [[each.label for each in panel.series] for panel in panels] == [["a"], ["a", ""]]


def test_a_script_keeps_the_figures_that_it_drew_before_hanging(load):
    session = load(f"""{PLOTTING}
plt.plot(np.loadtxt("data.txt"))
plt.show()
while True: pass
""")
    script = Sandbox(session).script("stats.py", {"data.txt": b"1 2 4"}, cpu=0.5)
    assert isinstance(script.failure, TimedOut)
    assert script.figures[0].panels[0].series[0].y.tolist() == [1, 2, 4]
