"""Model-written sample.

An extra single-rate starter. It plots one curve and then fails, on a helper that is not there.
"""
import matplotlib.pyplot as plt
import numpy as np
import scipy.special as sps

import plot_utils

data = np.genfromtxt("data.txt")
X, t = data[:, 0:3], data[:, 3]
w = np.array([0.1, 0, 0])
e_all = []
for it in range(500):
    y = sps.expit(X @ w)
    e_all.append(-np.mean(t * np.log(y) + (1 - t) * np.log(1 - y)))
    w = w - 0.5 * X.T @ (y - t) / 200
plt.plot(e_all)
plot_utils.draw_separator(w)
plt.show()
