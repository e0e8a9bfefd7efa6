from grader import expect

SUM = expect.Mistake("summed instead of averaging", "It matches the column sums.")


@expect.diagnoses("mean.*")
def means(student, rng):
    X = rng.normal(size=(5, 2))
    return SUM if expect.is_close(student.column_means(X), X.sum(axis=0)) else None
