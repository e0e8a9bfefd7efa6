"""Model-written sample.

About as slow as correct work gets: loops over numpy's scalars, with np.clip and np.exp on each.
It counts on the last column being ones.
"""
import matplotlib.pyplot as plt
import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))


def predict(w, x):
    z = w[-1]
    for j in range(len(w) - 1):
        z += w[j] * x[j]
    return sigmoid(z)


def cross_entropy(w, X, t):
    total = 0
    for i in range(len(X)):
        y = np.clip(predict(w, X[i]), 1e-9, 1 - 1e-9)
        total -= t[i] * np.log(y) + (1 - t[i]) * np.log(1 - y)
    return total / len(X)


def gradient_descent(X, t, w0, eta, n_iterations):
    w, errors = np.array(w0), []
    for _ in range(n_iterations):
        gradient = np.zeros(len(w))
        for i in range(len(X)):
            miss = predict(w, X[i]) - t[i]
            for j in range(len(w)):
                gradient[j] += miss * X[i][j]
        w = w - eta * gradient / len(X)
        errors.append(cross_entropy(w, X, t))
    return w, errors


def stochastic_gradient_descent(X, t, w0, eta, n_epochs):
    w, errors = np.array(w0), []
    for _ in range(n_epochs):
        for i in np.random.permutation(len(X)):
            miss = predict(w, X[i]) - t[i]
            w[-1] -= eta * miss
            for j in range(len(w) - 1):
                w[j] -= eta * miss * X[i][j]
        errors.append(cross_entropy(w, X, t))
    return w, errors


def compare_rates(optimizer, X, t):
    curves = {}
    for rate in [0.5, 0.3, 0.1, 0.05, 0.01]:
        curves[rate] = optimizer(X, t, np.array([0.1, 0, 0]), rate, 500)[1]
        plt.plot(curves[rate], label=f"{rate}")
    plt.title(optimizer.__name__.replace("_", " "))
    plt.xlabel("Iteration")
    plt.ylabel("Error")
    plt.legend()
    plt.show()
    return curves
