import numpy as np

from grader import expect

MANHATTAN = expect.Mistake(
    "summed absolute differences",
    "It matches the Manhattan distance. The handout asks for the straight-line distance.",
)


@expect.diagnoses("assign.*")
def manhattan(student, rng):
    X, centres = rng.normal(size=(200, 4)), rng.normal(size=(5, 4))
    mistaken = np.abs(X[:, None] - centres).sum(axis=2).argmin(axis=1)
    return MANHATTAN if expect.is_close(student.assign(X, centres), mistaken) else None
