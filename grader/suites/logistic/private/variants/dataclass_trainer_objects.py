"""Model-written sample.

Dataclasses, generators and a NamedTuple result. An exact loss by logaddexp, a sigmoid by tanh,
a module-level unseeded default_rng(). The batch error is recorded after the step; the stochastic
error is the epoch's running mean, reshuffled every epoch. A helper returns a bare Figure, made
without pyplot, whose figure-level legend writes the rates as powers of ten. Has a main guard.
"""
from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

RNG = np.random.default_rng()


class Fit(NamedTuple):
    w: np.ndarray
    errors: np.ndarray


@dataclass(frozen=True)
class Config:
    rates: tuple[float, ...] = (0.5, 0.3, 0.1, 0.05, 0.01)
    start: tuple[float, ...] = (0.1, 0.0, 0.0)
    iterations: int = 500


def sigmoid(z):
    return 0.5 + 0.5 * np.tanh(np.asarray(z) / 2)


def _loss(logits, targets):
    return float(np.mean(np.logaddexp(0, logits) - targets * logits))


def cross_entropy(w, X, t, /):
    return _loss(X @ w, t)


@dataclass
class Trainer:
    X: np.ndarray
    t: np.ndarray
    w: np.ndarray
    eta: float

    def run(self, n: int) -> Fit:
        errors = np.fromiter(islice(self, n), float)
        return Fit(self.w, errors)


class Batch(Trainer):
    def __iter__(self):
        while True:
            self.w = self.w + self.eta * (self.t - sigmoid(self.X @ self.w)) @ self.X / len(self.t)
            yield cross_entropy(self.w, self.X, self.t)


class Online(Trainer):
    def __iter__(self):
        logits = np.empty(len(self.t))
        while True:
            for i in RNG.permutation(len(self.t)):
                logits[i] = z = self.X[i] @ self.w
                self.w = self.w + self.eta * (self.t[i] - sigmoid(z)) * self.X[i]
            yield _loss(logits, self.t)


def gradient_descent(features, targets, initial, step_size, steps, /) -> Fit:
    return Batch(features, targets, initial, step_size).run(steps)


def stochastic_gradient_descent(features, targets, initial, step_size, steps, /) -> Fit:
    return Online(features, targets, initial, step_size).run(steps)


def _power_of_ten(rate: float) -> str:
    mantissa, exponent = f"{rate:.0e}".split("e")
    return rf"$\eta = {mantissa} \times 10^{{{int(exponent)}}}$"


def draw(curves) -> Figure:
    figure = Figure(layout="constrained")
    axes = figure.add_subplot(xlabel="pass over the data", ylabel="$E(w)$")
    handles = [axes.plot(errors)[0] for errors in curves.values()]
    figure.legend(handles, [_power_of_ten(rate) for rate in curves], loc="outside right upper")
    return figure


def compare_rates(optimizer, X, t, *, config=Config()):
    curves = {}
    for rate in config.rates:
        _, curves[rate] = optimizer(X, t, np.array(config.start), rate, config.iterations)
    draw(curves).savefig("learning_curves.svg")
    return curves


if __name__ == "__main__":
    table = np.loadtxt("data/logistic.csv", delimiter=",")
    for method in (gradient_descent, stochastic_gradient_descent):
        compare_rates(method, table[:, :3], table[:, 3])
