"""A name that a notebook uses twice."""

import pytest

from tests.intake.support import ASSIGNMENT, STUBS, WORK, assert_works, load, prepare, running

STARTER = (ASSIGNMENT.template / "starter.py").read_text()
RUN = "A = 7\ndef rmse(): return A\nrmse()\n"
HELPED = "def f(a): return 7\ndef rmse(): return f(0)\nrmse()\n"

# In each, rmse() returns 7 only with the right version.
VERSIONS = {
    "experiment": RUN + "A = 1\nrmse()",
    "two experiments": RUN + "A = 1\nrmse()\nA /= 2\nrmse()",
    "other data": RUN + "A = 'ab'\nprint(A)",
    "Greek": (RUN + "A = 1\nrmse()\ndef train(): return A").replace("A", "η"),
    "derived": "N = 7\nA = N\ndef rmse(): return A\nrmse()\nN = 1\nA = N\nrmse()",
    "inherited": "A = 7\nclass B:\n    def __init__(self): self.n = A\nclass C(B): pass\n"
    "def rmse(): return C().n\nrmse()\nA = 1\nrmse()",
    "import": "import math\ndef rmse(): return math.floor(7.5)\nrmse()\nfrom os import sep as math",
    "import over a star": "from numpy import *\ndef rmse(): return sqrt([49])[0]\nrmse()\n"
    "from math import sqrt",
    "other helper": HELPED + "def f(x, y): return 0\nf(1, 2)",
    "better helper": HELPED.replace("7", "0") + "def f(a, b=7): return b",
    "helper run again": HELPED.replace("7", "0") + "def f(b): return 7\nrmse()",
    "fuller table": "T = {}\ndef rmse(): return T[0]()\nrmse()\nT = {0: lambda: 7}\nrmse()",
    "put back": RUN + "A = 1\nrmse()\nA = 7",
    "not yet run": "A = 1\ndef rmse(): return A\nA = 7\nrmse()",
    "unfinished": RUN.replace("7", "1") + "A = 7\ndef train(): return rmse()\ntrain()",
}


@pytest.mark.parametrize("code", VERSIONS.values(), ids=VERSIONS)
def test_a_function_gets_the_version_that_was_meant_for_it(code):
    assert load(prepare(code))["rmse"]() == 7


# In each, rmse() returns 7 as it was first run, and 1 by the end of the file.
DOUBTS = {
    "constant": (RUN + "A = 1\nrmse()", "last"),
    "result of a call": (RUN + "A = int('1')", "last"),
    "not run itself": (RUN.replace("rmse()\n", "def train(): 0\ntrain()\nA = int('1')"), "last"),
    "unused constant": (RUN + "A = 1", "first"),
    "appended": ("A = [7]\ndef rmse(): return A[-1]\nrmse()\nA.append(1)\nrmse()", "first"),
    "item": ("A = [[7]]\ndef rmse(): return A[0][0]\nrmse()\nA[0][0] = 1\nrmse()", "first"),
    "emptied": ("A = [7]\ndef rmse(): return sum(A) or 1\nrmse()\nA.clear()\nrmse()", "first"),
    "setter": (
        "def put(n):\n    global A\n    A = n\ndef rmse(): return A\nput(7)\nrmse()\nput(1)",
        "first",
    ),
    "registry": (
        "T = {}\ndef known(f): T[0] = f\n@known\ndef f(): return 7\ndef rmse(): return T[0]()\n"
        "rmse()\n@known\ndef g(): return 1",
        "first",
    ),
    "behind a wrapper": (
        "A = 7\ndef w(f): return lambda: A\ndef rmse(): 0\nrmse = w(rmse)\nrmse()\nA = int(1)",
        "last",
    ),
    "helper": (HELPED + "def f(a): return 1\nrmse()", "first"),
}


@pytest.mark.parametrize(("code", "other"), DOUBTS.values(), ids=DOUBTS)
def test_a_change_after_a_run_can_be_read_both_ways(code, other):
    assert prepare(code).other_readings == [other]
    values = {r: load(prepare(code, reading=r))["rmse"]() for r in ("first", "likely", "last")}
    assert values == {"first": 7, "likely": 7 if other == "last" else 1, "last": 1}


@pytest.mark.parametrize(
    "code",
    [
        RUN + "A = 7\nrmse()",
        "A = []\ndef rmse(): return A[0]\n" + "A.append(7)\n" * 4000 + "rmse()",
        "def rmse(): return 1\nrmse()\ndef rmse(): return 7\nrmse()",
    ],
    ids=["repeated", "filled before the run", "graded name"],
)
def test_there_is_one_reading_if_nothing_is_in_doubt(code):
    submission = prepare(code)
    assert (submission.other_readings, load(submission)["rmse"]()) == ([], 7)


def test_each_section_has_its_own_value_and_keeps_its_lines():
    later = """A += 1
def train(b=A):
    return f"é{A}{b}", (lambda A: A)(A=0)
class Model:
    A = A
"""
    submission = prepare(RUN + later)
    names = load(submission)
    assert (names["rmse"](), names["train"](), names["Model"].A) == (7, ("é88", 0), 8)
    assert names["train"].__code__.co_firstlineno == 5
    assert any("A changes at fitting.py, line 4" in note for note in submission.notes)
    assert submission.flags == []


@pytest.mark.parametrize("later", [STUBS, "def rmse(y, t): ...", "def train(net, X, n): return 0"])
def test_work_is_not_replaced_by_a_stub_or_an_unrelated_function(later):
    assert_works(prepare(WORK + later))


@pytest.mark.parametrize("later", [STARTER, "from starter import *"])
def test_the_courses_code_at_the_end_does_not_replace_the_work(later):
    assert load(prepare(WORK + later))["train"].__code__.co_firstlineno == 3


def test_the_courses_code_may_replace_a_draft():
    code = "def rmse(y, t): return 0\n" + STARTER + "class Model: n = 1"
    assert load(prepare(code))["rmse"](1, 4) == 3


def test_assigning_to_a_pyplot_function_is_not_set_up():
    code = "import matplotlib.pyplot as plt\ndef rmse(): plt.title('a')\nplt.title = 'b'"
    assert "'b'" not in running(prepare(code))
