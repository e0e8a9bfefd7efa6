import numpy as np

from grader import expect

POINTS = np.array([[0.0, 0.0], [0.0, 2.0], [3.0, 3.0], [9.0, 1.0]])
CENTRES = np.array([[0.0, 0.0], [3.0, 2.0]])


def test_assign_example(student):
    """assign finds the nearest centre for four points."""
    expect.close(student.assign(POINTS, CENTRES), [0, 0, 1, 1], "the list of indices")


def test_fit_example(student):
    """One iteration of kmeans moves each centre to the mean of its points."""
    expect.close(student.kmeans(POINTS, CENTRES, 1), [[0, 1], [6, 2]], "the array of centres")
