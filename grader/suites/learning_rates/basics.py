"""One bug costs once: later parts get working basics in place of wrong ones."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader import expect

OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "multiply": np.multiply,
    "matmul": np.matmul,
}
A = np.array([[1.0, -2.0], [3.0, 0.5]])
B = np.array([[4.0, 2.5], [-1.0, 3.0]])
MAX_PAIRS = 5_000_000  # A stand-in runs on the grader's time.


def judge(student: Any, name: str, a: np.ndarray = A, b: np.ndarray = B) -> None:
    expect.close(getattr(student, name)(a, b), OPERATIONS[name](a, b), f"the result of {name}")


def repair(sandbox: expect.Sandbox, student: Any, wrong: list[str]) -> None:
    for name in wrong:
        sandbox.replace(student, name, _stand_in(OPERATIONS[name]))


def _stand_in(operation: Callable[..., Any]) -> Callable[[Any, Any], Any]:
    def stand_in(a: Any, b: Any) -> Any:
        if np.size(a) * np.size(b) > MAX_PAIRS:
            raise ValueError("too large")
        return operation(np.asarray(a, float), np.asarray(b, float))

    return stand_in
