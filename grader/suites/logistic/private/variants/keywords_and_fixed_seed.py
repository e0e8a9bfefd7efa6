"""Model-written sample.

compare_rates passes keywords of its own, uses the optimizer's name, counts on a list of errors and
draws a second panel. Stochastic descent seeds itself, so every call has the same order, and records
the mean of cross_entropy on single rows just after their steps.
"""
import matplotlib.pyplot as plt
import numpy as np


def sigmoid(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


def cross_entropy(w, X, t):
    y = sigmoid(X.dot(w))
    return -np.log(np.maximum(np.where(t == 1, y, 1 - y), 1e-5)).sum() / len(y)


def gradient_descent(X, t, start, lr, steps, verbose=False):
    w, errors = np.array(start, dtype=float), []
    for _ in range(steps):
        w = w - lr * (sigmoid(X.dot(w)) - t).dot(X) / len(t)
        errors.append(cross_entropy(w, X, t))
        if len(errors) > 1 and abs(errors[-1] - errors[-2]) < 1e-5:
            break
    return w, errors


def stochastic_gradient_descent(X, t, start, lr, steps, verbose=False):
    rng = np.random.default_rng(0)
    w, errors = np.array(start, dtype=float), []
    for _ in range(steps):
        total = 0
        for i in rng.permutation(len(t)):
            w = w - lr * (sigmoid(X[i].dot(w)) - t[i]) * X[i]
            total += cross_entropy(w, X[i : i + 1], t[i : i + 1])
        errors.append(total / len(t))
    return w, errors


def compare_rates(optimizer, X, t):
    figure, (whole, best) = plt.subplots(1, 2)
    results = {}
    for lr in (0.5, 0.3, 0.1, 0.05, 0.01):
        _, errors = optimizer(X, t, steps=500, lr=lr, start=[0.1, 0, 0], verbose=False)
        results[lr] = errors
        whole.plot(errors, label=f"{100 * lr:g}%")
        best.plot(errors.index(min(errors)), min(errors), "o")
    whole.set(xlabel="step", ylabel="error", title=optimizer.__name__.replace("_", " "))
    whole.legend()
    return results
