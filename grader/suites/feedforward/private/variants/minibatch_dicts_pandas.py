"""Model-written sample.

One pass of shuffled mini-batches of 16 (mean gradient) per iteration; parameters in a dict with
biases apart, set like any weight; part c's W1 and W2 are dicts of weights and bias; mean error,
recorded after the pass; clip at 1e-5; own parameter names; pandas for simple things, and the
history is a DataFrame; one probability per row comes back as (n,); Gaussian centres on a line; an
unused scikit-learn import; a warning; the figure is left open.
"""
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

BATCH = 16


def generateData(n, shape, classes=2, outputs=1, flip=0.0):
    labels = np.resize(np.arange(classes), n)
    np.random.shuffle(labels)
    if shape == "g":
        centre = np.linspace(4, -4, classes)[labels]
        points = centre[:, None] + np.random.randn(n, 2) * 2.4 / classes
    else:
        radius = np.linspace(1, 5, classes)[labels] + np.random.randn(n) * 0.6 / classes
        angle = 2 * np.pi * np.random.random_sample(n)
        points = np.stack([radius * np.sin(angle), radius * np.cos(angle)], axis=1)
    for i in np.flatnonzero(np.random.binomial(1, flip, n)):
        labels[i] = np.random.choice([c for c in range(classes) if c != labels[i]])
    targets = labels[:, None] if outputs == 1 else np.identity(classes)[labels]
    return np.hstack([points, targets])


def plotData(data):
    frame = pd.DataFrame({"x": data[:, 0], "y": data[:, 1]})
    frame["label"] = data[:, 2:] @ np.arange(1, data.shape[1] - 1)
    plt.figure(figsize=(5, 5))
    plt.axhline(0, color="gray", lw=0.5)
    plt.axvline(0, color="gray", lw=0.5)
    for label, group in frame.groupby("label"):
        plt.scatter(group.x, group.y, alpha=0.6, label=str(int(label)))
    plt.legend()


def logistic(z):
    return 0.5 * (1 + np.tanh(z / 2))


def feed(params, inputs, act):
    depth = len(params) // 2
    cache = {"A0": inputs}
    for l in range(1, depth + 1):
        z = cache[f"A{l - 1}"] @ params[f"W{l}"] + params[f"b{l}"]
        if l == depth and z.shape[1] > 1:
            z = np.exp(z - z.max(axis=1)[:, None])
            z /= z.sum(axis=1)[:, None]
        elif l == depth or act in ("S", "sigmoid"):
            z = logistic(z)
        elif act.lower() in ("r", "relu"):
            z = np.where(z > 0, z, 0)
        cache[f"A{l}"] = z
    return z, cache


def row_errors(p, t):
    p = np.clip(p, 1e-5, 1 - 1e-5)
    if t.shape[1] == 1:
        return -np.log(np.where(t == 1, p, 1 - p))[:, 0]
    return -np.log((p * t).sum(axis=1))


def one_pass(params, data, act, lr):
    d = len(params["W1"])
    data = np.random.permutation(data)
    for start in range(0, len(data), BATCH):
        batch = data[start:start + BATCH]
        p, cache = feed(params, batch[:, :d], act)
        dz = (p - batch[:, d:]) / len(batch)
        grads = {}
        for l in range(len(params) // 2, 0, -1):
            a = cache[f"A{l - 1}"]
            grads[f"W{l}"], grads[f"b{l}"] = a.T @ dz, dz.sum(axis=0, keepdims=True)
            dz = dz @ params[f"W{l}"].T
            if act in ("S", "sigmoid"):
                dz *= a - a * a
            elif act.lower() in ("r", "relu"):
                dz[a <= 0] = 0
        for name in params:
            params[name] = params[name] - lr * grads[name]


def new_params(sizes, fill):
    params = {}
    for l in range(1, len(sizes)):
        params[f"W{l}"] = fill((sizes[l - 1], sizes[l]))
        params[f"b{l}"] = fill((1, sizes[l]))
    return params


def train(data, n_in, n_hidden, n_out, act, epochs):
    if n_out > 1:
        warnings.warn("several outputs have not been tuned")
    p = new_params([n_in, n_hidden, n_out], lambda s: 0.1 * np.random.randn(*s))
    for _ in range(epochs):
        one_pass(p, data, act, 0.03)
    return {"weights": p["W1"], "bias": p["b1"]}, {"weights": p["W2"], "bias": p["b2"]}


def predict(data, first, second, n_in, n_hidden, n_out, act, verbose):
    params = dict(W1=first["weights"], b1=first["bias"], W2=second["weights"], b2=second["bias"])
    p, _ = feed(params, data[:, :n_in], act)
    out = np.column_stack([p, row_errors(p, data[:, n_in:])])
    if verbose:
        print(pd.DataFrame(out).describe())
    return out


class Model(object):
    def __init__(self, n_in=2, n_out=1, width=2, depth=2, act="R"):
        self.numInputs, self.numOutputs, self.layerSize = n_in, n_out, width
        self.numHiddenLayers, self.activationType = depth, act
        self.sizes = [n_in] + [width] * depth + [n_out]
        self.history = None

    def setWeights(self, c):
        self.params = new_params(self.sizes, lambda s: c * np.ones(s))

    def initWeights(self, mu, sigma):
        self.params = new_params(self.sizes, lambda s: mu + sigma * np.random.randn(*s))

    def setInput(self, data):
        self.training = data.copy()

    def setTest(self, data):
        self.held_out = data.copy()

    def score(self, data):
        p, _ = feed(self.params, data[:, :self.numInputs], self.activationType)
        return row_errors(p, data[:, self.numInputs:]).mean()

    def train(self, epochs, lr):
        log = []
        for _ in range(epochs):
            one_pass(self.params, self.training, self.activationType, lr)
            log.append([self.score(self.training), self.score(self.held_out)])
        self.history = pd.DataFrame(log, columns=["train", "test"])
        return self.history

    def test(self):
        return self.score(self.held_out)

    def predict(self, inputs):
        p, _ = feed(self.params, inputs, self.activationType)
        return p.ravel() if self.numOutputs == 1 else p
