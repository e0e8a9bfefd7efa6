"""Reading and writing notebooks."""

import json
import re
from typing import Any, NamedTuple

import msgspec

from grader.intake import limits
from grader.model.errors import Unreadable
from grader.model.submission import Files
from grader.model.text import decode

_OBJECTS = 3_000_000  # Each costs memory, however short its text.
_IMAGE = re.compile(rb"(?<=\])\(data:image/\w+;base64,[\w+/=]*+\)")


class Cell(NamedTuple):
    kind: str
    source: str


# Only these fields are decoded, so outputs cost almost nothing and bad metadata does no harm.
class _Cell(msgspec.Struct):
    cell_type: str
    source: msgspec.Raw = msgspec.Raw(b"null")
    input: msgspec.Raw = msgspec.Raw(b"null")  # A code cell's source before version 4.


class _Sheet(msgspec.Struct):
    cells: list[_Cell] = []


class _Notebook(msgspec.Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Sheet] | None = None


def from_cells(sources: list[str], name: str = "notebook.ipynb") -> Files:
    """A submission of one notebook that holds these code cells."""
    blank: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
    cells = [{"cell_type": "code", "source": source, **blank} for source in sources]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return {name: json.dumps(notebook).encode()}


def load(data: bytes) -> list[Cell]:
    """A notebook's cells. Unreadable, with the reason as a predicate, if it is no notebook."""
    if data.count(b"{") > _OBJECTS:
        raise Unreadable("has too many outputs. Clear them and hand it in again")
    try:
        return _cells(_decode(data))
    except (msgspec.ValidationError, RecursionError) as error:
        raise Unreadable("is JSON, but not a Jupyter notebook") from error
    except ValueError as error:
        cause = (
            "has unresolved merge conflicts" if b"\n<<<<<<< " in data else "is cut off or damaged"
        )
        raise Unreadable(f"{cause}: it is not valid JSON. Save the notebook again") from error


def _decode(data: bytes) -> _Notebook:
    try:
        return msgspec.json.decode(data, type=_Notebook)
    except msgspec.ValidationError:
        raise
    except ValueError:
        if data.count(b",") + data.count(b"[") > _OBJECTS:
            raise
    # Jupyter's own parser also takes NaN and half a surrogate pair, and editors change encodings.
    lenient = json.loads(decode(data)[0], strict=False, parse_constant=lambda _: None)
    strict = json.dumps(lenient, ensure_ascii=False).encode(errors="replace")
    return msgspec.json.decode(strict, type=_Notebook)


def _cells(notebook: _Notebook) -> list[Cell]:
    if notebook.cells is None and notebook.worksheets is None:
        raise msgspec.ValidationError
    cells = notebook.cells or [cell for sheet in notebook.worksheets or [] for cell in sheet.cells]
    if len(cells) > limits.CELLS:
        raise Unreadable(f"has more than {limits.CELLS:,} cells")
    code = (len(cell.source) + len(cell.input) for cell in cells if cell.cell_type == "code")
    if sum(code) > 2 * limits.CODE_BYTES:  # JSON's quoting can double it.
        raise Unreadable(f"has more than {limits.CODE_BYTES // limits.MB} MB of code")
    if sum(bytes(cell.source).count(b",") for cell in cells) > _OBJECTS // 5:
        raise Unreadable("has too much text")
    return _through_nbformat(cells, version=4 if notebook.cells is not None else 3)


def _through_nbformat(cells: list[_Cell], version: int) -> list[Cell]:
    import nbformat

    formats: Any = nbformat
    slim = [
        {"cell_type": cell.cell_type, "metadata": {}, "outputs": []}
        | {"source": _lines(cell.source), "input": _lines(cell.input)}
        for cell in cells
    ]
    body = {"cells": slim, "worksheets": [{"cells": slim}], "metadata": {}}
    notebook = formats.versions[version].to_notebook_json(body)
    joined = notebook.cells if version == 4 else notebook.worksheets[0].cells
    if version == 3:
        joined = [formats.v4.convert.upgrade_cell(cell) for cell in joined]
    return [Cell(cell.cell_type, "".join(cell.source)) for cell in joined]


def _lines(raw: msgspec.Raw) -> str | list[str]:
    text = _IMAGE.sub(b"(image)", raw)  # Colab keeps pasted pictures in the Markdown itself.
    lines: str | list[str] | None = msgspec.json.decode(text, type=str | list[str] | None)
    return lines or ""
