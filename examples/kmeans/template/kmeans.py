"""k-means clustering

The tasks are in README.md. Fill in each stub.
"""

import numpy as np

# Part assign: The nearest centre


def assign(X, centres):
    """Return, for each row of X, the index of the nearest centre."""
    raise NotImplementedError


# Part fit: Lloyd's algorithm


def kmeans(X, centres, n_iterations):
    """Run Lloyd's algorithm from these centres, and return the new ones."""
    raise NotImplementedError
