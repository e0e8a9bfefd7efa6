"""Model-written sample.

A helper module that reads data.csv on import, with the csv module, and clips at 1e-5.
"""
import csv
import math

rates = [0.5, 0.3, 0.1, 0.05, 0.01]
with open("data.csv") as f:
    rows = [[float(v) for v in line] for line in csv.reader(f) if line]


def prob(w, r):
    return 0.5 + 0.5 * math.tanh((w[0] * r[0] + w[1] * r[1] + w[2] * r[2]) / 2)


def error(w):
    total = 0
    for r in rows:
        p = prob(w, r) if r[3] == 1 else 1 - prob(w, r)
        total -= math.log(max(p, 1e-5))
    return total / len(rows)
