"""Model-written sample.

Dataclass layers in float32; the full mean squared error over N * K; population standard deviation
shaped (1, D); Ws copied; trace recorded before the step, as an array; Glorot normal weights with
zero biases from an unseeded module-level default_rng(); training returns a named tuple.
"""
from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

_rng = np.random.default_rng()


def _f32(a):
    return np.array(a, dtype=np.float32)


class Fit(NamedTuple):
    Ws: list
    stand_parms: dict
    error_trace: np.ndarray


@dataclass
class Layer:
    W: np.ndarray
    hidden: bool
    x: np.ndarray | None = None
    y: np.ndarray | None = None
    grad: np.ndarray | None = None

    def push(self, x):
        self.x = add_ones(x)
        self.y = np.tanh(self.x @ self.W) if self.hidden else self.x @ self.W
        return self.y

    def pull(self, dy):
        dz = dy * (1 - self.y**2) if self.hidden else dy
        self.grad = self.x.T @ dz
        return dz @ self.W[1:].T


def _evaluated(x, Ws):
    layers = [Layer(_f32(W), i < len(Ws)) for i, W in enumerate(Ws, 1)]
    for layer in layers:
        x = layer.push(x)
    return layers


def add_ones(X):
    return np.pad(_f32(X), ((0, 0), (1, 0)), constant_values=1)


def rmse(Y, T):
    return np.sqrt(np.square(_f32(Y) - _f32(T)).mean())


def calc_standardize_parameters(X, T):
    return {
        name + suffix: statistic(_f32(a), axis=0, keepdims=True)
        for name, a in (("X", X), ("T", T))
        for suffix, statistic in (("means", np.mean), ("stds", np.std))
    }


def standardize_X(X, stand_parms):
    return _f32((X - stand_parms["Xmeans"]) / stand_parms["Xstds"])


def standardize_T(T, stand_parms):
    return _f32((T - stand_parms["Tmeans"]) / stand_parms["Tstds"])


def unstandardize_X(Xst, stand_parms):
    return _f32(stand_parms["Xmeans"] + stand_parms["Xstds"] * Xst)


def unstandardize_T(Tst, stand_parms):
    return _f32(stand_parms["Tmeans"] + stand_parms["Tstds"] * Tst)


def make_weights(n_inputs, n_hiddens, n_outputs):
    return [
        _f32(np.vstack([np.zeros(b), _rng.normal(0, np.sqrt(2 / (a + b)), (a, b))]))
        for a, b in zip([n_inputs, *n_hiddens], [*n_hiddens, n_outputs])
    ]


def forward(Xst, Ws):
    return [layer.y for layer in _evaluated(Xst, Ws)]


def backward(Xst, Tst, Ws):
    layers = _evaluated(Xst, Ws)
    dy = 2 * (layers[-1].y - _f32(Tst)) / layers[-1].y.size
    for layer in reversed(layers):
        dy = layer.pull(dy)
    return [layer.grad for layer in layers]


def train_sgd(X, T, Ws, learning_rate, n_epochs):
    parms = calc_standardize_parameters(X, T)
    fit = Fit([_f32(W) for W in Ws], parms, np.zeros(n_epochs, np.float32))
    Xst, Tst = standardize_X(X, parms), standardize_T(T, parms)
    for epoch in range(n_epochs):
        fit.error_trace[epoch] = rmse(use(X, fit.Ws, parms)[-1], T)
        for W, grad in zip(fit.Ws, backward(Xst, Tst, fit.Ws)):
            W -= learning_rate * grad
    return fit


def use(X, Ws, stand_parms):
    *hidden, Yst = forward(standardize_X(X, stand_parms), Ws)
    return [*hidden, unstandardize_T(Yst, stand_parms)]
