"""Model-written sample.

A generator seeded inside the training function; X and Y shuffled in place; a short batch weighted by
its size in both the step and the cost; b as a column, which accuracy relies on; comparisons that
pass keywords and draw a second panel; the logarithm of the costs is plotted; digits as meshes.
"""
import matplotlib.pyplot as plt
import numpy as np
from numpy import add, matmul, multiply


def linear_regression(x, y, w, b, learning_rate, n_epochs):
    costs = []
    for _ in range(n_epochs):
        for xi, yi in zip(x, y):
            step = learning_rate * (add(multiply(w, xi), b) - yi) / len(x)
            w, b = w - step * xi, b - step
        costs.append(np.mean((w * x + b - y) ** 2) / 2)
    return np.array([w]), np.array([b]), costs


def softmax(Z):
    Z -= Z.max(1, keepdims=True)
    np.exp(Z, out=Z)
    return Z / (Z.sum(1, keepdims=True) + 1e-8)


def softmax_regression(X, Y, learning_rate, n_epochs, batch_size):
    rng = np.random.default_rng(0)
    W, b, costs = np.zeros((X.shape[1], Y.shape[1])), np.zeros((Y.shape[1], 1)), []
    for _ in range(n_epochs):
        order = rng.permutation(len(X))
        X[:], Y[:] = X[order], Y[order]
        total = 0
        for start in range(0, len(X), batch_size):
            x, y = X[start:start + batch_size], Y[start:start + batch_size]
            P = softmax(matmul(x, W) + b.T)
            total -= np.sum(y * np.log(P + 1e-5))
            W -= learning_rate * x.T @ (P - y) / batch_size
            b -= learning_rate * (P - y).sum(0)[:, None] / batch_size
        costs.append(total / len(X))
    return W, b, costs


def accuracy(X, Y, W, b):
    return np.mean((W.T @ X.T + b).argmax(0) == Y.argmax(1))


def show_digits(images, labels):
    for image, label in zip(images, labels):
        plt.clf()
        plt.pcolormesh(1 - image.reshape(28, 28)[::-1], cmap="gray")
        plt.title(f"28x28 picture of a {label}.")
        plt.show()


def report(curves):
    _, (bars, lines) = plt.subplots(1, 2)
    bars.bar(list(map(str, curves)), [costs[-1] for costs in curves.values()])
    for rate, costs in curves.items():
        lines.plot(np.log10(costs), "o", label=f"{100 * rate:g}%")
    lines.set(xlabel="epoch", ylabel="log cost")
    lines.legend()
    return curves


def compare_linear_rates(x, y, w, b, n_epochs):
    rates = 0.0001, 0.01, 0.8
    return report({r: linear_regression(x, y, w, b, n_epochs=n_epochs, learning_rate=r)[2] for r in rates})


def compare_softmax_rates(X, Y, n_epochs):
    return report({r: softmax_regression(X, Y, r, n_epochs, batch_size=100)[2] for r in (1e-4, 1e-2, 1)})
