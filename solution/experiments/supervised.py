"""A curve, a region, and three networks on the same digits."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from tqdm import tqdm

from .. import supervised
from ..arrays import Array
from ..nn.classifier import DigitClassifier
from ..plots import scatter_classes
from .mnist import Digits
from .output import draw_guesses, print_table, save, shade_regions

CONTROL_POINTS = np.array([[0, 0], [0.5, 0], [0.5, 1], [1, 1]])
POLYGON = np.array(
    [[0.1, 0.1], [0.5, 0.25], [0.9, 0.05], [0.95, 0.9], [0.7, 0.9], [0.5, 0.5], [0.2, 0.95]]
)
NETWORKS = {"Dense": supervised.dense_network, "CNN": supervised.cnn, "LeNet-5": supervised.lenet5}
EPOCHS, BATCH_SIZE = 5, 32


class Result(NamedTuple):
    """One network's training: a loss and a test accuracy per epoch, and how it ended."""

    n_parameters: int
    losses: list[float]
    accuracies: list[float]
    seconds: float
    guesses: Array


def run(out: Path, train: Digits, test: Digits) -> None:
    draw_curve()
    save(out / "curve.png", "Three dense layers fit a Bézier curve")
    draw_region()
    save(out / "region.png", "A network learns the inside of a polygon")

    results = {name: evaluate(name, build, train, test) for name, build in NETWORKS.items()}
    print_table(
        f"{EPOCHS} epochs on {len(train.labels):,} digits, tested on {len(test.labels):,} others",
        ["", "parameters", "last loss", "test accuracy", "CPU seconds"],
        [
            (name, f"{size:,}", f"{losses[-1]:.4f}", f"{accuracies[-1]:.2%}", f"{seconds:.1f}")
            for name, (size, losses, accuracies, seconds, _) in results.items()
        ],
    )
    draw_comparison(results)
    save(out / "networks.png", f"Three networks trained on {len(train.labels):,} digits")
    draw_mistakes(results, test)
    save(out / "mistakes.png", "The first test digits that each network gets wrong")


def draw_curve() -> None:
    x, y = np.hsplit(supervised.bezier_points(CONTROL_POINTS, 200, noise=0.02), 2)
    model = supervised.fit_curve(x, y)
    curve = supervised.bezier_points(CONTROL_POINTS, 1000)
    true_x, true_y = np.hsplit(curve[curve[:, 0].argsort()], 2)
    fitted = model.predict(true_x)
    error = supervised.mean_absolute_error(fitted, true_y)
    print(f"Curve: mean absolute error {error:.4f} against the true curve")

    _, axes = plt.subplots()
    axes.plot(*CONTROL_POINTS.T, "s:", color="C2", label="control points")
    axes.plot(x, y, ".", color="darkgrey", label="training points")
    axes.plot(true_x, fitted, color="C1", linewidth=3, label=f"network (MAE {error:.4f})")
    axes.plot(true_x, true_y, "--", color="black", linewidth=1, label="true curve")
    axes.set(xlabel="x", ylabel="y")
    axes.legend()


def draw_region() -> None:
    points, new_points = np.random.random((1000, 2)), np.random.random((10_000, 2))
    labels = supervised.inside(points, POLYGON)
    model = supervised.fit_region(points, labels)
    right = (model.predict(new_points)[:, 0] > 0.5) == supervised.inside(new_points, POLYGON)
    print(f"Region: right on {right.mean():.1%} of new points")

    _, (data, learnt) = plt.subplots(1, 2, figsize=(10, 5.4), sharex=True, sharey=True)
    scatter_classes(data, points, labels)
    data.set_title("1,000 training points")
    shade_regions(learnt, model.predict, 0, 1)
    learnt.set_title(f"The learnt region: right on {right.mean():.1%}")
    for axes in (data, learnt):
        axes.fill(*POLYGON.T, fill=False, edgecolor="black")
        axes.set(xlim=(0, 1), ylim=(0, 1))


def evaluate(
    name: str, build: Callable[[], DigitClassifier], train: Digits, test: Digits
) -> Result:
    """Train a new network, and test it after each epoch. The time leaves out the testing."""
    model = build()
    losses, accuracies, seconds = [], [], 0.0
    epochs = model.epochs(train.images, train.labels, EPOCHS, BATCH_SIZE)
    start = time.process_time()
    for loss in tqdm(epochs, name, EPOCHS, unit="epoch"):
        seconds += time.process_time() - start
        guesses = model.predict(test.images).argmax(axis=1)
        losses.append(loss)
        accuracies.append(float(np.mean(guesses == test.labels)))
        start = time.process_time()
    return Result(sum(p.size for p in model.parameters()), losses, accuracies, seconds, guesses)


def draw_comparison(results: dict[str, Result]) -> None:
    _, (loss, accuracy, cost) = plt.subplots(1, 3, figsize=(14, 4.5))
    epochs = range(1, EPOCHS + 1)
    for name, result in results.items():
        loss.plot(epochs, result.losses, "o-")
        label = f"{name}: {result.accuracies[-1]:.2%}"
        accuracy.plot(epochs, 100 * np.array(result.accuracies), "o-", label=label)
        cost.bar_label(cost.bar(name, result.seconds), fmt="%.1f")
    loss.set(xlabel="Epoch", ylabel="Mean training loss", xticks=epochs, ylim=(0, None))
    accuracy.set(xlabel="Epoch", ylabel="Test accuracy, %", xticks=epochs)
    accuracy.legend(loc="lower right")
    cost.set(ylabel="Training time, CPU seconds")


def draw_mistakes(results: dict[str, Result], test: Digits) -> None:
    panels = plt.figure(figsize=(11, 2.2 * len(results))).subfigures(len(results), squeeze=False)
    for panel, (name, result) in zip(panels.flat, results.items(), strict=True):
        wrong = np.flatnonzero(result.guesses != test.labels)
        panel.suptitle(f"{name}: {len(wrong)} mistakes in {len(test.labels):,}", fontweight="bold")
        shown = wrong[:8]
        draw_guesses(panel, test.images[shown], test.labels[shown], result.guesses[shown])
