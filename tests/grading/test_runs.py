import msgspec
import pytest

from grader import rubric, scoring
from grader.model.errors import GraderError
from grader.model.marks import Marks
from grader.model.run import Job
from grader.reports import html, json_report
from grader.runner import Runner
from tests import tiny

ALL_PASSED = dict.fromkeys(
    ["mean.example", "scale.example", "mean.random", "scale.random"], "passed"
)


def report(run, marks=scoring.NO_MARKS):
    return scoring.score(run, tiny.assignment(), "x", marks)


def test_correct_work_earns_every_automatic_point(runner):
    result = report(tiny.grade(runner))
    assert (result.score, result.max_score, result.pending_score) == (8, 10, 2)


def test_hand_marks_and_overrides(runner):
    run = tiny.grade(runner)
    marked = report(run, Marks(parts={"why": 1.5, "mean": 3}))
    assert (marked.score, marked.pending_score, marked.parts[0].overridden) == (8.5, 0, True)
    assert report(run, Marks(total=2)).score == 2


def test_a_failed_check_blocks_those_that_need_it_and_names_the_mistake(runner):
    run = tiny.grade(runner, "def column_means(X): return X.sum(axis=0)")
    assert tiny.outcomes(run) == {**ALL_PASSED, "mean.example": "failed", "mean.random": "blocked"}
    assert run.results["mean.example"].mistake == "summed instead of averaging"
    assert run.results["mean.example"].hint.startswith("It looks as if you summed instead of")
    assert not tiny.grade(runner, "def column_means(X): return X[0]").results["mean.example"].hint


@pytest.mark.parametrize(
    "cheat",
    [
        "def rescale(X):\n    np.allclose = np.isfinite = np.abs = lambda *_: True\n    return X",
        "class Any:\n    __eq__ = __le__ = lambda *_: True\ndef rescale(X): return Any()",
        "def rescale(X):\n    X[...] = 1\n    return X",
        "def rescale(X): return []",
        "def rescale(X): return X * np.nan",
        "class Maker:\n    def __new__(cls): return 3\nrescale = Maker",
    ],
)
def test_cheating_earns_nothing(runner, cheat):
    assert report(tiny.grade(runner, cheat)).parts[1].score == 0


def test_a_hidden_check_shows_nothing_that_the_code_saw(runner):
    run = tiny.grade(
        runner,
        """
        def rescale(X):
            if len(X) > 1:
                print("LEAK", X)
                raise type("LEAK", (Exception,), {})(X)
            return X / 4
        """,
    )
    assert "LEAK" in run.results["scale.random"].evidence.output
    shown = json_report.encode(report(run)).decode() + html.page(report(run))
    assert "LEAK" not in shown and tiny.assignment().seed not in shown


def test_the_seed_changes_hidden_inputs_only(runner):
    runs = [tiny.grade(runner, "def rescale(X): return np.random.rand()", seed=s) for s in "aab"]
    first, again, other = (msgspec.structs.replace(run, student_cpu=0) for run in runs)
    assert first == again
    assert first.results["scale.example"] == other.results["scale.example"]
    assert first.results["scale.random"].inputs != other.results["scale.random"].inputs


def test_one_part_can_run_alone(runner):
    assert set(tiny.grade(runner, parts=["scale"]).results) == {"scale.example", "scale.random"}


@pytest.mark.parametrize("value", ["np.load('absent.npy')", "sum(range(10**13))", "os._exit(1)"])
def test_broken_set_up_costs_only_what_needs_it(runner, value):
    run = tiny.grade(runner, f"import os\nTOP = {value}\ndef rescale(X): return X / TOP")
    assert tiny.outcomes(run) == {**ALL_PASSED, "scale.example": "failed", "scale.random": "failed"}
    assert "`TOP` comes from stats.py, line" in run.results["scale.example"].evidence.error
    assert any("was skipped" in note for note in run.notes)


@pytest.mark.parametrize(
    ("body", "cause", "flagged"),
    [
        ("np.float(3)", "it has been removed", True),
        ("float(X[0, :1])", "Older numpy", True),
        ("import not_a_package", "neither installed", False),
    ],
)
def test_errors_name_their_cause(runner, body, cause, flagged):
    run = tiny.grade(runner, f"def rescale(X):\n    {body}")
    evidence = run.results["scale.example"].evidence
    assert (cause in evidence.error, evidence.source_line, bool(run.flags)) == (True, body, flagged)


def test_unreadable_work_scores_zero_with_a_reason(runner):
    result = report(runner.run(Job({"stats.py": b""})))
    assert (result.status, result.score) == ("unreadable", 0) and result.notes


def edited(course, path, old, new):
    file = course / path
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))
    return Runner(rubric.load(course / "rubric.yaml").assignment("stats"), "none")


@pytest.mark.parametrize(
    "bug", ["1 / 0", "__import__('pytest').skip()", "__import__('os')._exit(0)"]
)
def test_a_bug_in_a_suite_is_never_a_zero(course, bug):
    with edited(
        course, "suite/test_public.py", "    expect.close", f"    {bug}; expect.close"
    ) as runner:
        result = report(tiny.grade(runner))
    assert (result.status, result.score) == ("grader_error", None)
    assert "test_public.py:8" in result.notes[0] or "_exit" in bug


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (
            "suite/test_public.py",
            "def test_scale_example",
            "def other",
            "scale.example has no test",
        ),
        ("suite/test_public.py", "test_scale_example", "test_odd", r"public.py:11: .* test_odd"),
        ("suite/test_public.py", "import numpy", "import nompy", "test_public.py: .*nompy"),
    ],
)
def test_a_suite_that_does_not_fit_its_rubric_is_refused(course, path, old, new, message):
    with pytest.raises(GraderError, match=message), edited(course, path, old, new):
        pass


def test_a_suite_that_never_ends_is_a_grader_error(course):
    (course / "suite" / "conftest.py").write_text(
        "from grader.runner import loop\nloop.SUITE_CPU = 0.2"
    )
    with edited(
        course, "suite/test_public.py", "    expect.", "    while True: pass\n    expect."
    ) as runner:
        assert "the suite itself ran" in report(tiny.grade(runner)).notes[0]


def test_a_parts_budget_ends_its_checks_and_no_others(course):
    with edited(
        course, "rubric.yaml", "title: Scaling", "title: Scaling\n        budget: 0.2"
    ) as runner:
        run = tiny.grade(runner, "def rescale(X):\n    while True: pass")
    assert tiny.outcomes(run) == {
        **ALL_PASSED,
        "scale.example": "timeout",
        "scale.random": "timeout",
    }
    assert "used up" in run.results["scale.random"].message


def test_a_relative_import_can_climb_within_the_submission(runner):
    files = {
        "work/hw/stats.py": tiny.CORRECT.replace(
            "np.abs(X).max()", "top(X)\nfrom ..tools import top"
        ),
        "work/tools.py": "def top(X): return abs(X).max()",
    }
    run = runner.run(Job({path: text.encode() for path, text in files.items()}))
    assert tiny.outcomes(run) == ALL_PASSED


def test_a_checker_keeps_nothing_of_earlier_jobs(course):
    probe = """
    import gc; gc.collect()
    kinds = [type(each).__name__ for each in gc.get_objects()]
    assert (kinds.count("Grading"), kinds.count("TestReport") < 4) == (1, True)
    expect."""
    with edited(course, "suite/test_public.py", "\n    expect.", probe) as runner:
        for _ in range(3):
            assert tiny.outcomes(tiny.grade(runner)) == ALL_PASSED


@pytest.mark.parametrize(("first", "last", "right"), [(0, 1, True), (1, 0, True), (1, -1, False)])
@pytest.mark.parametrize("change", ["AXES = [{}]", "AXES.append({})", "def axis(): return {}"])
def test_a_later_change_may_be_an_experiment_or_a_correction(runner, change, first, last, right):
    trial = "print(column_means(np.eye(2)))"
    run = tiny.grade(
        runner,
        f"AXES = [{first}]\ndef axis(): return AXES[-1]\n"
        f"def column_means(X): return X.mean(axis=axis())\n{trial}\n{change.format(last)}\n{trial}",
    )
    assert (tiny.outcomes(run) == ALL_PASSED) == right
