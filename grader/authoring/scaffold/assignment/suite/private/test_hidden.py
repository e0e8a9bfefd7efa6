"""Nothing in this folder reaches students. Here `rng` follows from the rubric's seed."""

from grader import expect


def test_standardize_any_matrix(student, rng, solution):
    """standardize is right for matrices of any size."""
    for rows, columns in (5, 1), (9, 4):
        X = rng.normal(3, 2, (rows, columns))
        population = solution.standardize(X)
        allowed = {"population": population, "sample": population * (1 - 1 / rows) ** 0.5}
        expect.one_of(student.standardize(X), allowed, "the result")
