"""The data sets, and what each activation makes of them."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from tqdm import tqdm

from ..arrays import Array
from ..feedforward import Model, generateData
from ..plots import scatter_classes
from .output import print_table, save, shade_regions

SHAPES = {"g": "Gaussians", "c": "circles"}
ACTIVATIONS = {"L": "linear", "S": "sigmoid", "R": "ReLU"}
PROBLEMS = [("g", 4), ("c", 2), ("c", 3)]
UNITS, STEPS, RATE = 12, 4000, 0.1


class Trial(NamedTuple):
    title: str
    model: Model
    errors: Array
    points: Array
    labels: Array

    def accuracy(self) -> float:
        return float(np.mean(self.model.predict(self.points).argmax(axis=1) == self.labels))


def run(out: Path) -> None:
    draw_data_sets()
    save(out / "data.png", "Generated data, with clean labels and with 20% corrupted")

    trials = []
    for shape, n_classes in tqdm(PROBLEMS, "Training", unit="data set"):
        data = generateData(600, shape, n_classes, n_classes)
        trials += [try_activation(f"{n_classes} {SHAPES[shape]}", data, a) for a in ACTIVATIONS]
    print_table(
        f"Two hidden layers of {UNITS} units, after {STEPS:,} steps at rate {RATE}",
        ["", "training error", "test error", "test accuracy"],
        [(t.title, *(f"{e:.3f}" for e in t.errors[-1]), f"{t.accuracy():.1%}") for t in trials],
    )
    draw_regions(trials)
    save(out / "regions.png", "Decision regions: linear layers cannot enclose a circle")
    draw_errors(trials)
    save(out / "errors.png", "Error during gradient descent")


def try_activation(problem: str, data: Array, activation: str) -> Trial:
    training_set, test_set = np.split(data, 2)
    model = Model(2, data.shape[1] - 2, UNITS, 2, activation)
    model.setInput(training_set)
    model.setTest(test_set)
    errors = model.train(STEPS, RATE)
    title = f"{problem}, {ACTIVATIONS[activation]}"
    return Trial(title, model, errors, test_set[:, :2], test_set[:, 2:].argmax(axis=1))


def draw_data_sets() -> None:
    _, grid = plt.subplots(4, 4, figsize=(11, 11), sharex=True, sharey=True)
    for row, (shape, noise) in zip(grid, product(SHAPES, [0.0, 0.2]), strict=True):
        row[0].set_ylabel(f"{SHAPES[shape]}, noise {noise:g}")
        for n_classes, axes in enumerate(row, start=2):
            data = generateData(400, shape, n_classes, n_classes, noise)
            scatter_classes(axes, data[:, :2], data[:, 2:].argmax(axis=1))
            axes.set(xlim=(-6.5, 6.5), ylim=(-6.5, 6.5))
    for n_classes, axes in enumerate(grid[0], start=2):
        axes.set_title(f"{n_classes} classes")


def draw_regions(trials: list[Trial]) -> None:
    _, grid = plt.subplots(3, 3, figsize=(10.5, 11), sharex=True, sharey=True)
    for axes, trial in zip(grid.flat, trials, strict=True):
        shade_regions(axes, trial.model.predict, -6.5, 6.5)
        scatter_classes(axes, trial.points, trial.labels)
        axes.set_title(f"{trial.title}: {trial.accuracy():.0%}")


def draw_errors(trials: list[Trial]) -> None:
    figure, grid = plt.subplots(3, 3, figsize=(11, 8), sharex=True, sharey="row")
    for axes, trial in zip(grid.flat, trials, strict=True):
        iterations = np.arange(1, len(trial.errors) + 1)
        axes.semilogx(iterations, trial.errors[:, 0], label="training")
        axes.semilogx(iterations, trial.errors[:, 1], "--", label="test")
        axes.set_title(trial.title)
    grid[0, 0].legend()
    figure.supxlabel("Iteration")
    figure.supylabel("Mean cross-entropy")
