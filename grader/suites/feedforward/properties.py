"""What holds of every `Model`, whatever its shape. Each takes a new one."""

import numpy as np

from grader import expect

from . import outputs
from .excuses import holds
from .model import ROWS, Net
from .weights import Weights


def predicts(net: Net) -> None:
    def predict(value: float, points: np.ndarray) -> np.ndarray:
        net.fill(value)
        return net.predict(points)

    outputs.follows_equal_weights(net.shape, net.rng, predict)


def predicts_row_by_row(net: Net) -> None:
    net.scatter()
    X = net.examples(7)
    together = net.predict(X)
    for rows in (1, 2, 3):
        message = "A row's prediction must not depend on the other rows."
        expect.that(np.allclose(net.predict(X[:rows]), together[:rows], atol=1e-5), message)


def trains(net: Net, X: np.ndarray | None = None) -> np.ndarray:
    X = np.abs(net.examples(5)) ** 0.5 if X is None else X
    net.set_input(X)
    net.fill(0.8 / net.shape.width)
    before = net.predict(X)
    net.train(2, 0.01)
    after = net.predict(X)
    expect.that(not np.array_equal(after, before), "`train` does not change the network.")
    return after


def draws_weights(net: Net) -> None:
    mean, stdev = round(net.rng.uniform(-3, -2), 2), round(net.rng.uniform(0.2, 0.4), 2)
    if (weights := net.weights) is None:
        net.access = net.access._replace(setter="initWeights")
        predicts(net)
        X, seen = np.abs(net.examples(ROWS)), []
        for spread in (1e-12, 0.1):
            net.model.initWeights(0.4, spread)
            seen.append(net.predict(X))
        expect.that(np.ptp(seen, axis=0).max() > 1e-7, "`initWeights` must use `stdev`.")
        return
    draws = drawn(net, weights, mean, stdev)
    enough = max(map(len, draws)) >= net.shape.weight_count
    expect.that(enough, "`initWeights` must draw every weight, each with a draw of its own.")
    sample = np.unique(np.concatenate(draws))
    message = "`initWeights` must draw every weight from the normal distribution that it is given."
    expect.normal(sample, mean, stdev, message)
    expect.proportion(int((abs(sample - mean) > 1.8 * stdev).sum()), len(sample), 0.0719, message)


def drawn(net: Net, weights: Weights, mean: float, stdev: float) -> list[np.ndarray]:
    """The distinct weights after each of enough calls of `initWeights` to give about 500."""
    draws = []
    for _ in range(500 // net.shape.weight_count):
        net.model.initWeights(mean, stdev)
        if weights.shapes.keys() - (found := net.arrays()).keys():
            holds(net.predict, net.examples(1))  # Weights may be drawn only when first needed.
            found = net.arrays()
        # A zeroed bias may be an int, and so not be found.
        values = np.concatenate([np.ravel(found.get(path, 0)) for path in weights.shapes])
        expect.that(np.isfinite(values).all(), "The weights hold NaN or infinity.")
        draws.append(np.unique(values[values != 0]))
    return draws


def reports_test_error(net: Net) -> None:
    net.scatter()
    averaged = [True, False]
    for rows in (6, 1, 3):
        X = net.examples(rows)
        errors = net.errors(X)
        net.model.setTest(X)
        actual = expect.number(net.model.test(), "the test error", finite=errors.max() < 11)
        averaged = [each for each in averaged if _is_total(actual, errors, 1 / rows if each else 1)]
        expect.that(
            averaged,
            "`test` must give the mean, or the sum, of the test rows' cross-entropies.",
            expected=f"{errors.mean():.6g} or {errors.sum():.6g}",
            actual=f"{actual:.6g}",
        )


def records_errors(net: Net) -> None:
    """With a step too small to matter, each column holds the error on its own data set."""
    net.scatter()
    sets = net.examples(ROWS), net.examples(6)
    errors = [net.errors(X) for X in sets]
    net.set_input(sets[0])
    net.model.setTest(sets[1])
    history = expect.array(net.train(3, 1e-9), (3, 2), "what `train` returns", finite=False)
    shares = [(1 / ROWS, 1, net.access.batch), (1 / 6, 1)]  # Each column is a mean or a sum.
    expect.that(
        all(
            any(all(_is_total(actual, own, share) for actual in column) for share in allowed)
            for column, own, allowed in zip(history.T, errors, shares, strict=True)
        ),
        "Each row that `train` returns must hold the training error, then the test error.",
        expected=" or ".join(expect.brief([f(e) for e in errors]) for f in (np.mean, np.sum)),
        actual=expect.brief(history),
    )


def records_each_iteration(net: Net) -> None:
    """On one example, a run of several iterations is that many runs of one."""
    row, held_out, count = np.abs(net.examples(1)) ** 0.5, np.abs(net.examples(1)) ** 0.5, 4
    net.set_input(row)
    net.fill(0.9 / net.shape.width)
    steps = [net.errors(np.vstack([row, held_out]))]
    for _ in range(count):
        net.train(1, 0.1)
        steps.append(net.errors(np.vstack([row, held_out])))
    net.model.setTest(held_out)
    net.fill(0.9 / net.shape.width)
    history = expect.array(net.train(count, 0.1), (count, 2), "what `train` returns")
    for name, actual, errors in zip(
        ("training", "test"), history.T, np.transpose(steps), strict=True
    ):
        own = actual / [[1], [net.access.batch if name == "training" else 1]]
        sides = errors[:-1], errors[1:]
        if not any((abs(own - e) <= outputs.slack(e)).all(axis=1).any() for e in sides):
            raise expect.Failure(
                f"The {name} errors that `train` returns must be those just before, or just after, "
                "each of its steps.",
                expected=f"{expect.brief(errors[:-1])} or {expect.brief(errors[1:])}",
                actual=expect.brief(actual),
            )


def _is_total(actual: float, errors: np.ndarray, share: float) -> bool:
    saturated = errors.max() > 11 and not np.isfinite(actual)
    return bool(saturated or abs(actual / share - errors.sum()) <= outputs.slack(errors).sum())
