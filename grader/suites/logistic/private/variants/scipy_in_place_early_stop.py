"""Model-written sample.

scipy's expit, pandas for loading, an unused scikit-learn import. Clips at 1e-5, updates w0 in
place (compare_rates passes copies), records the error before the step and stops early once two
errors differ by less than 1e-5. Shuffles once, with np.random. Mathtext legend; the figure is left
open. Top-level experiments, unguarded, sit between the functions.
"""
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scipy.special as sps
from sklearn.linear_model import LogisticRegression

tol = 1e-5
w_init = np.array([0.1, 0.0, 0.0])
sigmoid = sps.expit

frame = pd.read_csv("data/logistic.csv", header=None)
X = frame.iloc[:, :3].to_numpy()
t = frame.iloc[:, 3].to_numpy()
print(frame.describe())


def cross_entropy(w, X, t):
    y = np.clip(sigmoid(np.dot(X, w)), 1e-5, 1 - 1e-5)
    return -np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))


print("starting error", cross_entropy(w_init, X, t))


def converged(e_all):
    return len(e_all) > 1 and abs(e_all[-1] - e_all[-2]) < tol


def gradient_descent(X, t, w, eta, max_iter):
    e_all = []
    while len(e_all) < max_iter and not converged(e_all):
        e_all.append(cross_entropy(w, X, t))
        w -= eta * np.mean((sigmoid(np.dot(X, w)) - t) * X.T, axis=1)
    return w, e_all


def stochastic_gradient_descent(X, t, w, eta, max_iter):
    order = np.random.permutation(len(t))
    X, t = X[order], t[order]
    e_all = []
    while len(e_all) < max_iter and not converged(e_all):
        e_all.append(cross_entropy(w, X, t))
        for x_n, t_n in zip(X, t):
            w -= eta * (sigmoid(x_n.dot(w)) - t_n) * x_n
    return w, e_all


etas = [0.5, 0.3, 0.1, 0.05, 0.01]


def compare_rates(optimizer, X, t):
    curves = {eta: optimizer(X, t, w_init.copy(), eta, 500)[1] for eta in etas}
    plt.figure()
    for eta, e_all in curves.items():
        plt.plot(e_all, label=r"$\eta_{0} = %.3f$" % eta)
    plt.xlabel("Epoch")
    plt.ylabel("Negative log likelihood")
    plt.legend(loc="upper right")
    return curves


batch = compare_rates(gradient_descent, X, t)
for repeat in range(100):
    print(pd.Series({k: v[-1] for k, v in compare_rates(stochastic_gradient_descent, X, t).items()}))
