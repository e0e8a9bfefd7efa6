"""CSV files as spreadsheets and LMSs save them, and edits that leave the rest as it was."""

import csv
import io
import re
from codecs import BOM_UTF16_BE
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from grader.model.errors import UsageError
from grader.model.text import decode, printable

MAX_BYTES = 100_000_000
_DELIMITERS = ",;\t"
_ROWS_ABOVE_HEADER = 20
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")


@dataclass
class Row:
    number: int  # As a spreadsheet counts, from 1.
    cells: list[str]
    text: str  # Exactly as in the file, with its line ending.

    def __getitem__(self, column: int | None) -> str:
        """The cell without padding; empty where the row or the table has no such column."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    @property
    def empty(self) -> bool:
        return not any(cell.strip() for cell in self.cells)


@dataclass
class Table:
    path: Path
    codec: str
    delimiter: str
    header: Row
    lines: list[Row]  # Every row, so that the file can be written back.

    @property
    def titles(self) -> list[str]:
        return [plain(cell) for cell in self.header.cells]

    @property
    def rows(self) -> list[Row]:
        return [row for row in self.lines[self.header.number :] if not row.empty]

    def column(self, *titles: str) -> int | None:
        """The column with the first of these titles that the table has."""
        own = self.titles
        return next((own.index(title) for title in titles if title in own), None)

    def where(self, row: Row) -> str:
        return f"{self.path}, row {row.number}"

    def set(self, row: Row, column: int, value: str) -> None:
        body = row.text.rstrip("\r\n")
        field = rf'(?:^|{self.delimiter})( *(?:"(?:[^"]|"")*")?[^{self.delimiter}]*)'
        # A leading space keeps an empty first cell from matching twice.
        lead = " " * body.startswith(self.delimiter)
        fields: list[str] = re.findall(field, lead + body)
        fields[0] = fields[0].removeprefix(lead)
        fields += [""] * (column + 1 - len(fields))
        quoted = fields[column].startswith('"') or self.delimiter in value
        fields[column] = f'"{value}"' if quoted else value
        row.cells += [""] * (column + 1 - len(row.cells))
        row.cells[column] = value
        row.text = self.delimiter.join(fields) + row.text[len(body) :]

    def append(self, cells: Sequence[str]) -> None:
        ending = "\n" if re.search(r"(?<!\r)\n\Z", self.header.text) else "\r\n"
        if not self.lines[-1].text.endswith(("\r", "\n")):
            self.lines[-1].text += ending
        text = _format([cells], self.delimiter).removesuffix("\r\n") + ending
        self.lines.append(Row(len(self.lines) + 1, list(cells), text))

    def encode(self) -> bytes:
        text = "".join(row.text for row in self.lines)
        return ("\ufeff" * (self.codec == "utf_16_be") + text).encode(self.codec)

    def number(self, row: Row, column: int | None) -> float | None:
        """The cell's number, with a decimal point or comma; None if it holds anything else."""
        text = row[column]
        if self.delimiter != ";" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
            raise UsageError(
                f"{self.where(row)}: the comma in {text} may mark decimals or thousands; "
                "write the number without it"
            )
        return number(text)


def read(path: Path, wanted: Callable[[str], object], needs: str) -> Table:
    """The header is the row with most `wanted` titles; `needs` names them if there is none."""
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} is larger than {MAX_BYTES // 10**6} MB, the limit for a table")
    data = path.read_bytes()
    try:
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            raise ValueError("it is a workbook")
        text, codec = decode(data)
        codec = "utf_16_be" if data.startswith(BOM_UTF16_BE) else codec  # To write it back alike.
        candidates = [
            (sum(bool(wanted(plain(cell))) for cell in row.cells), delimiter, row)
            for delimiter in _DELIMITERS
            for row in islice(_parse(text, delimiter, strict=False), _ROWS_ABOVE_HEADER)
        ]
        hits, delimiter, header = max(
            candidates, key=lambda each: (each[0], len(each[2].cells)), default=(0, "", None)
        )
        if not hits or header is None:
            raise UsageError(f"{path} has no header row with {needs}")
        return Table(path, codec, delimiter, header, list(_parse(text, delimiter, strict=True)))
    except (ValueError, csv.Error) as error:
        raise UsageError(f"{path} cannot be read: {error}; save it as CSV UTF-8") from None


def new(path: Path, titles: Sequence[str]) -> Table:
    """An empty table, with the byte-order mark from which Excel knows UTF-8."""
    header = Row(1, list(titles), _format([titles], ","))
    return Table(path, "utf_8_sig", ",", header, [header])


def plain(title: str) -> str:
    """A column's title without differences of case and spacing."""
    return " ".join(normalize("NFKC", title).replace("_", " ").casefold().split())


def number(text: str) -> float | None:
    """The last point or comma is the decimal mark, as in 1,250.5 and 1.250,5."""
    text = normalize("NFKC", text)
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+|\d{1,3}(\.\d{3})+,\d+", text):
        text = re.sub(r"[.,](?=.*[.,])", "", text)
    is_number = re.fullmatch(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(E[-+]\d\d)?", text)
    return float(text.replace(",", ".")) if is_number else None


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")


def inert(text: str) -> str:
    """Users' text for a cell: a spreadsheet never takes it for a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(_FORMULA) or text.startswith(_FORMULA) else text


def _parse(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            taken.append(line)
            yield line

    count = 0
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for count, cells in enumerate(reader, 1):
            yield Row(count, cells, "".join(taken))
            taken.clear()
    except csv.Error as error:
        if strict:  # A quote left open would swallow the rows below it.
            raise csv.Error(f"row {count + 1} has a stray quote ({error})") from None


def _format(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()
