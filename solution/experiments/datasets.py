"""Where the shipped data is, and how its tables are read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as DecompressionError

import numpy as np

from ..arrays import Array, floats, require

TEMPLATES = Path(__file__).parents[2] / "student_template"
PUBLISHED = Path(__file__).parent / "data"


class DataError(Exception):
    """A data file is missing or damaged. The message is one line for the user."""


@contextmanager
def reading(path: Path, remedy: str = "reinstall the project to restore it") -> Iterator[None]:
    """Turn whatever goes wrong with a file into a message that names it."""
    try:
        yield
    except FileNotFoundError:
        raise DataError(f"{path} is missing: {remedy}") from None
    except (OSError, EOFError, KeyError, ValueError, BadZipFile, DecompressionError) as error:
        raise DataError(f"{path} cannot be read ({error}): {remedy}") from None


def _table(path: Path, n_rows: int, n_columns: int, header: str = "") -> Array:
    with reading(path):
        lines = path.read_text(encoding="utf-8-sig").strip().splitlines()
        if header:
            require(lines[:1] == [header], f"its first line is not {header}")
            del lines[0]
        require(len(lines) == n_rows, f"it has {len(lines)} rows of data, not {n_rows}")
        table = np.loadtxt(lines, delimiter=",")
        require(bool(np.isfinite(table).all()), "not every entry is a finite number")
        return floats("the table", table, n_rows, n_columns)


def logistic() -> tuple[Array, Array]:
    """Return X, whose last column is all ones, and the labels t."""
    table = _table(TEMPLATES / "logistic/data/logistic.csv", 200, 4)
    return table[:, :3], table[:, 3]


def linear_points() -> Array:
    """Return the columns x and y."""
    return _table(TEMPLATES / "learning_rates/data/linear_points.csv", 17, 2, "x,y").T


def published_linear_run() -> Array:
    """Return rows of epoch, cost, w and b."""
    return _table(PUBLISHED / "linear_published.csv", 20, 4, "epoch,cost,w,b")


def published_softmax_costs() -> Array:
    """Return the mean batch cost of epochs 1 to 100."""
    return _table(PUBLISHED / "softmax_published.csv", 100, 2, "epoch,cost")[:, 1]
