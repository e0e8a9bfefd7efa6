import json

import nbformat
import pytest

from grader import rubric
from grader.authoring import handout, template
from grader.authoring.stubs import Solution
from grader.model.errors import UsageError
from tests.authoring.helpers import CORRECT, edit, extended, grader, write


@pytest.mark.parametrize("name", rubric.load().assignments)
def test_no_packaged_template_is_stale(name):
    assert list(template.stale(rubric.load().assignment(name))) == [], "run `grader stubs`"


def stub(tmp_path, source, name="f", **others):
    write({"main.py": source, **{f"{key}.py": text for key, text in others.items()}}, tmp_path)
    return Solution(tmp_path / "main.py").stub(name)


def test_a_stub_has_the_signature_and_only_the_first_paragraph(tmp_path):
    source = '''
TOLERANCE: float = 1e-5

@cache
def f(a: Secret, /, b="x", *rest, tol: float = TOLERANCE, **more) -> Secret:
    r"""Return \\eta, or "this" \t
   \t
    The trick is a logarithm.
    """
    return 42
'''
    assert stub(tmp_path, source) == (
        'def f(a, /, b="x", *rest, tol=1e-5, **more):\n'
        '    """Return \\\\eta, or "this"\n    """\n'
        "    raise NotImplementedError"
    )


def test_a_class_from_another_module_keeps_its_public_and_inherited_methods(tmp_path):
    helper = """
class Base:
    def fit(self, X): return 1
    def _step(self): return 2

class Net(Base):
    RATE = 0.1
    @property
    def size(self): return 3
    @size.setter
    def size(self, value): pass
"""
    assert stub(tmp_path, "from .nets import Net as Model", "Model", nets=helper) == (
        "class Model:\n    def fit(self, X):\n        raise NotImplementedError\n\n"
        "    @property\n    def size(self):\n        raise NotImplementedError"
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def g(): pass", "no function or class 'f'"),
        ("def f(:", "main.py, line 1"),
        ("def f(act=relu): pass", "line 1: the default of act needs relu"),
    ],
)
def test_a_solution_that_gives_no_stub_is_named(tmp_path, source, message):
    with pytest.raises(UsageError, match=message):
        stub(tmp_path, source)


def test_the_notebook_has_a_check_after_each_part_that_has_public_checks(course):
    assignment = extended(course, "{parts: {assign: {checks: {example: {hidden: true}}}}}")
    notebook = json.loads(template.generate(assignment)["kmeans.ipynb"])
    nbformat.validate(notebook)
    cells = ["".join(cell["source"]) for cell in notebook["cells"]]
    assert [cell.split("\n")[0] for cell in cells[2:]] == [
        "## Part assign: The nearest centre",
        "def assign(X, centres):",
        "## Part fit: Lloyd's algorithm",
        "def kmeans(X, centres, n_iterations):",
        "from grader.notebook import check",
        "## Why can two starts end in different clusters?",
    ]
    assert cells[-2].endswith('check("fit")')
    assert cells[-1].endswith("*Your answer here.*")


def test_the_handout_follows_a_course_rubric(course):
    changes = """
    late: {due: 2027-03-02 23:59, timezone: America/Denver, percent_per_day: 10, max_percent: 30}
    parts:
      fit: {title: A | B, points: 22, budget: 9, checks: {example: {cpu: 0.5}}}"""
    text = " ".join(handout.with_table(extended(course, changes)).split())
    assert r"| `fit` | A \| B | 22 | 18 | 0.5 to 2 s a check, 9 s in all |" in text
    assert "| **31** | **23** |" in text
    assert "hold 5 points" in text
    assert "Tuesday 2 March 2027, 23:59 (America/Denver)" in text
    assert "costs 10% of your score. The penalty is at most 30%." in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them_give_the_same_template(course, encoding):
    paths = course / "template/README.md", course / "solution/kmeans.py"
    for path in paths:
        edit(path, "nearest", "nearest (café)")
    expected = template.generate(extended(course))
    for path in paths:
        path.write_text(path.read_text(), encoding, newline="\r\n")
    assert template.generate(extended(course)) == expected


def test_a_lone_mark_is_refused_rather_than_guessed_at(course):
    edit(course / "template/README.md", handout.END, "")
    with pytest.raises(UsageError, match="needs one line <!-- rubric -->"):
        handout.with_table(extended(course))


def test_stubs_finds_and_mends_a_stale_template(course):
    option = ["--rubric", course / "rubric.yaml"]
    assert grader("stubs", "--check", *option).exit_code == 0
    edit(course / "solution/kmeans.py", "n_iterations", "steps")
    assert grader("stubs", "--check", *option).exit_code == 1
    assert grader("stubs", *option).output.count("Wrote") == 2
    assert "def kmeans(X, centres, steps):" in (course / "template/kmeans.py").read_text()


def test_stubs_never_replaces_real_work(course):
    (course / "template/kmeans.py").write_text(CORRECT)
    result = grader("stubs", "--rubric", course / "rubric.yaml")
    assert (result.exit_code, (course / "template/kmeans.py").read_text()) == (2, CORRECT)


def test_a_course_rubric_leaves_the_packaged_templates_alone(tmp_path):
    grader("init", "--out", tmp_path / "course.yaml")
    result = grader("stubs", "--check", "--rubric", tmp_path / "course.yaml")
    assert result.exit_code == 2
    assert "packaged templates stay as they are" in result.output
