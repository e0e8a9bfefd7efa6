"""Whatever comes in, the result is a sound Submission or Unreadable. The examples are seeded."""

import ast
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from grader import intake
from grader.intake import notebooks, paths
from grader.model.errors import Unreadable
from tests.intake.support import (
    RMSE,
    SCRIPTED,
    WORK,
    assert_works,
    notebook,
    prepare,
    tarred,
    zipped,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

KEYS = ["cells", "worksheets", "cell_type", "source", "input", "nbformat", "level", "metadata"]
LEAVES = st.none() | st.floats() | st.sampled_from(["code", "heading", "html", RMSE]) | st.text()
JSON = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner)
)
CELL = st.fixed_dictionaries(
    {"cell_type": st.sampled_from(["code", "markdown", "heading", "html", ""])},
    optional={"source": LEAVES | st.lists(LEAVES), "input": LEAVES},
)
PIECES = [
    *["\n", "\n", "\n    ", "\n\t", " ", ":", "(", ")", "'", '"""', "\\", "#", ";", "@", "\f", "é"],
    *["def rmse(a)", "class Model", "if x", "else", "try", "if __name__ == '__main__'", "x = 1"],
    *["%time ", "%%writefile ", "!", "%run ", "import a", "from . import *", "plot(x)", "train"],
]
CODE = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
NAMES = st.lists(st.text("abcé _", min_size=1).map(lambda s: s + "x"), min_size=1, max_size=3)
TREES = st.dictionaries(NAMES.map(lambda parts: "/".join(parts) + ".py"), st.binary(max_size=40))
PACKERS = st.sampled_from([zipped, tarred, lambda f: tarred(f, ""), lambda f: tarred(f, "bz2")])
EDITS = st.lists(st.tuples(st.integers(0, 1500), st.binary(max_size=4), st.integers(0, 4)))


def edited(data, edits):
    for at, new, cut in edits:
        at %= len(data) + 1
        data = data[:at] + new + data[at + cut :]
    return data


def assert_sound(files):
    with suppress(Unreadable):
        submission = prepare(files, SCRIPTED)
        assert submission == prepare(files, SCRIPTED)
        assert all(paths.safe(key) == key for key in [*submission.modules, *submission.data])
        for key, module in submission.modules.items():
            for step in module.steps + submission.scripts.get(key, []):
                assert ast.parse(step.source).body
                assert 1 <= step.line <= module.text.count("\n") + 1


@seeded
@given(st.lists(st.text()))
def test_cells_survive_a_round_trip(sources):
    (data,) = intake.from_cells(sources).values()
    assert [cell.source for cell in notebooks.load(data)] == sources


@seeded
@given(JSON, st.lists(CELL, max_size=4))
def test_any_json(anything, cells):
    for document in anything, {"cells": cells}, {"worksheets": [{"cells": cells}]}:
        assert_sound({"a.ipynb": json.dumps(document).encode()})


@seeded
@given(EDITS)
def test_any_damage_to_a_notebook(edits):
    assert_sound({"a.ipynb": edited(notebook("%cd x", WORK), edits)})


@seeded
@given(CODE, CODE)
def test_any_text(one, other):
    assert_sound({"a.py": one.encode(), "b.ipynb": notebook(other, one)})


@seeded
@given(CODE)
def test_no_earlier_cell_harms_the_work(junk):
    assert_works(prepare({"a.ipynb": notebook(junk, WORK)}))


@seeded
@given(TREES, PACKERS)
def test_archives_survive_a_round_trip(files, pack):
    unpacked = intake.unpack({"a.zip": pack(files)})
    assert unpacked == {"a.zip/" + path: data for path, data in files.items()}


@seeded
@given(st.lists(st.text("./\\a:C ", max_size=8)), PACKERS)
def test_any_member_names(names, pack):
    with suppress(Unreadable):
        for path in intake.unpack({"a.zip": pack({"x" + name: b"" for name in names})}):
            assert path.startswith("a.zip/") and not {"", ".", ".."} & set(path.split("/"))


@seeded
@given(EDITS, PACKERS)
def test_any_damage_to_an_archive(edits, pack):
    assert_sound({"a.zip": edited(pack({"a.py": WORK, "b/c.csv": "1"}), edits)})
