import numpy as np

from grader import expect


def test_assign_any_points(student, rng, solution):
    """assign is right for any points and centres."""
    X, centres = rng.normal(size=(200, 4)), rng.normal(size=(5, 4))
    labels = expect.array(student.assign(X, centres), (200,), "the list of indices")
    nearest = solution.assign(X, centres)
    expect.that(np.isin(labels, range(5)).all(), "Each index must be that of a centre.")
    # Distances, not indices, since float32 may break a near tie the other way.
    given, best = (np.linalg.norm(X - centres[k], axis=1) for k in (labels.astype(int), nearest))
    expect.close(given, best, "the distance to the chosen centre")


def test_fit_any_points(student, rng):
    """kmeans repeats both steps, for any points."""
    X = rng.normal(size=(60, 3))
    centres = X[:4].copy()
    for _ in range(3):
        labels = expect.array(student.assign(X, centres), (60,), "the list of indices")
        for k in range(4):
            centres[k] = X[labels == k].mean(axis=0) if k in labels else centres[k]
    expect.close(student.kmeans(X, X[:4], 3), centres, "the array of centres")


def test_fit_empty_cluster(student, rng):
    """A centre with no points stays where it is."""
    X, far = rng.normal(size=(10, 2)), rng.uniform(50, 60, 2)
    result = student.kmeans(X, np.array([X[0], far]), 2)
    expect.close(result, [X.mean(axis=0), far], "the array of centres")
