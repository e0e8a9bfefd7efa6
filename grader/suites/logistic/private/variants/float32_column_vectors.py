"""Model-written sample.

float32 throughout; weights and errors come back as (n, 1) columns. Clips probabilities at 1e-7,
lets exp overflow with a warning, records the error after the step, and draws examples with
replacement from np.random. Legend in e-notation, logarithmic y axis, figure saved and closed.
"""
import matplotlib

matplotlib.use("Agg")
import matplotlib.pyplot as plt
import numpy as np

F = np.float32


def col(v):
    return np.array(v, dtype=F).reshape(-1, 1)


def sigmoid(z):
    return 1 / (1 + np.exp(-np.asarray(z, dtype=F)))


def cross_entropy(w, X, t):
    z = np.asarray(X, dtype=F) @ col(w)
    t = col(t)
    yes, no = np.clip(sigmoid(z), 1e-7, 1), np.clip(sigmoid(-z), 1e-7, 1)
    return -np.mean(t * np.log(yes) + (1 - t) * np.log(no))


def gradient_descent(X, t, w0, eta, n_iterations):
    X, t, w = np.asarray(X, dtype=F), col(t), col(w0)
    E = np.zeros((n_iterations, 1), dtype=F)
    for k in range(n_iterations):
        w -= F(eta) * (X.T @ (sigmoid(X @ w) - t)) / len(X)
        E[k] = cross_entropy(w, X, t)
    return w, E


def stochastic_gradient_descent(X, t, w0, eta, n_epochs):
    X, t, w = np.asarray(X, dtype=F), col(t), col(w0)
    E = np.zeros((n_epochs, 1), dtype=F)
    for k in range(n_epochs):
        for n in np.random.randint(0, len(X), size=len(X)):
            x = X[n : n + 1]
            w -= F(eta) * x.T * (sigmoid(x @ w) - t[n])
        E[k] = cross_entropy(w, X, t)
    return w, E


def compare_rates(optimizer, X, t):
    out = {}
    fig, ax = plt.subplots(figsize=(8, 5))
    for eta in (0.01, 0.05, 0.1, 0.3, 0.5):
        out[eta] = optimizer(X, t, np.array([0.1, 0, 0]), eta, 500)[1]
        ax.semilogy(np.arange(1, len(out[eta]) + 1), out[eta], label=f"lr={eta:.0e}")
    ax.set(xlabel="Iteration", ylabel="Cross-entropy (log scale)")
    ax.legend()
    fig.savefig("rates.png", dpi=150)
    plt.close(fig)
    return out
