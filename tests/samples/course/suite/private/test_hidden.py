from grader import expect


def test_mean_random(student, rng, solution):
    """column_means is right for any matrix."""
    X = rng.normal(size=(7, 3))
    expect.close(student.column_means(X), solution.column_means(X), "the result")


def test_scale_random(student, rng, solution):
    """rescale is right for any matrix."""
    X = rng.normal(size=(7, 3))
    expect.close(student.rescale(X), solution.rescale(X), "the result")
