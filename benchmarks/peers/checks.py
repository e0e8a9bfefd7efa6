"""The 20 checks that every tool runs: five properties at four network shapes."""

from functools import partial

import numpy as np


def problem(hiddens):
    rng = np.random.default_rng(len(hiddens))
    sizes = [3, *hiddens, 2]
    Ws = [rng.normal(size=(sizes[i] + 1, sizes[i + 1])) / 2 for i in range(len(sizes) - 1)]
    return rng.normal(size=(20, 3)), rng.normal(size=(20, 2)), Ws


def predict(X, Ws):
    for W in Ws[:-1]:
        X = np.tanh(W[0] + X @ W[1:])
    return Ws[-1][0] + X @ Ws[-1][1:]


def helpers(hiddens, student):
    X, T, Ws = problem(hiddens)
    assert np.allclose(student.add_ones(X), np.c_[np.ones(len(X)), X])
    assert np.isclose(student.rmse(predict(X, Ws), T), np.mean((predict(X, Ws) - T) ** 2) ** 0.5)


def weights(hiddens, student):
    shapes = [W.shape for W in student.make_weights(3, hiddens, 2)]
    assert shapes == [W.shape for W in problem(hiddens)[2]]


def forward(hiddens, student):
    X, _, Ws = problem(hiddens)
    assert np.allclose(student.forward(X, Ws)[-1], predict(X, Ws))


def backward(hiddens, student):
    X, T, Ws = problem(hiddens)
    for layer, gradient in enumerate(student.backward(X, T, Ws)):
        losses = []
        for step in (1e-6, -1e-6):
            moved = [W + step * (i == layer) for i, W in enumerate(Ws)]
            losses.append(np.mean((predict(X, moved) - T) ** 2) / 2)
        assert np.isclose(gradient.sum(), (losses[0] - losses[1]) / 2e-6, atol=1e-6)


def train(hiddens, student):
    X, T, Ws = problem(hiddens)
    _, trace = student.train_sgd(X, T, Ws, 0.1, 25)
    assert len(trace) == 25 and trace[-1] < trace[0]


CHECKS = {
    f"{check.__name__}{len(hiddens)}": partial(check, hiddens)
    for check in (helpers, weights, forward, backward, train)
    for hiddens in ([5], [4, 3], [4, 4, 4], [6, 5, 4, 3])
}
