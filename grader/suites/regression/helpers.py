"""Judges for the helper functions. Each calls one function on a case, and raises Failure."""

from typing import Any, NamedTuple

import numpy as np

from grader import expect

from .cases import Case

KEYS = ("Xmeans", "Xstds", "Tmeans", "Tstds")
SCALERS = ("standardize_X", "standardize_T", "unstandardize_X", "unstandardize_T")
Statistics = dict[str, np.ndarray]


class Scaling(NamedTuple):
    """A `stand_parms` to pass to the student, and the numbers in it."""

    stand_parms: dict[str, Any]
    values: Statistics

    def standard(self, name: str, data: np.ndarray) -> np.ndarray:
        return np.asarray((data - self.values[f"{name}means"]) / self.values[f"{name}stds"])

    def original(self, name: str, data: np.ndarray) -> np.ndarray:
        return np.asarray(data * self.values[f"{name}stds"] + self.values[f"{name}means"])


def true_statistics(X: np.ndarray, T: np.ndarray) -> Statistics:
    return dict(zip(KEYS, (X.mean(0), X.std(0), T.mean(0), T.std(0)), strict=True))


def read_statistics(stand_parms: Any, case: Case) -> Statistics:
    """The four entries, each shaped (columns,)."""
    found = {}
    for key, value in expect.mapping(stand_parms, KEYS, "stand_parms").items():
        if isinstance(value, list | np.ndarray) and getattr(value, "shape", None) != ():
            value = value[0] if len(value) == 1 else value  # It may be shaped (1, columns).
        columns = (case.X if key[0] == "X" else case.T).shape[1]
        shape = () if columns == 1 else (columns,)
        found[key] = expect.array(value, shape, f"stand_parms['{key}']").reshape(columns)
    return found


def ddof_of(values: Statistics, case: Case) -> int:
    """0 for population deviations and 1 for sample ones. Fails unless one explains them all."""
    true, rows = true_statistics(case.X, case.T), len(case.X)
    factors = 1, (rows / (rows - 1)) ** 0.5
    ddof = int(values["Xstds"][0] > true["Xstds"][0] * sum(factors) / 2)
    for key in KEYS:
        expected = true[key] * factors[ddof] if key.endswith("stds") else true[key]
        expect.close(values[key], expected, f"stand_parms['{key}']")
    return ddof


def own_scaling(student: Any, case: Case) -> Scaling:
    """The student's own statistics if they are right, as their code may rely on that layout."""
    try:
        stand_parms = expect.keep(student.calc_standardize_parameters, case.X, case.T)
        try:
            values = read_statistics(stand_parms, case)
        except expect.Failure:  # A handle, such as that of a pandas Series, shows no numbers.
            values = read_statistics(student.calc_standardize_parameters(case.X, case.T), case)
        ddof_of(values, case)
    except expect.Failure as failure:
        if failure.outcome != "failed" or isinstance(failure, expect.Forbidden):
            raise
        stand_parms = values = true_statistics(case.X, case.T)
    return Scaling(stand_parms, values)


def add_ones(student: Any, case: Case) -> None:
    expected = np.insert(case.Xst, 0, 1, axis=1)
    expect.close(student.add_ones(case.Xst), expected, "the result of add_ones")


def rmse(student: Any, case: Case) -> None:
    Y, T = case.layers[-1], case.Tst
    expect.close(student.rmse(Y, T), np.sqrt(np.mean((Y - T) ** 2)), "the result of rmse")


def statistics(student: Any, case: Case) -> int:
    stand_parms = student.calc_standardize_parameters(case.X, case.T)
    return ddof_of(read_statistics(stand_parms, case), case)


def scaler(student: Any, case: Case, name: str, scaling: Scaling) -> None:
    """One of SCALERS, on other rows than those that the statistics came from."""
    standard = case.Xst if name[-1] == "X" else case.Tst
    original = scaling.original(name[-1], standard)
    given, expected = (standard, original) if name.startswith("un") else (original, standard)
    result = getattr(student, name)(given, scaling.stand_parms)
    # float32 rounds at the size of the means, even where the result is near zero.
    expect.close(result, expected, f"the result of {name}", atol=1e-4)
