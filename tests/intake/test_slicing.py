"""Set-up runs and experiments do not. `load` fails on any step that raises, as `1 / 0` does."""

from textwrap import dedent

import pytest

from tests.intake.support import MODEL, RMSE, TRAIN, WORK, assert_works, load, prepare, running

# In each, rmse() returns 7 only if the right statements ran.
SET_UP = {
    "constant": "A = 3\nB = A + 4\ndef rmse(): return B",
    "constant after use": "def rmse(): return B\nB = 7",
    "last constant": "B = 1\ndef rmse(): return B\nB = 7",
    "last definition": "def rmse(): return 1 / 0\ndef rmse(): return 7",
    "last helper": "def f(): return 1\ndef rmse(): return f()\ndef f(): return 7",
    "older helper": "def f(): return 7\ndef g(): return f()\nA = g()\ndef f(): 0\nrmse = lambda: A",
    "default argument": "A = 7\ndef rmse(a=A): return a\nA = 1 / 0",
    "augmented": "A = 3\nA += 4\ndef rmse(): return A",
    "unpacked": "A, (B, *C) = 3, (4, 5)\ndef rmse(): return A + B",
    "annotated": "A: Missing = 7\ndef rmse(a: Gone = 0) -> Lost: return A",
    "walrus": "[A := n for n in range(8)]\ndef rmse(): return A",
    "generator": "import random\nrng = random.Random()\nrng.seed(1)\n"
    "def rmse(): return rng.randrange(28, 29) // 4",
    "table by item": "T = {}\ndef rmse(): return T['a']\nT['a'] = 7",
    "table by loop": "T = []\nfor i in range(7):\n    T.append(i)\ndef rmse(): return len(T)",
    "table by comprehension": "T = []\n[T.append(i) for i in range(7)]\ndef rmse(): return len(T)",
    "table by alias": "T = {}\nt = T\nt[0] = 7\ndef rmse(): return T[0]",
    "table by counter": "T = [[0]]\nfor row in T:\n    row[0] = 7\ndef rmse(): return T[0][0]",
    "table by argument": "T = {}\ndef fill(t): t[0] = 7\nfill(T)\ndef rmse(): return T[0]",
    "table by graded code": "def train(): return 7\nT = {}\nT[0] = train()\nrmse = lambda: T[0]",
    "table of graded code": TRAIN
    + "T = {}\ndef add(n, f): T[n] = f\nadd(7, train)\ndef rmse(): return max(T)",
    "sum by loop": "A = 0\nfor i in (1, 6):\n    A += i * 1\ndef rmse(): return A",
    "constant by graded code": "def train(): return 7\nA = None\nA = train()\nrmse = lambda: A",
    "setter": "def put(v):\n    global A\n    A = v\ndef go(): put(7)\ngo()\nrmse = lambda: A",
    "registry": "T = {}\ndef known(n):\n    def add(f):\n        T[n] = f\n    return add\n"
    "@known('a')\ndef seven(): return 7\ndef rmse(): return T['a']()",
    "dispatch": "from functools import singledispatch\n@singledispatch\ndef f(x): return 0\n"
    "@f.register(int)\ndef _(x): return 7\ndef rmse(): return f(1)",
    "subclass hook": "class A:\n    def __init_subclass__(c): A.last = c\nclass B(A): n = 7\n"
    "def rmse(): return A.last.n",
    "globals": "def seven(): return 7\ndef rmse(): return globals()['sev' + 'en']()",
    "decorator": "def twice(f): return lambda: 2 * f()\n@twice\ndef rmse(): return 3.5",
    "wrapped": "def twice(f): return lambda: 2 * f()\ndef rmse(): return 3.5\nrmse = twice(rmse)",
    "alias": "def rmse(): return 0\ndef mine(): return 7\nrmse = mine",
    "lambda": "def rmse(): return 0\nrmse = lambda: 7",
    "partial": "from functools import partial\ndef f(a): return a\nrmse = partial(f, 7)",
    "from a table": "T = {'a': lambda: 7}\nrmse = T['a']\nrmse = 1 / 0",
    "bound method": "class A:\n    def f(self): return 7\na = A()\ndef rmse(): 0\nrmse = a.f",
    "engine": "def train(): 0\nclass A:\n    def __init__(self): self.n = 7\n    def fit(self):\n"
    "        for _ in []: self.n -= train()\na = A()\ndef rmse(): return a.n",
    "attached": "class A: pass\ndef f(self): return 7\nA.f = f\ndef rmse(): return A().f()",
    "setattr": "class A: pass\nsetattr(A, 'n', 7)\ndef rmse(): return A.n",
    "attached by decorator": "class A: pass\ndef to(c):\n    return lambda f: setattr(c, 'f', f)\n"
    "@to(A)\ndef f(self): return 7\ndef rmse(): return A().f()",
    "extended class": "class A: n = 7\nclass A(A): pass\ndef rmse(): return A.n",
    "class constant": "n = 7\nclass A: n = n\ndef rmse(): return A.n",
    "past a class scope": "n = 7\nclass A:\n    n = 0\n    def f(self): return n\nrmse = A().f",
    "try import": "try:\n    from missing import floor\nexcept ImportError:\n"
    "    from math import floor\ndef rmse(): return floor(7.5)",
    "one of two imports": "import math, missing\ndef rmse(): return math.floor(7.5)",
    "star": "from math import *\ndef rmse(): return floor(7.5)",
    "star over a builtin": "from numpy import *\ndef rmse(): return sum([[3], [4]])",
    "patched library": "import string\nstring.seven = 7\ndef rmse(): return string.seven",
    "conditional": "A = 1\nif A:\n    def rmse(): return 7\nelse:\n    def rmse(): return 0",
    "set on one branch": "A = 7\nif not A:\n    A = 1\nif True:\n    B = A\ndef rmse(): return B",
    "with": "import contextlib\nwith contextlib.nullcontext(7) as A:\n    def rmse(): return A",
    "guard": "if __name__ == '__main__':\n    A = '''\n    x'''\n"
    "    def rmse():\n        return len(A) + len('''\n''')\n    1 / 0",
    "guard keeps its own": "A = 7\ndef rmse(): return A\nif __name__ == '__main__':\n    A = 1",
    "one line": "é = 3; 1 / 0; B = (4 +\n0); 1 / 0\ndef rmse(): return é + B",
    "class variable": "from dataclasses import dataclass\nfrom typing import ClassVar\n@dataclass\n"
    "class A:\n    n: ClassVar[list] = [7]\ndef rmse(): return A.n[0]",
    "option group": "import argparse\np = argparse.ArgumentParser()\ng = p.add_argument_group()\n"
    "g.add_argument('-n', default=7)\nA = p.parse_args([])\ndef rmse(): return A.n",
    "environment": "import os\nos.environ['SEVEN'] = '7'\n"
    "rmse = lambda: int(os.environ.pop('SEVEN'))",
    "open log": "import io\nlog = io.StringIO()\n"
    "def rmse(): return log.write('1234567')\nlog.close()",
    "beside chdir": "import os\nif os:\n    os.chdir('/missing')\n    A = 7\ndef rmse(): return A",
    "after a missing import": "try:\n    import missing, math\n    A = 7.5\nexcept ImportError:\n"
    "    pass\ndef rmse(): return math.floor(A)",
    "in a training loop": TRAIN + "def rmse(): return A\nfor _ in [0]:\n    A = 7\n    train(1, 9)",
    "list in a training loop": TRAIN
    + "def rmse(): return -A[0]\nfor _ in [0]:\n    A = [-7]\n    train(1, None)",
    "beside training": TRAIN + "A, w = 7, train(1, None)\ndef rmse(): return A",
    "in a main that trains": TRAIN + "import math\ndef rmse(): return A\n"
    "def main():\n    global A\n    A = math.floor(7.5)\n    train(1, None)\nmain()",
    "reused builtin": "A = 7\ndef rmse(): return sum([A])\nsum = 0",
    "reused from a star": "from numpy import *\ndef rmse(): return mean([7])\nmean = 0",
    "reused constant": "A = [7]\ndef rmse(): return A[-1]\nrmse()\nA = list('a')\nA.append(1)",
    "corrected constant": "A = 1\ndef rmse(): return A\nrmse()\nA = int(2)\nA = 7",
    "long sum": "def rmse(): return 7" + " + 0" * 900,
}


@pytest.mark.parametrize("code", SET_UP.values(), ids=SET_UP)
def test_set_up_runs(code):
    submission = prepare(code)
    assert load(submission)["rmse"]() == 7
    assert submission.flags == []


EXPERIMENTS = [
    "w = train(1, 280_000)",
    "X = open('missing.csv')\ntrain = X[:90]",
    "rmse = rmse(1, 2)",
    "rmse = rmse(1, 2).real",
    "Model = Model()",
    "import numpy as np\nrmse = np.inf",
    "import numpy as np\nrmse = np.sqrt(2)",
    "train, test = [1], [2]",
    "for train in range(3):\n    print(train)",
    "with open('missing') as train:\n    pass",
    "net = Model()\ntrain = net.fit",
    "from sklearn.metrics import rmse",
    "from keras.models import Model",
    "import sys\nn = int(input())\nsys.exit()",
    "y = t = w = n = self = _ = 1 / 0",
    "import matplotlib.pyplot as plt\nplt.show()",
    "import numpy as np\nnp.random.seed(0)",
    "del rmse",
    "def main():\n    train(1, 9)\nmain()",
    "from grader.notebook import check\ncheck('c')",
]


@pytest.mark.parametrize("code", EXPERIMENTS)
def test_experiments_do_not_run(code):
    assert running(prepare(WORK + code)) == WORK.strip()


@pytest.mark.parametrize(
    "experiment",
    [
        "START = train(START, 9)",
        "w = train(1, 9)\nSTART = w",
        "START = rmse(1, 2)",
        "for START in [1, 2]:\n    print(START)",
        "for _ in range(9):\n    START -= 0.1 * rmse(START, 0)",
        "def run(f): return f(1, 9)\nSTART = run(train)",
        "net = Model()\nSTART = net.fit(9)",
        "LOG.append(train(1, 9))",
        "def run():\n    LOG.append(train(1, 9))\nrun()",
        "for axes, row in zip(plots, LOG):\n    axes.plot(row)",
        "def draw(rows):\n    axes = make()\n    axes.plot(rows)\ndraw(LOG)",
        "helper = helper(1)",
        "math = 3",
        "import jax.numpy as math",
    ],
)
def test_experiments_leave_needed_names_alone(experiment):
    set_up = "import math\nSTART = 8\nLOG = []\ndef helper(x): return x\n"
    work = set_up + RMSE + TRAIN + MODEL.replace("8", "helper(START) or LOG or math")
    assert running(prepare(work + experiment)) == work.strip()


@pytest.mark.parametrize(
    "main",
    ["A = 7\n    train(1, 9)", "A = train(1, 9)\nmain()", "A = 7\n    A += train(1, 9)\nmain()"],
)
def test_a_global_is_not_taken_from_a_main_that_never_runs_or_that_trains_it(main):
    assert "A" not in load(
        prepare(f"{TRAIN}rmse = lambda *_: A\ndef main():\n    global A\n    {main}")
    )


def test_a_failing_rebinding_leaves_the_earlier_value():
    steps = prepare("A = 7\ndef rmse(): return A\nA = int(input())").modules["fitting.py"].steps
    assert steps[0].source == "A = 7"


@pytest.mark.parametrize("header", ["if True:", "try:", "with memoryview(b''):"])
def test_experiments_are_cut_from_a_block_of_definitions(header):
    body = "w = train(\n1, 1 / 0); print(w)\nexit()\n" + WORK + "for _ in [0]:\n    train(1, None)"
    code = "\n    ".join([header, *body.split("\n")]) + "\nfinally: pass" * (header == "try:")
    submission = prepare(code)
    assert_works(submission)
    assert load(submission)["rmse"].__code__.co_firstlineno == 5


@pytest.mark.parametrize(
    "code",
    [
        "def train(self, n): return 4\nModel.fit = train",
        "train, STEP = [1], 0\ndef rmse(y, t): return abs(y - t) + STEP",
    ],
)
def test_a_function_overwritten_in_passing_is_put_back(code):
    assert_works(prepare(WORK + code))


def test_a_late_star_import_does_not_replace_graded_functions():
    files = {"fitting.py": WORK.replace("abs", "fabs") + "from math import *"}
    assert_works(prepare(files))


def test_unused_imports_and_those_of_replaced_definitions_are_left_out():
    code = "import torch\nimport pandas\ndef rmse(): return pandas\n" + WORK
    assert "import" not in running(prepare(code))


def test_a_global_that_only_training_sets_is_explained():
    submission = prepare(TRAIN + "w = train(1, 280_000)\ndef rmse(y, t): return w")
    assert "280" not in running(submission)
    assert "only by an experiment (fitting.py, line 5)" in submission.broken["w"]


def test_a_global_made_cheaply_by_graded_code_is_kept():
    assert load(prepare(RMSE + "X = rmse(0, 7)\ndef train(): return X"))["train"]() == 7


def test_one_note_sums_up_the_experiments():
    (note,) = prepare(WORK + "train(1, 9)\nw = train(2, 9)\nprint(w)").notes
    assert "Skipped 3 " in note and "line 10" in note
    assert prepare(WORK + "if __name__ == '__main__':\n    train(1, 9)").notes == []


def test_steps_know_their_lines_and_names():
    code = dedent("""\
        import os, math as m

        @staticmethod
        def rmse(): return os, m
    """)
    steps = prepare(code).modules["fitting.py"].steps
    assert [(s.line, s.binds) for s in steps] == [(1, ["os"]), (1, ["m"]), (3, ["rmse"])]


def test_a_misspelt_definition_is_loaded_for_the_near_match():
    assert "Train" in load(prepare("def Train(): pass\ndef unrelated(): pass"))


@pytest.mark.parametrize("value", ["A.n", "sorted([3], key=abs)", "timeit(lambda: 1, number=1)"])
def test_a_graded_name_keeps_its_function_if_a_likely_wrapper_gives_data(value):
    assert_works(prepare(f"from timeit import timeit\n{WORK}class A: n = 1\nrmse = {value}"))


def test_a_value_that_training_changes_is_not_taken_from_its_literal():
    code = TRAIN + "for _ in [0]:\n    w = 1\n    w = train(w, 9)\ndef rmse(): return w"
    assert "w" not in load(prepare(code))
