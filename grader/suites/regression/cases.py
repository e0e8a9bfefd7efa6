"""Networks with data and known answers. The public ones are worked out in `examples.json`."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Arrays = list[np.ndarray]


class Case(NamedTuple):
    X: np.ndarray  # Training data, in its own units.
    T: np.ndarray
    Xst: np.ndarray  # Other rows, in standard units.
    Tst: np.ndarray
    Ws: Arrays
    layers: Arrays  # For Xst.
    gradients: Arrays  # For Xst and Tst, of half the squared error over N * K entries.
    stand_ins: Mapping[str, Callable[..., Any]]  # What can take a wrong function's place.

    @property
    def scales(self) -> np.ndarray:
        """The allowed multiples of `gradients`: half or whole, over N * K entries or N rows."""
        outputs = self.Tst.shape[1]
        return np.array([1.0, 2.0, outputs, 2.0 * outputs])


@cache
def examples() -> list[Case]:
    """The handout's example, then one with three hidden layers and two outputs."""
    return list(map(_example, json.loads(Path(__file__).with_name("examples.json").read_bytes())))


def _example(entry: dict[str, Any]) -> Case:
    X, T, Xst, Tst = (np.array(entry[key], float) for key in ("X", "T", "Xst", "Tst"))
    Ws, layers, gradients = (list(map(np.array, entry[k])) for k in ("Ws", "layers", "gradients"))
    return Case(X, T, Xst, Tst, Ws, layers, gradients, {"forward": lambda *_: layers})
