"""True stochastic descent against its fakes, by probes whose answers hold for any random order."""

import numpy as np

from grader import expect

from .. import order, task
from . import oracle, own, probes, script_checks

ETA, ROWS, EPOCHS = 0.4, 3, 2  # Small enough to try all 729 sequences of rows.


def test_stochastic_steps(rerun, student, rng):
    """Each step follows one example's gradient, at the current weights and the full rate."""
    with rerun.otherwise(script_checks.stochastic_steps):

        def judge(squash):
            for X, t, w, result in small_runs(student, rng):
                _, paths = probes.every_run(X, t, w, ETA, ROWS * EPOCHS, squash)
                expect.that(
                    ending_at(paths, task.weights(result, 3)).size,
                    "No sequence of N single-example steps of size eta per epoch leads to the "
                    "returned w.",
                    actual=expect.brief(task.weights(result, 3)),
                )

        own.with_either_sigmoid(student, judge)


def test_stochastic_count(rerun, student, rng):
    """An epoch is N steps of size eta, for any N."""
    with rerun.otherwise(script_checks.stochastic_steps):

        def judge(squash):
            for rows, eta, epochs in ((1, 0.5, 3), (7, 0.1, 4), (200, 0.01, 1), (230, 0.004, 2)):
                X, t, w = probes.mirrored(rng, rows)
                steps = rows * epochs
                expected = [
                    oracle.descent(X[[i]], t[[i]], w, eta, steps, squash)[-1] for i in (0, -1)
                ]
                given, _ = order.descend(student, X, t, w, eta, epochs)
                low, high = np.min(expected, axis=0), np.max(expected, axis=0)
                # The two agree, unless the student's own sigmoid is lopsided.
                expect.close(given, np.clip(given, low, high), "the returned w", atol=1e-4)

        own.with_either_sigmoid(student, judge)


def test_stochastic_order(rerun, student):
    """The examples come in random order, although the rows are sorted by class."""
    with rerun.otherwise(script_checks.stochastic_order):
        order.check_random(student, 200)


def test_stochastic_rows(rerun, student):
    """Every row can be drawn."""
    with rerun.otherwise(script_checks.stochastic_rows):
        order.require_steps(student)
        # Drawing with replacement misses one of these rows less than once in 1e8 runs.
        for rows in (2, 31):
            missed = np.flatnonzero(order.visits(student, rows, 25) == 0)
            message = "Some rows are never used, however many epochs pass."
            expect.that(not missed.size, message, actual=f"never rows {expect.brief(missed)}")
        used = order.visits(student, 240, 1) > 0
        expect.that(
            used[:30].any() and used[-30:].any(), "Some rows of a larger set are never used."
        )


def test_stochastic_errors(rerun, student, rng):
    """Each epoch records the error over all rows, or its running mean."""
    with rerun.otherwise(script_checks.stochastic_errors):
        order.require_steps(student)
        squash = own.sigmoid(student)
        for X, t, w, result in small_runs(student, rng):
            end, errors = task.weights(result, 3), task.errors(result, EPOCHS)
            with np.errstate(all="ignore"):
                orders, paths = probes.every_run(X, t, w, ETA, ROWS * EPOCHS, squash)
                runs = [(orders[i], paths[i]) for i in ending_at(paths, end)[:8]]
                fits = any(explains(student, errors, X, t, *run) for run in runs)
                # If the steps are wrong, only the weights at the two ends are known.
                ends = [(errors[:1], np.array([w, end])), (errors[1:], np.array([w, end]))]
                fits = fits or (not runs and any(own.records(student, *e, X, t) for e in ends))
            expect.that(
                fits,
                "An epoch's error is neither the error over all rows nor the mean of its steps' "
                "losses.",
                actual=expect.brief(errors),
            )


def test_stochastic_epochs(rerun, student, rng):
    """There is one error per epoch, and a run stops early only once its error settles."""
    with rerun.otherwise(script_checks.five_stochastic_curves):
        order.require_steps(student)
        X, t, w = oracle.problem(rng, 8)
        X[[0, -1]] = X[[-1, 0]]  # Two rows on the wrong side keep it unsettled.
        noisy = task.errors(student.stochastic_gradient_descent(X, t, w, 0.3, 40), 40)
        slow = task.errors(order.descend(student, *probes.mirrored(rng, 2), 0.1, 520), 520)
        expect.that(np.ptp(noisy) and np.ptp(slow), "The errors never change.")


def small_runs(student, rng):
    """Runs on tiny problems, leaving out the rare one that may have stopped early."""
    for _ in range(4):
        for _ in range(3):
            X, t, w = oracle.problem(rng, ROWS)
            result = student.stochastic_gradient_descent(X, t, w, ETA, EPOCHS)
            errors = expect.array(task.pair(result)[1], (None,), "the errors", finite=False)
            if not task.has_settled(errors):
                break
        yield X, t, w, result


def ending_at(paths, w):
    return np.flatnonzero(np.abs(paths[:, -1] - w).max(axis=1) < 1e-4)


def explains(student, errors, X, t, rows, path):
    means = dict(enumerate(probes.running_means(X, t, rows, path)))
    allowance = oracle.allowance(oracle.losses(path @ X.T, t).max(axis=1))
    return (
        expect.match(errors, means, atol=allowance)
        or own.records(student, errors, path[::ROWS], X, t)
        or expect.match(errors, own.running_means(student, X, t, rows, path))
    )
