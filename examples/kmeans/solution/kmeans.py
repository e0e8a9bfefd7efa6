"""k-means clustering."""

import numpy as np


def assign(X, centres):
    """Return, for each row of X, the index of the nearest centre."""
    distances = ((X[:, None] - centres) ** 2).sum(axis=2)
    return distances.argmin(axis=1)


def kmeans(X, centres, n_iterations):
    """Run Lloyd's algorithm from these centres, and return the new ones.

    The mean of no points is NaN, so an empty cluster must be left alone.
    """
    centres = np.array(centres, dtype=float)
    for _ in range(n_iterations):
        labels = assign(X, centres)
        for k in np.unique(labels):
            centres[k] = X[labels == k].mean(axis=0)
    return centres
