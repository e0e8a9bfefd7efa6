"""Hand examples, published values and properties. Each check judges functions, or else scripts."""

from contextlib import suppress

import numpy as np

from grader import expect

from . import order, script_checks, stand_in, task

PUBLISHED = task.ON_HANDOUT_DATA
START = np.array(task.START)


def test_cost_work(scripts, student):
    """The work can be run: it defines the functions, or its scripts plot curves."""
    scripts.require_work(student)


def test_cost_examples(scripts, student):
    """sigmoid gives the known values, also for large z."""
    with scripts.otherwise(script_checks.first_error):
        z = np.array([0, np.log(3), -np.log(9), 1000, -1000])
        expect.close(student.sigmoid(z), [0.5, 0.75, 0.1, 1, 0], "sigmoid(z)", atol=2e-5)


def test_cost_published(scripts, student, template):
    """The starting weights have the published error, and large weights a finite one."""
    with scripts.otherwise(script_checks.first_error):
        X, t = task.handout_data(template)
        error = student.cross_entropy(START, X, t)
        expect.close(error, PUBLISHED.first_error, "the first error", atol=1e-4)
        expect.number(student.cross_entropy(np.array([100.0, 0, 0]), X, t), "the error")


def test_descent_step(scripts, student):
    """One iteration steps against the mean gradient."""
    with scripts.otherwise(script_checks.batch_curve):
        X, t = np.array([[2.0, -1, 1], [0, 3, 1], [4, 1, 1], [-2, 1, 1]]), np.array([0.0, 1, 1, 1])
        result = student.gradient_descent(X, t, np.zeros(3), 0.4, 1)
        expect.close(task.weights(result, 3), [0, 0.3, 0.1], "w after one step from zero")


def test_descent_published(scripts, batch_curves, student, template):
    """On the handout's data, the errors at each rate are the published ones."""
    with scripts.otherwise(script_checks.batch_curve):
        X, t = task.handout_data(template)
        for rate in task.RATES:
            errors = batch_curves[rate] if batch_curves else task.batch_errors(student, X, t, rate)
            if not PUBLISHED.matches(errors, rate) and not cost_is_to_blame(student, X, t):
                task.batch_errors(student, X, t, rate)  # So that the report shows this call.
                raise PUBLISHED.failure(errors, rate, f"The errors at rate {rate} are wrong.")


def test_rates_plot(scripts, comparison):
    """One plot shows the five curves, with a legend and labelled axes."""
    with scripts.otherwise(script_checks.batch_legend):
        expect.labelled_axes(stand_in.outcome(comparison).plot())


def test_rates_calls(scripts, student, template, rng):
    """compare_rates runs the optimizer at each rate from the start, and returns its errors."""
    with scripts.otherwise(script_checks.five_batch_curves):
        X, t = task.handout_data(template)
        comparison = stand_in.compare(student, None, X, t, stand_in.made_up_curves(rng))
        comparison.check_runs(X, t)
        comparison.check_starts()
        comparison.check_result()


def test_stochastic_example(scripts, student):
    """An epoch takes N steps of size eta, each on one example."""
    with scripts.otherwise(script_checks.stochastic_curve):
        visits, result = order.counts(student, 60)
        what = "the number of steps of size eta that explains the returned w"
        expect.close(visits.sum(), 60, what, rtol=1e-3)
        expect.close(visits, visits.round(), f"{what}, row by row,", atol=0.01)
        task.errors(result, 1)


def test_stochastic_shuffled(scripts, student):
    """The examples are not taken in the order of the rows."""
    with scripts.otherwise(script_checks.stochastic_shuffled):
        order.check_random(student, 140)


def test_stochastic_finite(scripts, student):
    """The stochastic errors stay finite when predictions grow confident."""
    with scripts.otherwise(script_checks.stochastic_finite):
        order.require_steps(student)
        X, t, w = np.array([[5.0, 0, 1], [6, 1, 1], [7, 1, 1]]), np.array([0.0, 1, 1]), 100 * START
        if not overflows(student, w, X, t):  # That is paid for in the part on the cost.
            task.errors(student.stochastic_gradient_descent(X, t, w, 0.01, 2), 2)


def test_stochastic_plot(scripts, comparison, student, sandbox, template):
    """Stochastic descent runs on the handout's data at each rate, ready for its plot."""
    with scripts.otherwise(script_checks.stochastic_plot):
        order.require_steps(student)
        X, t = task.handout_data(template)
        for rate in task.RATES:
            result = student.stochastic_gradient_descent(X, t, START, rate, 2)
            task.errors(result, 2, finite=False)
        # Half a million steps decide no points, so they run only if the marker gets pictures.
        if any(figure.png for figure in getattr(comparison, "figures", [])):
            with suppress(expect.Failure):
                sandbox.draw(student.compare_rates, student.stochastic_gradient_descent, X, t)


def cost_is_to_blame(student, X, t):
    """Whether the errors are those of the student's own cost functions, and those are wrong."""
    try:
        result = student.gradient_descent(X, t, START, 0.1, 2)
        w, errors = task.weights(result, 3), task.errors(result, 2)
        first, last = (expect.number(student.cross_entropy(v, X, t), "") for v in (START, w))
        value = student.sigmoid(np.array([np.log(3)]))
    except expect.StudentError:
        return False
    is_own = expect.is_close(errors[0], first) or expect.is_close(errors[1], last)
    is_right = abs(first - PUBLISHED.first_error) < 1e-4 and expect.is_close(value, [0.75])
    return is_own and first != last and not is_right


def overflows(student, w, X, t):
    try:
        expect.number(student.cross_entropy(w, X, t), "the error")
    except expect.Failure as failure:
        return not isinstance(failure, expect.Missing)
    return False
