"""The two published TensorFlow runs, and three learning rates for each model."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from .. import learning_rates
from ..arrays import Array, one_hot
from . import datasets
from .mnist import Digits
from .output import draw_guesses, print_reproduction, print_table, save, use_log_scale

PUBLISHED_IMAGES = 55_000  # TensorFlow held back MNIST's first 5,000 for validation.


def run(out: Path, train: Digits, test: Digits) -> None:
    run_linear(out)
    run_softmax(out, train, test)


def replay_linear(published: Array) -> Array:
    """Start from the first published row of (epoch, cost, w, b), and compute all the later ones."""
    x, y = datasets.linear_points()
    rows = [published[0]]
    for epoch in published[1:, 0]:
        previous, _, w, b = rows[-1]
        w, b, costs = learning_rates.linear_regression(x, y, w, b, 0.01, int(epoch - previous))
        rows.append([epoch, costs[-1], w, b])
    return np.array(rows)


def run_linear(out: Path) -> None:
    published = datasets.published_linear_run()
    ours = replay_linear(published)
    rows = zip(["cost", "w", "b"], published[-1, 1:], ours[-1, 1:], strict=True)
    print_reproduction("Linear regression at rate 0.01, epoch 1,000", rows, places=6)
    print(f"Largest difference in any row: {np.abs(ours - published).max():.1e}")

    x, y = datasets.linear_points()
    ends = np.array([x.min(), x.max()])
    _, axes = plt.subplots()
    axes.plot(x, y, "o", color="grey", label="data")
    for (epoch, _, w, b), style in [(ours[0], "--"), (ours[-1], "-")]:
        axes.plot(ends, w * ends + b, style, label=f"epoch {epoch:.0f}: w = {w:.3f}, b = {b:.3f}")
    axes.set(xlabel="x", ylabel="y")
    axes.legend()
    save(out / "linear_fit.png", "Linear regression at rate 0.01")

    curves = learning_rates.compare_linear_rates(x, y, 0.0, 0.0, 1000)
    plt.xscale("log")
    use_log_scale(plt.gca())
    save(out / "linear_rates.png", "Linear regression from w = b = 0, at three rates")
    print_costs("Linear regression, 1,000 epochs", curves)


def as_matrices(digits: Digits) -> tuple[Array, Array]:
    """Return rows of pixels and one-hot labels, for at most the last 55,000 digits."""
    images, labels = digits.images[-PUBLISHED_IMAGES:], digits.labels[-PUBLISHED_IMAGES:]
    return images.reshape(-1, 784), one_hot(labels, 10)


def run_softmax(out: Path, train: Digits, test: Digits) -> None:
    X, Y = as_matrices(train)
    X_test, Y_test = as_matrices(test)
    print(f"Training softmax regression on {len(X):,} digits for 100 epochs...")
    W, b, costs = learning_rates.softmax_regression(X, Y, 0.01, 100, 100)
    accuracy = learning_rates.accuracy(X_test, Y_test, W, b)
    print(f"Accuracy on {len(X_test):,} test digits: {accuracy:.4f}")
    if len(X) == PUBLISHED_IMAGES:
        published = datasets.published_softmax_costs()
        rows = [(f"cost, epoch {n}", published[n - 1], costs[n - 1]) for n in (1, 10, 100)]
        print_reproduction("Softmax regression at rate 0.01", rows, places=4)
        print(f"Largest difference in any epoch: {np.abs(costs - published).max():.1e}")
    else:
        print("To compare with the published run, add --mnist FOLDER or --download.")

    guesses = (X_test[:24] @ W + b).argmax(axis=1)
    draw_guesses(plt.figure(figsize=(11, 6)), test.images[:24], test.labels[:24], guesses)
    save(out / "digits.png", "Softmax regression on test digits")

    print("Training at three rates for 25 epochs each...")
    curves = learning_rates.compare_softmax_rates(X, Y, 25)
    plt.ylim(bottom=0)
    save(out / "softmax_rates.png", f"Softmax regression on {len(X):,} digits, at three rates")
    print_costs("Softmax regression, 25 epochs", curves)


def print_costs(title: str, curves: dict[float, Array]) -> None:
    rows = [(rate, f"{costs[0]:.4f}", f"{costs[-1]:.4f}") for rate, costs in curves.items()]
    print_table(title, ["rate", "first cost", "last cost"], rows)
