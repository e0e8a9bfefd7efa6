"""The cost, batch descent and the comparison of rates, against an independent oracle."""

import numpy as np

from grader import expect

from .. import stand_in, task
from . import oracle, own, script_checks


def test_cost_unseen(rerun, student):
    """The work can be run on other data too."""
    rerun.require_work(student)


def test_cost_sigmoid(rerun, student, rng):
    """sigmoid is the logistic function of each entry."""
    with rerun.otherwise(script_checks.error):
        for z in (rng.uniform(-8, 8, 40), rng.uniform(-1, 1, 1), -rng.uniform(0, 8, 3)):
            expect.close(student.sigmoid(z), oracle.sigmoid(z), "sigmoid(z)", atol=2e-5)


def test_cost_large_z(rerun, student, rng):
    """sigmoid stays finite and right when abs(z) reaches 1,000."""
    with rerun.otherwise(script_checks.error):
        z = np.concatenate([np.geomspace(8, 1000, 20) * rng.uniform(0.9, 1, 20), [1000]])
        z = rng.permutation(np.concatenate([z, -z]))
        expect.close(student.sigmoid(z), oracle.sigmoid(z), "sigmoid(z)", atol=2e-5)


def test_cost_mean(rerun, student, rng):
    """cross_entropy is the mean over the rows, for any number of rows and columns."""
    with rerun.otherwise(script_checks.error):
        for rows, columns, scale in ((25, 3, 1), (1, 3, 1), (3, 3, 1), (230, 5, 3), (12, 2, 3)):
            X, t, w = oracle.problem(rng, rows, columns)
            losses = oracle.losses(X @ (scale * w), t)
            error = student.cross_entropy(scale * w, X, t)
            expect.close(error, losses.mean(), "the error", atol=oracle.allowance(losses))


def test_cost_confident(rerun, student, rng):
    """cross_entropy is near 0 when confidently right, and large but finite when wrong."""
    with rerun.otherwise(script_checks.error):
        for size in (rng.uniform(9, 11), rng.uniform(40, 60), 1000):
            for z, t in (([1, -1], [1, 0]), ([1, 1, -1], [0, 1, 0]), ([-1, 1, -1], [1, 1, 0])):
                X = np.column_stack([z, np.zeros(len(z)), np.ones(len(z))])
                w, t = np.array([size, 0.0, 0.0]), np.array(t, dtype=float)
                losses = oracle.losses(X @ w, t)
                error = expect.number(student.cross_entropy(w, X, t), "the error")
                true, room = losses.mean(), oracle.allowance(losses) + 0.01 * (size < 12) + 1e-3
                expect.that(
                    true - room <= error <= 1.01 * true + 1e-4,
                    "The error is wrong for confident predictions. A guard on the logarithm may "
                    "be 1e-5 at most, and every row still counts.",
                    expected=f"{true - room:.4g} to {true:.4g}",
                    actual=f"{error:.4g}",
                )


def test_descent_weights(rerun, student, rng):
    """Each iteration steps from the current weights along the mean gradient."""
    with rerun.otherwise(script_checks.batch_steps):
        for rows, eta, count in ((20, 0.07, 1), (200, 0.2, 4), (35, rng.uniform(0.3, 0.5), 6)):
            check_weights(student, *oracle.problem(rng, rows), eta, count)


def test_descent_sizes(rerun, student, rng):
    """Descent works for any number of rows and columns, and for large steps."""
    with rerun.otherwise(script_checks.batch_steps):
        for rows, columns in ((1, 3), (3, 3), (230, 5), (9, 2)):
            check_weights(student, *oracle.problem(rng, rows, columns), 0.3, 3)
        X, t, w = oracle.problem(rng, 10)
        check_weights(student, X * [8, 8, 1], t, w / 8, 1.5, 1)


def test_descent_errors(rerun, student, rng):
    """There is one error per iteration, recorded before or after its step."""
    with rerun.otherwise(script_checks.batch_errors):
        for rows, count in ((30, 5), (7, 1), (200, 3)):
            X, t, w = oracle.problem(rng, rows)
            check_errors(student, X, t, w, count)


def test_descent_long(rerun, student, rng):
    """Descent carries on when the error rises or falls slowly, until it settles."""
    with rerun.otherwise(script_checks.batch_errors):
        # The rate overshoots at first. The classes are apart, so the error then falls for ever.
        t = np.repeat([0.0, 1.0], 3)
        X = np.column_stack([2 + t + rng.uniform(0, 0.1, 6), rng.uniform(-0.1, 0.1, 6), np.ones(6)])
        w, eta, count = np.array([0.1, 0, 0]), 1.3, 700

        def judge(squash):
            path = oracle.descent(X, t, w, eta, count, squash)
            result = student.gradient_descent(X, t, w, eta, count)
            done = len(expect.array(task.pair(result)[1], (None,), "the errors", finite=False))
            if done < count:
                task.errors(result, count)
            ends = {n: path[n] for n in ([count] if done >= count else [done - 1, done])}
            expect.one_of(task.weights(result, 3), ends, "w after a long run", rtol=2e-3, atol=2e-3)

        own.with_either_sigmoid(student, judge)


def test_rates_runs(rerun, student, rng):
    """The given optimizer runs on the given data for 500 iterations at each rate."""
    with rerun.otherwise(script_checks.five_batch_curves):
        X, t, _ = oracle.problem(rng, 17)
        stand_in.compare(student, None, X, t, {}).check_runs(X, t)


def test_rates_start(rerun, student, sandbox, rng):
    """Every run begins from the starting weights."""
    with rerun.otherwise(script_checks.five_batch_curves):
        X, t, _ = oracle.problem(rng, 17)
        stand_in.compare(student, None, X, t, {}).check_starts()
        for name in task.OPTIMIZERS:
            expect.that(
                not own.shares_its_start(student, sandbox, name),
                f"{name} changes w0 in place, so compare_rates must give each run a fresh copy.",
            )


def test_rates_result(rerun, student, rng):
    """compare_rates returns each rate's errors, and nothing from an earlier call."""
    with rerun.otherwise(script_checks.five_batch_curves):
        for rows in (17, 8):
            X, t, _ = oracle.problem(rng, rows)
            stand_in.compare(student, None, X, t, stand_in.made_up_curves(rng)).check_result()


def test_rates_legend(rerun, unseen_comparison):
    """One plot shows the five curves, and its legend names each one's rate."""
    with rerun.otherwise(script_checks.batch_legend):
        stand_in.outcome(unseen_comparison).plot()


def test_rates_axes(rerun, unseen_comparison):
    """The plot of functions has a label on both axes; that of scripts needs only its legend."""
    with rerun.otherwise(script_checks.batch_legend):
        panels = expect.panels(stand_in.outcome(unseen_comparison).figures)
        labelled = [p for p in panels if p.xlabel.strip() and p.ylabel.strip()]
        most = max(len(panel.series) for panel in panels)
        enough = [p for p in labelled if len(p.series) >= min(most, len(task.RATES))]
        expect.labelled_axes((enough or [max(panels, key=lambda p: len(p.series))])[0])


def check_weights(student, X, t, w, eta, count):
    def judge(squash):
        expected = oracle.descent(X, t, w, eta, count, squash)[-1]
        result = student.gradient_descent(X, t, w, eta, count)
        expect.close(task.weights(result, len(w)), expected, "the returned w", atol=5e-5)

    own.with_either_sigmoid(student, judge)


def check_errors(student, X, t, w, count):
    """Judged along the student's own weights, which runs of every shorter length reveal."""
    ends = [task.weights(student.gradient_descent(X, t, w, 0.2, n + 1), 3) for n in range(count)]
    path = np.array([w, *ends])
    expect.that((path[-1] != w).any(), "The weights did not move.")
    errors = task.errors(student.gradient_descent(X, t, w, 0.2, count), count)
    if not own.records(student, errors, path, X, t):
        student.gradient_descent(X, t, w, 0.2, count)  # So that the report shows this call.
        true = oracle.errors_along(path, X, t)[: len(errors)]
        raise expect.Failure(
            "The errors are not those of the weights before each step, nor of those after it.",
            expected=f"{expect.brief(true)}, if before",
            actual=expect.brief(errors),
            curve=expect.curve("The error at each iteration", errors, true),
        )
