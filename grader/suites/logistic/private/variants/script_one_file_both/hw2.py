"""Model-written sample.

One script does both methods, side by side in one figure, with unlabelled axes. Reads data.csv with
pandas, runs past 500 iterations, records the exact error after the step, and reshuffles every epoch
with an unseeded default_rng(). Draws the data first, saves at 1,000 dpi and closes the figure.
"""
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit

df = pd.read_csv("data.csv", names=["x1", "x2", "one", "label"])
X = df[["x1", "x2", "one"]].to_numpy(float)
t = df["label"].to_numpy(float)
rng = np.random.default_rng()

plt.scatter(df.x1, df.x2, c=df.label)
plt.savefig("points.png")

fig, (left, right) = plt.subplots(1, 2, figsize=(7, 3.5))
for lr in (0.01, 0.05, 0.1, 0.3, 0.5):
    w = np.array([0.1, 0.0, 0.0])
    loss = []
    for _ in range(1000):
        w -= lr * X.T @ (expit(X @ w) - t) / len(t)
        loss.append(np.mean(np.logaddexp(0, X @ w) - t * (X @ w)))
    left.plot(np.arange(1, 1001), loss, label=rf"$\eta={lr:.2f}$")

    w = np.array([0.1, 0.0, 0.0])
    loss = []
    for _ in range(600):
        for i in rng.permutation(len(t)):
            w -= lr * (expit(X[i] @ w) - t[i]) * X[i]
        loss.append(np.mean(np.logaddexp(0, X @ w) - t * (X @ w)))
    right.plot(np.arange(1, 601), loss, label=rf"$\eta={lr:.2f}$")

left.legend()
right.legend()
fig.savefig("curves.png", dpi=1000)
plt.close(fig)
