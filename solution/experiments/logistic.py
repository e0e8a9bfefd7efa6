"""Five learning rates, batch and stochastic, and the evidence for answers.md."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from .. import logistic
from ..arrays import Array
from ..plots import scatter_classes
from . import datasets
from .output import print_table, save, use_log_scale


def run(out: Path) -> None:
    X, t = datasets.logistic()
    best = optimum(X, t)
    lowest = logistic.cross_entropy(best, X, t)
    start = np.array(logistic.STARTING_WEIGHTS)
    print(f"The error starts at {logistic.cross_entropy(start, X, t):.6f}; at best {lowest:.6f}.")
    for place, w in [("start", start), ("optimum", best)]:
        print(f"Steps are stable below rate {2 / sharpest_curvature(w, X):.2f} at the {place}.")

    for name, optimizer in [
        ("batch", logistic.gradient_descent),
        ("stochastic", logistic.stochastic_gradient_descent),
    ]:
        print(f"\nRunning {name} descent at five rates...")
        curves = logistic.compare_rates(optimizer, X, t)
        plt.axhline(lowest, color="grey", linestyle=":", label="optimum")
        plt.setp(plt.gca().lines, linewidth=1)
        use_log_scale(plt.gca())
        plt.legend(loc="upper left", bbox_to_anchor=(1, 1))
        save(out / f"{name}.png", f"{name.capitalize()} gradient descent at five rates")
        print_table(
            f"500 passes of {name} descent",
            ["rate", "last error", "median of the last 100", "highest", "times it rose"],
            [summary(rate, errors) for rate, errors in curves.items()],
        )

    draw_oscillation(X, t, best)
    save(out / "oscillation.png", "At rate 0.5, each step overshoots the floor of a narrow valley")


def summary(rate: float, errors: Array) -> list[object]:
    values = errors[-1], np.median(errors[-100:]), errors.max()
    return [rate, *(f"{value:.4f}" for value in values), np.sum(np.diff(errors) > 0)]


def hessian(w: Array, X: Array) -> Array:
    """Return the second derivatives of the mean cross-entropy: X^T diag(y (1 - y)) X / N."""
    y = logistic.sigmoid(X @ w)
    weighted: Array = X.T * y * (1 - y) / len(X)
    return weighted @ X


def sharpest_curvature(w: Array, X: Array) -> float:
    return float(np.linalg.eigvalsh(hessian(w, X)).max())


def optimum(X: Array, t: Array) -> Array:
    """Find the best weights by Newton's method, which divides the gradient by the curvature."""
    w = np.zeros(X.shape[1])
    for _ in range(20):
        w -= np.linalg.solve(hessian(w, X), X.T @ (logistic.sigmoid(X @ w) - t) / len(X))
    return w


def path_of_weights(X: Array, t: Array, rate: float) -> Array:
    """Return the weights before each of 500 batch steps."""
    path = [np.array(logistic.STARTING_WEIGHTS)]
    while len(path) < 500:
        path.append(logistic.gradient_descent(X, t, path[-1], rate, 1)[0])
    return np.array(path)


def draw_oscillation(X: Array, t: Array, best: Array) -> None:
    _, (plane, along, stability) = plt.subplots(1, 3, figsize=(15, 5))
    path = path_of_weights(X, t, 0.5)
    before, after = path[21], path[22]

    scatter_classes(plane, X[:, :2], t)
    plane.set(xlim=plane.get_xlim(), ylim=(-4.5, 7), aspect="auto", xlabel="x1", ylabel="x2")
    x1 = np.array(plane.get_xlim())
    for label, w, style in [
        ("step 21", before, "-"),
        ("step 22", after, "--"),
        ("best", best, ":"),
    ]:
        plane.plot(x1, -(w[0] * x1 + w[2]) / w[1], style, color="black", label=label)
    plane.set_title("The boundary swings across the data")
    plane.legend(ncols=2, frameon=True, loc="upper left")

    rates = np.linspace(0, 0.6, 121)
    errors = [logistic.cross_entropy(before + (after - before) * r / 0.5, X, t) for r in rates]
    along.plot(rates, errors, color="grey")
    for rate in logistic.RATES:
        along.plot(rate, np.interp(rate, rates, errors), "o", markersize=9, label=f"rate {rate}")
    along.set(title="Where one step from step 21 lands", xlabel="Rate", ylabel="Mean cross-entropy")
    along.legend()

    for rate in logistic.RATES:
        path = path_of_weights(X, t, rate)
        midpoints = (path[:-1] + path[1:]) / 2  # Near the floor that each step jumps over.
        stability.plot([rate * sharpest_curvature(w, X) for w in midpoints])
    stability.axhline(2, color="black", linestyle=":")
    stability.set(
        title="Above 2, an overshoot grows", xlabel="Step", ylabel="Rate times curvature, mid-step"
    )
