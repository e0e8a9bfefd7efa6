"""Model-written sample.

Stochastic descent under a name that says nothing. Plain lists, with data.csv read by a helper
module. Draws with replacement from random, clips at 1e-5, and records the error over all rows
before each epoch. Labels in e-notation, unlabelled axes, figure left open.
"""
import random

import matplotlib.pyplot as plt

from stuff import *

for rate in rates:
    w = [0.1, 0, 0]
    errs = []
    for epoch in range(500):
        errs.append(error(w))
        for step in range(200):
            r = random.choice(rows)
            d = prob(w, r) - r[3]
            w = [w[0] - rate * d * r[0], w[1] - rate * d * r[1], w[2] - rate * d * r[2]]
    plt.plot(errs, label="%.0e" % rate)
plt.legend()
