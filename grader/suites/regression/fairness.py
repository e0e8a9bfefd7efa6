"""One bug costs once: a function is not blamed for the earlier functions that it relies on.

A failed call gets a second chance only if an earlier function is wrong on the same case. That
function's own part checks that case too, so the bug is always charged somewhere.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np

from grader import expect

from . import helpers, network
from .cases import Case
from .helpers import Scaling

Result = TypeVar("Result")
MAX_DATA, MAX_MATRIX = 2000, 50  # Entries in what a stand-in is passed.


def _to_scale(direction: Callable[[Any, Case], float]) -> Callable[[Any, Case], float]:
    def judge(student: Any, case: Case) -> float:
        network.one_scale([scale := direction(student, case)], [case])
        return scale

    return judge


def _scaling_stand_in(name: str) -> Callable[[np.ndarray, Any], np.ndarray]:
    convert = Scaling.original if name.startswith("un") else Scaling.standard
    return lambda data, values: convert(Scaling(values, values), name[-1], data)


STAND_INS: dict[str, Callable[..., Any]] = {
    "add_ones": lambda X: np.concatenate([np.ones((len(X), 1)), X], axis=1),
    "rmse": lambda Y, T: np.sqrt(np.mean((Y - T) ** 2)),
    "calc_standardize_parameters": helpers.true_statistics,
    **{name: _scaling_stand_in(name) for name in helpers.SCALERS},
}


class Fairly:
    """Judges the cases of one check. Stand-ins stay in place until the case is decided."""

    def __init__(self, student: Any, sandbox: expect.Sandbox) -> None:
        self.student, self.sandbox = student, sandbox
        self._stand_ins_helped = False

    def forward(self, case: Case) -> None:
        self.judge(case, ["add_ones"], network.forward)

    def direction(self, case: Case) -> None:
        self.judge(case, ["add_ones", "forward"], network.backward, network.backward_of_own_forward)

    def backward(self, cases: list[Case]) -> None:
        """Direction and size, at one scale for all the cases."""
        judges = _to_scale(network.backward), _to_scale(network.backward_of_own_forward)
        network.one_scale([self.judge(c, ["add_ones", "forward"], *judges) for c in cases], cases)

    def use(self, case: Case, which: slice = network.EVERY_LAYER) -> None:
        scaling = helpers.own_scaling(self.student, case)
        self.judge(
            case,
            ["add_ones", "standardize_X", "unstandardize_T", "forward"],
            lambda student, case: network.use(student, case, scaling, which),
            lambda student, case: network.use_of_own_forward(student, case, scaling, which),
        )

    def judge(
        self,
        case: Case,
        earlier: list[str],
        strictly: Callable[[Any, Case], Result],
        by_own_functions: Callable[[Any, Case], Result] | None = None,
    ) -> Result:
        # What the last case needed, this one likely does too, so that saves a run.
        if self._stand_ins_helped and (wrong := list(self._wrong(earlier, case))):
            with suppress(expect.Failure):
                return self._with_stand_ins(wrong, case, strictly)
        self._stand_ins_helped = False
        try:
            return strictly(self.student, case)
        except expect.Failure as failure:
            if failure.outcome != "failed" or isinstance(failure, expect.Forbidden):
                raise
            first = failure
        if wrong := list(self._wrong(earlier, case)):
            try:
                return self._with_stand_ins(wrong, case, strictly)
            except expect.Failure as failure:
                if type(failure) is expect.Failure and failure.message != first.message:
                    first = failure  # What would still be wrong once the others are fixed.
                    first.message += " This is with your earlier functions corrected."
            if by_own_functions is not None:
                with suppress(expect.Failure):
                    return by_own_functions(self.student, case)
        with suppress(expect.Failure):
            strictly(self.student, case)  # A report shows the last call that was made.
        raise first

    def _wrong(self, names: list[str], case: Case) -> Iterator[str]:
        scaling = cache(lambda: helpers.own_scaling(self.student, case))

        def scaler(name: str, student: Any, case: Case) -> None:
            helpers.scaler(student, case, name, scaling())

        judges: dict[str, Callable[[Any, Case], object]] = {
            "add_ones": helpers.add_ones,
            "rmse": helpers.rmse,
            "calc_standardize_parameters": helpers.statistics,
            **{name: partial(scaler, name) for name in helpers.SCALERS},
            "forward": network.forward,
            "backward": _to_scale(network.backward),
            "use": lambda student, case: network.use(student, case, scaling(), network.EVERY_LAYER),
        }
        for name in names:
            try:
                judges[name](self.student, case)
            except expect.Failure:
                yield name

    def _with_stand_ins(
        self, wrong: list[str], case: Case, strictly: Callable[[Any, Case], Result]
    ) -> Result:
        stand_ins, originals = {**STAND_INS, **case.stand_ins}, {}
        try:
            for name in filter(stand_ins.__contains__, wrong):
                with suppress(expect.Missing):
                    originals[name] = getattr(self.student, name)
                self.sandbox.replace(self.student, name, _guarded(stand_ins[name]))
            result = strictly(self.student, case)
            self._stand_ins_helped = True
            return result
        finally:
            for name, original in originals.items():
                self.sandbox.replace(self.student, name, original)


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    """A stand-in runs on the grader's time, so it refuses more than any case needs."""
    return lambda *args, **kwargs: function(*map(_small, [*args, *kwargs.values()]))


def _small(value: Any, limit: int = MAX_DATA) -> Any:
    if isinstance(value, dict):
        return {key: _small(np.ravel(value[key]), MAX_MATRIX) for key in helpers.KEYS}
    if isinstance(value, list) and 0 < len(value) < MAX_MATRIX and np.ndim(value[0]) == 2:
        return [_small(np.asarray(W), MAX_MATRIX) for W in value]
    if np.size(value) > limit or np.ndim(value) > 2:
        raise ValueError("too large")
    return np.asarray(value, float)
