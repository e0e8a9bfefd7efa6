# Model-written sample work of an invented student.
import numpy


def add_ones(rows):
    return numpy.array([[1.0] + list(row) for row in rows])


def rmse(predicted, actual):
    return float(((predicted - actual) ** 2).mean() ** 0.5)


def calc_standardize_parameters(inputs, targets):
    values = inputs.mean(axis=0), inputs.std(axis=0), targets.mean(axis=0), targets.std(axis=0)
    return dict(zip(["Xmeans", "Xstds", "Tmeans", "Tstds"], values))


def standardize_X(values, table):
    mean, std = table["Xmeans"], table["Xstds"]
    return (values - mean) / std


def unstandardize_X(values, table):
    mean, std = table["Xmeans"], table["Xstds"]
    return values * std + mean


def standardize_T(values, table):
    mean, std = table["Tmeans"], table["Tstds"]
    return (values - mean) / std


def unstandardize_T(values, table):
    mean, std = table["Tmeans"], table["Tstds"]
    return values * std + mean
