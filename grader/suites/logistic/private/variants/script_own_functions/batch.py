"""Model-written sample.

A script that uses two of the template's names, one of them with other arguments.
"""
import matplotlib.pyplot as plt
import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def gradient_descent(rate):
    w, losses = np.array([0.1, 0, 0]), []
    for _ in range(500):
        y = sigmoid(X @ w)
        losses.append(-np.mean(t * np.log(y) + (1 - t) * np.log(1 - y)))
        w -= rate * X.T @ (y - t) / len(t)
    return losses


data = np.loadtxt("data/logistic.csv", delimiter=",")
X, t = data[:, :3], data[:, 3]
for eta in [0.5, 0.3, 0.1, 0.05, 0.01]:
    plt.plot(gradient_descent(eta), label=str(eta))
plt.legend(title="batch")
plt.show()
