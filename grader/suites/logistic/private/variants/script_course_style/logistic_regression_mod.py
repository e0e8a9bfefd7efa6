"""Model-written sample.

Batch descent. Reads data.txt, uses scipy and a helper module, prints every iteration, records the
error before the step, stops early at 1e-5 and builds the legend afterwards. A second figure traces
the weights with a few thousand separate line segments.
"""
import matplotlib.pyplot as plt
import numpy as np
import scipy.special as sps

import plot_utils

max_iter = 500
tol = 0.00001
etas = [0.5, 0.3, 0.1, 0.05, 0.01]

data = np.genfromtxt("data.txt")
X = data[:, 0:3]
t = data[:, 3]

legend = []
for eta in etas:
    w = np.array([0.1, 0, 0])
    e_all = []
    for it in range(max_iter):
        y = sps.expit(np.dot(X, w))
        e = -np.mean(t * np.log(y) + (1 - t) * np.log(1 - y))
        e_all.append(e)
        w_old = w
        w = w - eta * np.mean((y - t) * X.T, axis=1)
        plt.figure(2)
        plot_utils.draw_step(w_old, w)
        print("epoch {0:d}, negative log-likelihood {1:.4f}, w={2}".format(it, e, w))
        if it > 0 and abs(e - e_all[it - 1]) < tol:
            break
    plt.figure(1)
    plt.plot(e_all)
    legend.append(str(eta))

plt.figure(1)
plt.legend(legend)
plot_utils.name_axes("Batch gradient descent")
plt.show()
