"""Model-written sample.

Stochastic descent in plain numbers, which is quick. Records the epoch's running mean.
"""
import math
import random

import matplotlib.pyplot as plt

rows = [[float(v) for v in line.split()] for line in open("data.txt")]


def loss(p, label):
    return -math.log(max(p if label else 1 - p, 1e-9))


for step in (0.5, 0.3, 0.1, 0.05, 0.01):
    a, b, c = 0.1, 0, 0
    curve = []
    for epoch in range(500):
        total = 0
        for x1, x2, one, label in random.sample(rows, 200):
            p = 0.5 + 0.5 * math.tanh((a * x1 + b * x2 + c) / 2)
            total += loss(p, label)
            change = step * (label - p)
            a, b, c = a + change * x1, b + change * x2, c + change
        curve.append(total / 200)
    plt.plot(curve, label=f"eta = {step}")
plt.legend(title="stochastic")
plt.show()
