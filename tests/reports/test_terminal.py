import io

from msgspec.structs import replace
from rich.console import Console

from grader.model.run import Evidence
from grader.reports import terminal
from tests.reports import samples
from tests.reports.samples import check, part


def shown(report, width=200, **options):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(terminal.render(report, **options))
    return console.file.getvalue()


def words(report, **options):
    return " ".join(shown(report, **options).split())


def test_shows_scores_evidence_and_what_the_total_hides():
    text = words(samples.typical())
    for expected in [
        "Backward 5 / 25 1 of 3 checks passed",
        "Discussion ? / 10 still to be marked by hand",
        "Called backward(X, T, Ws) Expected [[0.132, -0.41]] Got [[0.377, -0.93]] Hint It matches",
        "Your code A2.ipynb, cell 7, line 4 Y = X @ W",
        "Cell 9 was skipped",
        "Score: 27 / 75 Raw score 30, late penalty 3 points.",
    ]:
        assert expected in text


def test_a_self_check_leads_with_the_first_fix_and_names_what_is_withheld():
    text = words(replace(samples.typical(), withheld_score=40.0), first_fix=True)
    assert text.index("Fix this first backward.gradient") < text.index("Forward 20 / 20")
    assert "40 more points" in text
    assert "twen" not in text


def test_a_clean_self_check_has_nothing_to_fix():
    assert "Fix" not in shown(samples.report(part("a", check("a.x"))), first_fix=True)


def test_repeats_and_blocked_checks_are_folded():
    stubs = [check(f"a.s{n}", "failed", message="f is not implemented yet.") for n in range(40)]
    waiting = [check(f"a.w{n}", "blocked") for n in range(40)]
    text = shown(samples.report(part("a", *stubs, *waiting)))
    assert text.count("not implemented yet") == 1
    assert "and 33 more (195 points)" in text
    assert "40 checks, 200 points" in text
    assert text.count("\n") < 15


def test_different_errors_are_not_folded():
    crashes = [
        check(f"a.{error}", "failed", message="It raised.", evidence=Evidence(error=error))
        for error in ("KeyError", "TypeError")
    ]
    assert shown(samples.report(part("a", *crashes))).count("It raised.") == 2


def test_a_self_check_stays_short_however_much_is_wrong():
    noisy = Evidence(output="line\n" * 200)
    wrong = [check(f"a.c{n}", "failed", message=f"Wrong {n}.", evidence=noisy) for n in range(60)]
    text = shown(samples.report(part("a", *wrong)), first_fix=True)
    assert "and 50 more problems" in text
    assert text.count("\n") < 75


def test_text_is_never_markup_or_an_escape():
    text = shown(samples.hostile())
    assert r"[bold]x[/nope] \x1b[2J\x00" in text
    assert not set(text) & set("\x1b\0\u202e")


def test_a_narrow_terminal_loses_no_text():
    long = check("a.x", "failed", evidence=Evidence(actual="7" * 300))
    assert shown(samples.report(part("a", long)), width=40).count("7") == 300


def test_a_hidden_check_shows_no_evidence():
    assert "SECRET" not in shown(samples.leaky())


def test_a_grader_error_is_not_a_zero_but_unreadable_work_is():
    assert "This is not a zero" in shown(samples.grader_error())
    assert "Score" not in shown(samples.grader_error())
    assert "work.pdf holds no Python code. Score: 0 / 5" in words(samples.unreadable())
