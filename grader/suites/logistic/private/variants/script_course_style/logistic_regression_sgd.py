"""Model-written sample.

Stochastic descent. Reads data.txt and assumes its 200 rows, shuffles once, records the epoch's
running mean with an epsilon of 1e-5, stops early at 1e-5 and builds the legend afterwards.
"""
import matplotlib.pyplot as plt
import numpy as np
import scipy.special as sps

from plot_utils import name_axes

etas = [0.5, 0.3, 0.1, 0.05, 0.01]
data = np.genfromtxt("data.txt")
np.random.shuffle(data)
X = data[:, 0:3]
t = data[:, 3]

plt.figure()
for eta in etas:
    w = np.array([0.1, 0, 0])
    e_all = []
    for it in range(500):
        y = np.zeros(200)
        for n in range(200):
            y[n] = sps.expit(np.dot(X[n], w))
            w = w - eta * (y[n] - t[n]) * X[n]
        e_all.append(-np.mean(t * np.log(y + 1e-5) + (1 - t) * np.log(1 - y + 1e-5)))
        print("eta", eta, "epoch", it, "error", e_all[-1], "w", w)
        if it > 0 and abs(e_all[-1] - e_all[-2]) < 0.00001:
            break
    plt.plot(e_all)

plt.legend(["eta = %s" % eta for eta in etas])
name_axes("Stochastic gradient descent")
plt.show()
