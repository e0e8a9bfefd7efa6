"""Which file is graded, what it imports, and what may run as a script."""

import pytest
from msgspec.structs import replace

from grader import intake, rubric
from grader.intake import limits
from grader.model.errors import Unreadable, UsageError
from tests.intake.support import (
    ASSIGNMENT,
    MODEL,
    RMSE,
    SCRIPTED,
    STUBS,
    TRAIN,
    WORK,
    assert_works,
    encoded,
    load,
    notebook,
    prepare,
    running,
    tarred,
    zipped,
)

STARTER = (ASSIGNMENT.template / "starter.py").read_text()
OTHER = WORK.replace("abs(y - t)", "abs(t - y)")

WRAPPED = {
    "any name": {"Élan's A2 (1).py": WORK},
    "a library's name": {"random.py": "import random\n" + WORK.replace("8", "random and 8")},
    "as text": {"fitting.py.txt": WORK},
    "no suffix": {"fitting": WORK},
    "notebook as json": {"x.ipynb.json": notebook(WORK)},
    "notebook as py": {"x.py": notebook(WORK)},
    "script as notebook": {"x.ipynb": WORK},
    "nested": {"a.zip": zipped({"b/c.tar.gz": tarred({"d/e/fitting.py": WORK})})},
    "zip as py": {"fitting.py": zipped({"x.py": WORK})},
    "windows zip": {"a.ZIP": zipped({"a\\b\\fitting.py": WORK})},
    "junk": {
        "fitting.py": WORK,
        "__MACOSX/._fitting.py": b"\0\5",
        ".ipynb_checkpoints/fitting-checkpoint.ipynb": notebook(OTHER),
        "e/pyvenv.cfg": "",
        "e/lib/fitting.py": OTHER,
        "grader/suites/fitting/conftest.py": OTHER,
    },
    "inside a venv": {"venv/pyvenv.cfg": "", "venv/fitting.py": WORK},
    "beside the template": {
        "fitting.py": STUBS,
        "starter.py": STARTER,
        "z/m.ipynb": notebook(WORK),
    },
    "beside a driver": {"fitting.py": STUBS, "mine.py": WORK, "run.py": "from fitting import *"},
    "in the starter": {"fitting.py": STUBS, "starter.py": WORK},
    "beside its export": {"a.ipynb": notebook(WORK), "a.py": "# In[1]:\n" + WORK + "  # end"},
    "beside a start": {"fitting.py": RMSE, "final.py": WORK},
    "re-exported": {"fitting.py": "from mine import *", "mine.py": WORK + "1 / 0"},
    "template helper": {"fitting.py": "from starter import rmse\n" + TRAIN + MODEL},
}


@pytest.mark.parametrize("files", WRAPPED.values(), ids=WRAPPED)
def test_wrapping_changes_nothing(files):
    submission = prepare(files)
    assert_works(submission)
    assert submission.notes == submission.flags == []


def test_equally_plausible_files_are_flagged():
    submission = prepare({"fitting.py": OTHER, "fitting (1).py": WORK})
    (flag,) = submission.flags
    assert flag.startswith("fitting (1).py was graded") and flag.endswith("fitting.py.")
    assert submission.notes == [flag]


def test_a_backup_loses():
    submission = prepare({"old/fitting.py": OTHER, "new/a2.py": WORK})
    assert submission.modules[submission.main].origin == "new/a2.py"


def test_work_may_be_split_by_part():
    submission = prepare(
        {"part c.py": RMSE + TRAIN, "part d.py": "class Model: fit = lambda *_: 4"}
    )
    assert_works(submission)
    assert "part d.py was graded too" in submission.notes[0]


def test_the_untouched_template_is_graded():
    submission = intake.prepare(intake.read(ASSIGNMENT.template), ASSIGNMENT)
    assert (submission.main, submission.notes, submission.flags) == ("fitting.py", [], [])
    with pytest.raises(NotImplementedError):
        load(submission)["train"](1, 1)


SEVEN = "import missing\ndef seven(): return 7\ndef unused(): return missing\n1 / 0"
IMPORTS = {
    "module": ("import h\ndef rmse(): return h.seven()", {"h.py": SEVEN}),
    "name": ("from h import seven as s, gone\nrmse = lambda: s()", {"h.py": SEVEN}),
    "star": ("from h import *\ndef rmse(): return seven()", {"h.py": SEVEN}),
    "star of a star": (
        "from g import *\ndef rmse(): return seven() + floor(0.5)",
        {"g.py": "from h import *\nfrom math import *", "h.py": SEVEN},
    ),
    "in a function": ("def f():\n  import h\n  return h.seven\nrmse = f()", {"h.py": SEVEN}),
    "by string": (
        "import importlib\nh = importlib.import_module('h')\ndef rmse(): return h.seven()",
        {"h.py": "def seven(): return 7"},
    ),
    "passed around": (
        "import h\ndef rmse(): return getattr(h, 'seven')()",
        {"h.py": "def seven(): return 7"},
    ),
    "relative": ("from .p import h\ndef rmse(): return h.seven()", {"p/h.py": SEVEN}),
    "package": (
        "import p\ndef rmse(): return p.h.seven()",
        {"p/__init__.py": "from . import h, gone", "p/h.py": SEVEN},
    ),
    "dotted": (
        "import p.h\ndef rmse(): return p.h.seven()",
        {"p/h.py": SEVEN, "p/__init__.py": ""},
    ),
    "through another": ("import g\nrmse = g.h.seven", {"g.py": "import h", "h.py": SEVEN}),
    "elsewhere": (
        "import sys\nsys.path.append('x')\nfrom h import seven as rmse",
        {"x/h.py": SEVEN},
    ),
    "by the folder's name": ("from mine.h import seven as rmse", {"h.py": SEVEN}),
    "renamed": ("import h\ndef rmse(): return h.seven()", {"h-1.py": SEVEN}),
    "renamed by Canvas": ("import h\nrmse = h.seven", {"ann_LATE_123_4567_h-2.py": SEVEN}),
    "circular": (
        "import g\ndef rmse(): return g.f()",
        {"g.py": "import h\nA = 7\ndef f(): return h.f()", "h.py": "import g\nf = lambda: g.A"},
    ),
    "configured": (
        "import c, h\nc.A = 3\nc.put(4)\nc.draw()\ndef rmse(): return h.f()",
        {
            "c.py": "A = B = 0\ndef put(b):\n  global B\n  B = b\ndef draw(): 1 / 0",
            "h.py": "import c\ndef f(): return c.A + c.B",
        },
    ),
    "for its effect": (
        "from h import A\nimport extras\ndef rmse(): return A.n",
        {"h.py": "class A: pass", "extras.py": "from h import A\nA.n = 7"},
    ),
}


@pytest.mark.parametrize(("main", "others"), IMPORTS.values(), ids=IMPORTS)
def test_helpers_give_what_is_used(main, others):
    submission = prepare({"fitting.py": main, "unreached.py": "1 / 0", **others})
    assert load(submission)["rmse"]() == 7
    assert "unreached.py" not in submission.modules


def test_a_renamed_helper_is_noted():
    submission = prepare({"fitting.py": "import h\nrmse = h.seven", "h-1.py": SEVEN})
    assert submission.notes == ["h-1.py was imported as h."]


def test_the_stub_and_the_solution_are_never_supplied():
    submission = prepare({"mine.py": "from fitting import *\nfrom solution.mine import *\n" + RMSE})
    assert list(submission.modules) == ["mine.py"]


def test_data_comes_from_the_student_and_then_the_template():
    assert prepare({"a/x.py": WORK, "b-1.csv": "1", "report.pdf": "%PDF"}).data == {
        "a/data/points.csv": b"1,2\n",
        "b-1.csv": b"1",
        "b.csv": b"1",
    }
    assert prepare({"x.py": WORK, "data/points.csv": "3"}).data == {"data/points.csv": b"3"}
    assert prepare({"x.py": WORK, "data": "a file"}).data == {"data/points.csv": b"1,2\n"}


PLOT = "import matplotlib.pyplot as plt\nplt.plot(errors)\nplt.legend()\n"


def test_scripts_are_the_files_that_plot():
    files = {
        "a2 sgd.py": "import util\nrmse = sum([1])\nutil.draw()",
        "batch.py": "if __name__ == '__main__':\n    errors = []\n" + PLOT,
        "util.py": "import pylab\ndef draw(): pylab.plot([])",
        "notes.py": "print(1)",
    }
    submission = prepare(files, SCRIPTED)
    assert submission.main is None
    assert [submission.modules[key].origin for key in submission.scripts] == [
        "batch.py",
        "a2 sgd.py",
    ]
    assert [step.line for step in submission.scripts["batch.py"]] == [2, 3, 4, 5]
    assert "def draw" in running(submission)
    assert prepare({"fitting.py": WORK + PLOT}).scripts == {}


def test_a_script_may_import_what_another_trained():
    files = {"a.py": TRAIN + "errors = train(1, 9)", "b.py": "from a import errors\n" + PLOT}
    submission = prepare(files, SCRIPTED)
    assert submission.main == "a.py"
    assert "errors = train(1, 9)" in running(submission)


def test_scripts_are_capped():
    submission = prepare({f"s{n}.py": PLOT for n in range(limits.SCRIPTS + 1)}, SCRIPTED)
    assert len(submission.scripts) == limits.SCRIPTS
    assert "Only 8 of the 9" in submission.flags[0]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "is empty"),
        ({"a.py": ""}, "a.py is empty"),
        ({"a.ipynb": "\n"}, "a.ipynb is empty"),
        ({"a.ipynb": "<!DOCTYPE html><html>"}, "is an HTML page"),
        ({"a.ipynb": "%PDF-1.4"}, "is a PDF"),
        ({"a.ipynb": notebook(WORK)[:-30]}, "cut off"),
        ({"a.ipynb": '{"a": 1}'}, "not a Jupyter notebook"),
        ({"a.py": "{\\rtf1 def rmse"}, "rich-text"),
        ({"a.py": b"\x81\x8d\xff"}, "is not Python"),
        ({"a.rar": "Rar!"}, "RAR or 7z"),
        ({"a.py": "Sorry, I ran out of time."}, "is not Python"),
        ({"a.py": "x = 1", "b.py": "y = 1"}, "defines none of rmse, train, Model"),
        ({"a.py": "#" * (limits.CODE_BYTES + 1)}, "more than 1 MB of code"),
        ({"a.py": WORK + "x=1\n" * limits.STATEMENTS}, "5,000 top-level statements"),
    ],
)
def test_nothing_gradable_has_a_named_cause(files, cause):
    with pytest.raises(Unreadable, match=cause):
        prepare(files)


def test_unreadable_work_beside_the_template_is_flagged():
    submission = prepare({"fitting.py": STUBS, "mine.ipynb": "<html>"})
    assert "mine.ipynb is an HTML page" in submission.flags[0]


def test_infer():
    part = replace(ASSIGNMENT.parts["code"], names=["train", "softmax", "add"])
    other = replace(ASSIGNMENT, name="soft_max", file="soft_max.py", parts={"code": part})

    def infer(files):
        return intake.infer(encoded(files), iter([ASSIGNMENT, other])).name

    assert infer({"x.zip": zipped({"a.py": WORK})}) == "fitting"
    assert infer({"soft_max.py": WORK}) == "fitting"
    assert infer({"Ann-SoftMax.py": TRAIN}) == infer({"soft_max (1).py": ""}) == "soft_max"
    both = {"fitting.py": WORK, "soft_max.py": "def softmax(): 0\ndef add(): 0"}
    for files in ({"a.py": TRAIN}, {"a.zip": "damaged"}, both):
        with pytest.raises(UsageError, match="-a: fitting, soft_max"):
            infer(files)


def test_the_reference_is_an_ordinary_quiet_submission():
    for assignment in rubric.load().assignments.values():
        folder = assignment.solution if assignment.solution.is_dir() else assignment.solution.parent
        submission = intake.prepare(intake.read(folder), assignment)
        assert submission.main == assignment.file
        assert (submission.notes, submission.flags, submission.broken) == ([], [], {})
        assert not any(key.startswith("experiments") for key in submission.modules)
        assert set(assignment.names) <= set(load(submission))
