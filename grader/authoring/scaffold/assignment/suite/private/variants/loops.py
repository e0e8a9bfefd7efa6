"""Correct work in another style: a loop, and the sample standard deviation."""

import numpy as np


def standardize(data):
    columns = []
    for column in data.T:
        columns.append((column - column.mean()) / column.std(ddof=1))
    return np.array(columns).T
