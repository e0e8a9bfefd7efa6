import ast
import io
import json
import shutil
import sys
import zipfile
from importlib.metadata import packages_distributions

import numpy as np
import pytest

from grader import intake, rubric
from grader.authoring import kit as kit_files
from grader.authoring import leaks, release
from grader.model.errors import GraderError, UsageError
from tests.authoring.helpers import CORRECT, EXAMPLE, SEED, edit, extended, grader, write

HIDE = "{parts: {fit: {checks: {example: {hidden: true}}}}}"
SOLUTION = (EXAMPLE / "solution/kmeans.py").read_text()


@pytest.fixture
def unrehearsed(monkeypatch):
    monkeypatch.setattr(release, "_rehearse", lambda *_: None)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


@pytest.mark.parametrize("name", rubric.load().assignments)
def test_a_packaged_kit_has_no_leak_and_can_be_handed_in_whole(name):
    assignment = rubric.load().assignment(name)
    files = kit_files.files(assignment)
    assert list(leaks.find(files, assignment)) == []
    handed_in = {"kit.zip": zipped({f"kit/{path}": data for path, data in files.items()})}
    submission = intake.prepare(handed_in, assignment)
    assert list(submission.modules) == [assignment.file]
    assert not any(submission.answers.values())
    assert submission.flags == []


def test_a_kit_has_only_the_self_check_and_no_secret(course):
    files = kit_files.files(extended(course))
    assert {path.partition("/")[0] for path in files} == {
        *("README.md", "kmeans.py", "kmeans.ipynb", "answers.md", "check.py", "grader"),
        *("rubric.yaml", "requirements.txt", ".github", ".gitignore"),
    }
    assert [path for path in files if path.startswith("grader/cli/") and "/_" not in path] == [
        "grader/cli/check.py"
    ]
    everything = b"".join(files.values())
    for secret in SEED, "argmin(axis=1)", "Manhattan", "test_fit_any", "mean of no points":
        assert secret.encode() not in everything
    assert f"numpy=={np.__version__}\n".encode() in files["requirements.txt"]


def test_the_requirements_are_what_the_kit_imports(kit):
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).partition(".")[0]
        for path in kit.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    } - {*sys.stdlib_module_names, "grader", "pyseccomp"}  # Without pyseccomp it does not confine.
    providers = packages_distributions()
    needed = {providers[name][0].lower().replace("_", "-") for name in imported}
    assert needed | {"tzdata"} == set(kit_files.REQUIRED.split())


def test_a_hidden_public_check_leaves_with_what_only_it_used(course):
    public = course / "suite/test_public.py"
    edit(public, "[[0, 1], [6, 2]]", "answer()")
    edit(public, "def test_fit", "# The six is a mean.\n@pytest.mark.filterwarnings\ndef test_fit")
    edit(public, "POINTS =", "MEANS = [[0, 1], [6, 2]]\ndef answer():\n    return MEANS\nPOINTS =")
    files = kit_files.files(extended(course, HIDE))
    source = files["grader/suites/suite_kmeans/test_public.py"].decode()
    assert [line.split("(")[0] for line in source.splitlines() if line[:1].strip()] == [
        "import numpy as np",
        "from grader import expect",
        "POINTS = np.array",
        "CENTRES = np.array",
        "def test_assign_example",
    ]


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("template/old.py", SOLUTION.replace("\n", "\r\n"), "is a copy of"),
        ("template/extra/ada.txt", CORRECT, "is a copy of"),
        ("suite/oracle.py", SOLUTION.replace("def kmeans", "def lloyd"), "the solution's"),
        ("template/demo.ipynb", intake.from_cells([SOLUTION])["notebook.ipynb"], "the solution's"),
        ("template/all.zip", zipped({"a.py": "# Mine\n" + SOLUTION}), "the solution's"),
        ("template/notes.txt", f"seed: {SEED}", "holds the rubric's seed"),
        ("template/private/notes.txt", "", "folder named private"),
        ("suite/more.py", "class More:\n    def test_fit_any_points(self): ...", "hidden check"),
        ("template/check.py", "", "the kit needs this name"),
    ],
    ids=lambda value: value if isinstance(value, str) and 0 < len(value) < 30 else "",
)
def test_a_leak_stops_the_release(course, tmp_path, path, content, message):
    write({path: content}, course)
    with pytest.raises(UsageError, match=message):
        release.release(extended(course), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_public_check_that_imports_the_solution_stops_the_release(course, tmp_path):
    edit(course / "suite/test_public.py", "import numpy", "import solution, numpy")
    with pytest.raises(GraderError, match=r"test_public\.py.*a kit has no solution"):
        release.release(extended(course), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_public_check_that_the_solution_fails_stops_the_release(course, tmp_path):
    edit(course / "suite/test_public.py", "[6, 2]", "[6, 3]")
    with pytest.raises(UsageError, match=r"the solution fails fit\.example"):
        release.release(extended(course), tmp_path / "out")


@pytest.mark.usefixtures("unrehearsed")
def test_a_second_release_replaces_the_first_and_keeps_git(course, tmp_path):
    out = write({".git/HEAD": "main"}, tmp_path / "out")
    write({"template/typo.csv": "1"}, course)
    release.release(extended(course), out)
    write({"grader/suites/suite_kmeans/__pycache__/test_public.pyc": "test_fit_example"}, out)
    (course / "template/typo.csv").unlink()
    release.release(extended(course, HIDE), out)
    left = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert b"test_fit_example" not in left
    assert not (out / "typo.csv").exists()
    assert (out / ".git/HEAD").read_text() == "main"


@pytest.mark.usefixtures("unrehearsed")
@pytest.mark.parametrize("path", ["kmeans.py", "notes/mine.py"])
def test_a_release_never_touches_a_folder_that_holds_other_work(course, tmp_path, path):
    out = tmp_path / "out"
    release.release(extended(course), out)
    write({path: "mine"}, out)
    with pytest.raises(UsageError, match="not as a release left it"):
        release.release(extended(course, HIDE), out)
    assert (out / path).read_text() == "mine"
    assert "test_fit" in (out / "grader/suites/suite_kmeans/test_public.py").read_text()


@pytest.mark.parametrize("out", [".", "template/kit", "rubric.yaml"])
def test_a_kit_is_never_written_among_its_sources(course, out):
    result = grader(
        "release", "-a", "kmeans", "--rubric", course / "rubric.yaml", "--out", course / out
    )
    assert (result.exit_code, result.output.count("\n")) == (2, 1)


def test_a_whole_zipped_kit_is_graded_on_the_students_work(kit, tmp_path):
    write({"kmeans.py": CORRECT, ".venv/lib/kmeans.py": "def assign(): pass"}, kit)
    edit(kit / "answers.md", "*Your answer here.*", "Local minima.")
    edit(kit / "rubric.yaml", "points: 1}", "points: 100}")
    archive = shutil.make_archive(tmp_path / "ada", "zip", tmp_path, kit.name)
    options = ["--rubric", EXAMPLE / "rubric.yaml", "--isolation", "none", "--json", "-"]
    report = json.loads(grader("grade", archive, *options).stdout)
    assert (report["score"], report["flags"]) == (17, [])
    assert report["parts"][-1]["answer"] == "Local minima."
