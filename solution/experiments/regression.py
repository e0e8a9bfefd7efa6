"""The published example, and one to four hidden layers on the same curve."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from tqdm import tqdm

from .. import regression
from ..arrays import Array
from .output import print_reproduction, print_table, save

EPOCHS, RATE, UNITS = 10_000, 0.1, 10


def run(out: Path) -> None:
    X = np.linspace(0, 10, 100)[:, None]
    T = curve(X) + np.random.normal(0, 0.5, X.shape)
    X_test = np.linspace(0, 10, 500)[:, None]

    traces, predictions = {}, {}
    for depth in tqdm(range(1, 5), "Training", unit="network"):
        Ws = regression.make_weights(1, [UNITS] * depth, 1)
        Ws, stand_parms, traces[depth] = regression.train_sgd(X, T, Ws, RATE, EPOCHS)
        predictions[depth] = regression.use(X_test, Ws, stand_parms)[-1]

    print_reproduction("The published example", published_example(), places=8)
    print_table(
        f"Hidden layers of {UNITS} units, after {EPOCHS:,} epochs at rate {RATE}",
        ["hidden layers", "training RMSE", "RMSE against the true curve"],
        [
            (depth, f"{traces[depth][-1]:.3f}", f"{regression.rmse(Y, curve(X_test)):.3f}")
            for depth, Y in predictions.items()
        ],
    )

    _, grid = plt.subplots(2, 2, figsize=(11, 7), sharex=True, sharey=True)
    for axes, (depth, Y) in zip(grid.flat, predictions.items(), strict=True):
        axes.plot(X, T, ".", color="grey")
        axes.plot(X_test, Y, color=f"C{depth - 1}", linewidth=2.5)
        axes.set(title=f"Hidden layers: {depth}", xlabel="X", ylabel="T")
        axes.label_outer()
    save(out / "fits.png", f"The same data and {EPOCHS:,} epochs, at four depths")

    _, axes = plt.subplots()
    for depth, trace in traces.items():
        axes.plot(trace, label=str(depth))
    axes.axhline(0.5, color="grey", linestyle=":", label="noise in T")
    axes.set(xlabel="Epoch", ylabel="Training RMSE, in the units of T", ylim=(0, None))
    axes.legend(title="Hidden layers")
    save(out / "traces.png", "Error during training, at four depths")


def curve(X: Array) -> Array:
    T: Array = 20 + X + 4 * np.sin(1.2 * X)
    return T


def published_example() -> list[tuple[str, float, float]]:
    """Return rows of a value's name, what the original course prints for it, and what we get."""
    X = np.arange(5.0)[:, None]
    T = (X - 2) ** 3
    np.random.seed(42)
    Ws = regression.make_weights(1, [2, 3], 1)
    stand_parms = regression.calc_standardize_parameters(X, T)
    Xst, Tst = regression.standardize_X(X, stand_parms), regression.standardize_T(T, stand_parms)
    gradient = regression.backward(Xst, Tst, Ws)[0]
    Y = regression.use(X, Ws, stand_parms)[-1]
    arrays = [
        ("Tstds", [5.09901951], stand_parms["Tstds"]),
        ("first weights", [-0.17742707, 0.63740628, 0.32808898, 0.13952417], Ws[0]),
        ("first gradient", [0.02036822, -0.01636089, 0.12862245, 0.0892945], gradient),
        ("predictions", [0.49705891, 0.31252744, 0.09899728, -0.13227391, -0.36215388], Y),
    ]
    return [
        (f"{name} [{index}]", published[index], float(value))
        for name, published, ours in arrays
        for index, value in enumerate(ours.flat)
    ]
