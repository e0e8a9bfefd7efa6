"""Model-written sample. Plain loops and lists."""


def column_means(X):
    return [sum(column) / len(column) for column in zip(*X)]


def rescale(X):
    top = max(abs(value) for row in X for value in row)
    return [[value / top for value in row] for row in X]
