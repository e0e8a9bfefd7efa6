"""Notebooks, magics, encodings, syntax errors and written answers."""

import json

import pytest

from grader import intake
from tests.intake.support import (
    ASSIGNMENT,
    MODEL,
    RMSE,
    STUBS,
    TRAIN,
    WORK,
    assert_works,
    load,
    notebook,
    prepare,
)

COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"


def as_jupyter_exports(magic, arguments, body):
    return f"get_ipython().run_cell_magic({magic!r}, {arguments!r}, {body!r})\n"


def as_colab_exports(magic, arguments, body):
    lines = [f"%%{magic} {arguments}", *body.split("\n")]
    return COLAB + "".join(f"# {line}\n" for line in lines) + "\n"


@pytest.mark.parametrize("cell", [as_jupyter_exports, as_colab_exports])
def test_an_export_keeps_the_code_under_cell_magics(cell):
    written = cell("writefile", "h.py", RMSE) + "from h import *\n"
    timed = cell("time", "", "!ls\n" + TRAIN + "train(1, None)")
    assert_works(prepare(written + timed + MODEL + cell("bash", "", "def rmse(): pass")))


@pytest.mark.parametrize(
    "line",
    [
        "get_ipython().run_line_magic('pylab', 'inline')",
        COLAB + "# %pylab inline",
        "get_ipython().run_line_magic('run', '2-my tools.py')",
        "exec(open('2-my tools.py').read())",
        "from drive.MyDrive.course.tools import fabs",
        "from package import *",
    ],
)
def test_names_arrive_by_other_ways_than_a_plain_import(line):
    files = dict.fromkeys(["2-my tools.py", "tools.py", "package/a.py"], "from math import fabs")
    files["package/__init__.py"] = "from .a import *\nfrom .b import *"
    files["package/b.py"] = "from .a import *"
    assert_works(prepare(files | {"fitting.py": f"{line}\n" + WORK.replace("abs", "fabs")}))


HARMLESS_CELLS = {
    "magics": ["%matplotlib inline\n!pip install x \\\n  (y\nfiles = !ls\nabs?\n" + WORK],
    "automagic": ["pip install numpy", "cd ..", WORK],
    "indented magic": [WORK.replace("    return w", "    !echo it's\n    return w")],
    "modulo": ["%cd x\n" + WORK.replace("8", "(8\n% 9)")],
    "in a string": ["%cd x\nA = '''\n!1234567'''\n" + WORK.replace("8", "len(A) - 1")],
    "timed cell": ["\n# slow\n%%time\n" + WORK],
    "timed line": ["%time A = 4\nB = %time A * 2", WORK.replace("8", "B")],
    "other language": ["%%bash\nrmse = (", WORK, "%%html\n<b>"],
    "missing script": [WORK.replace("abs", "max and abs"), "%run -i A2grader.py"],
    "written file": [
        "%%writefile h.py\n" + RMSE,
        "%%file -a h.py\n" + TRAIN,
        "from h import *\n" + MODEL,
    ],
    "only written": ["%%writefile /content/fitting.py\n" + WORK],
    "run file": ["%%writefile h.py\n" + RMSE, "%run h.py", TRAIN + MODEL],
    "leading indent": ["  " + WORK.replace("\n", "\n  ")],
    "prompts": [">>> A = 8", WORK.replace("8", "A")],
    "pasted spaces": [WORK.replace("    ", "\xa0" * 4)],
    "colab": ["from google.colab import drive\ndrive.mount('/content')", WORK],
    "self-check": ["from grader.notebook import check", WORK, "check('c')"],
    "markdown and raw": [("markdown", "def rmse(): 0"), WORK, ("raw", "def train(): 0")],
}


@pytest.mark.parametrize("cells", HARMLESS_CELLS.values(), ids=HARMLESS_CELLS)
def test_notebook_habits_change_nothing(cells):
    submission = prepare({"a.ipynb": notebook(*cells)})
    assert_works(submission)
    assert submission.notes == submission.flags == []


def test_a_script_that_is_run_does_not_replace_the_work():
    cells = notebook(WORK, "%run -i checker.py")
    assert_works(prepare({"a.ipynb": cells, "checker.py": "def rmse(y, t): return 0"}))


V3 = [{"cell_type": "heading", "level": 1, "source": ["A"]}, {"cell_type": "code", "input": WORK}]
OUTPUT = {"cell_type": "code", "source": WORK, "outputs": [float("nan"), "\ud83d"]}
FORMS = {
    "v3": json.dumps({"nbformat": 3, "worksheets": [{"cells": V3}]}).encode(),
    "other kernel": notebook(WORK, metadata={"kernelspec": {"name": "conda-env-x"}}),
    "loose JSON": json.dumps({"cells": [OUTPUT]}).encode(),
    "UTF-16": notebook(WORK).decode().encode("utf-16"),
    "BOM": notebook(WORK).decode().encode("utf-8-sig"),
    "from cells": intake.from_cells([RMSE, TRAIN, MODEL])["notebook.ipynb"],
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_notebook_forms(data):
    assert_works(prepare({"a.ipynb": data}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings(encoding, newline):
    text = "# -*- coding: ascii -*-\n# café “quoted”\n" + WORK
    submission = prepare(text.replace("\n", newline).encode(encoding))
    assert submission == prepare(text)
    assert submission.modules["fitting.py"].text == text


@pytest.mark.parametrize(("comment", "encoding"), [("Ђѓ Ќ", "cp1251"), ("学習率、", "shift_jis")])
def test_a_comment_in_another_code_page_costs_nothing(comment, encoding):
    assert_works(prepare(f"# {comment}\n{WORK}".encode(encoding)))


def test_a_broken_last_definition_wins_in_a_script_but_not_in_a_notebook():
    broken = "def rmse((Y, T):\n    return 0\n"
    script = prepare(WORK + broken)
    assert "rmse" not in load(script) and not script.flags
    assert_works(prepare({"a.ipynb": notebook(WORK, broken)}))


def test_nul_bytes_do_no_harm():
    assert_works(prepare(WORK.encode() + b"# \0\n" + b"\0" * 50))


def test_places_count_every_cell():
    submission = prepare({"a.ipynb": notebook(("markdown", "# A"), "x = 1\n", "%%time\n" + RMSE)})
    module = submission.modules[submission.main]
    assert module.place(module.steps[0].line) == "a.ipynb, cell 3, line 2"


@pytest.mark.parametrize(
    "bad",
    [
        "This is my answer, isn't it?",
        "x = foo(1,",
        "x = '''never closed",
        "def other(:\n    pass",
        "@decorator\ndef other()\n    pass",
        "if x:\npass",
        "import os\n   import sys",
        "try:\n    x = (\nexcept:\n    pass",
        "if __name__ == '__main__':\n    print 'x'",
        "x = " + "(" * 500,
        "x = f'" + "{a}" * 6000 + "'",
        "x = " + "-" * 20_000 + "1",
        "x = " + "lambda: " * 200 + "1",
    ],
    ids=lambda bad: bad[:20],
)
def test_an_unrelated_syntax_error_costs_nothing(bad):
    for files in (
        RMSE + bad + "\n" + TRAIN + MODEL,
        {"a.ipynb": notebook(RMSE, bad, TRAIN, MODEL)},
    ):
        submission = prepare(files)
        assert_works(submission)
        assert "does not parse" in submission.notes[0]
        assert submission.flags == []


@pytest.mark.parametrize("earlier", ["", STUBS])
def test_a_syntax_error_costs_its_function(earlier):
    submission = prepare(earlier + RMSE + TRAIN.replace("range(n)", "range(n") + MODEL)
    names = load(submission)
    assert names["rmse"](1, 4) == 3
    line = earlier.count("\n") + 4
    assert submission.broken["train"].startswith(f"fitting.py, line {line}: SyntaxError")
    assert "train" not in names


def test_a_syntax_error_costs_its_method():
    submission = prepare(
        WORK + "    def bad(self):\n        return 1 +\n    def good(self): return 7"
    )
    model = load(submission)["Model"]()
    assert (model.fit(1), model.good()) == (4, 7)
    with pytest.raises(SyntaxError):
        model.bad()
    assert "line 11" in submission.notes[0]


@pytest.mark.parametrize("line", ["print 'x'", "raise ValueError, 'x'", "return y <> t"])
def test_python_2_is_named_and_flagged(line):
    submission = prepare(f"def rmse(y, t):\n    {line}\n" + TRAIN)
    assert "line 2: this is Python 2 syntax" in submission.broken["rmse"]
    assert "Python 2" in submission.flags[0]


WHY, WHICH = (ASSIGNMENT.parts[name].question for name in ("why", "which"))
TEMPLATE = (ASSIGNMENT.template / "answers.md").read_text()


@pytest.mark.parametrize(
    "heading",
    [
        f"## {WHY}",
        f"### 3) {WHY.upper()}",
        f"## Question 1: {WHY} (5 points)",
        "##Why does the eror oscillate at 0.5",
        f"**{WHY}**",
        f"{WHY}\n---",
    ],
)
def test_answers_follow_their_headings(heading):
    answer = "It overshoots.\n\n#### Detail\n```\n# code\n```"
    if not heading.startswith("#"):
        answer = "It overshoots."
    text = f"# Mine\n{heading}\n\n{answer}\n\n## {WHICH}\nSpeed.\n## Notes\nNone."
    expected = {"why": answer, "which": "Speed."}
    assert prepare({"a.py": WORK, "report.txt": text.encode("utf-16")}).answers == expected
    assert prepare({"a.ipynb": notebook(WORK, ("markdown", text))}).answers == expected


def test_the_templates_own_words_are_no_answer():
    handout = (ASSIGNMENT.template / "README.md").read_text()
    files = {"answers.md": TEMPLATE, "README.md": handout, "a.py": WORK}
    assert prepare(files).answers == {"why": "", "which": ""}
    files["answers.md"] = TEMPLATE + "\nSpeed."
    files["a.ipynb"] = notebook(("markdown", f"## {WHY}"), "x = 1", ("markdown", "It overshoots."))
    assert prepare(files).answers == {"why": "It overshoots.", "which": "Speed."}


def test_a_pasted_picture_does_not_crowd_out_the_answer():
    text = f"## {WHY}\n![plot](data:image/png;base64,{'A' * 3_000_000})\nIt overshoots."
    answers = prepare({"a.ipynb": notebook(WORK, ("markdown", text))}).answers
    assert answers["why"] == "![plot](image)\nIt overshoots."
