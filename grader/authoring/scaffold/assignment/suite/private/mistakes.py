"""A hint is given only when its mistake reproduces the student's answer."""

from grader import expect

WHOLE_MATRIX = expect.Mistake(
    "took one mean for the whole matrix",
    "It matches subtracting one mean from every entry. Each column has a mean of its own.",
)


@expect.diagnoses("standardize.*")
def one_mean(student, rng):
    X = rng.normal([0, 5], 1, (6, 2))
    mistaken = {ddof: (X - X.mean()) / X.std(axis=0, ddof=ddof) for ddof in (0, 1)}
    return WHOLE_MATRIX if expect.match(student.standardize(X), mistaken) else None
