"""A submission's files, sorted into code, prose and data."""

import posixpath
import re
from functools import cache, cached_property
from pathlib import Path

from grader.intake import limits, magics, notebooks, paths
from grader.intake.archives import damaged, has_archive_name, unpack
from grader.intake.source import Source
from grader.model.errors import Unreadable
from grader.model.submission import Files
from grader.model.text import CODECS, decode, printable

_FORMATS = {
    rb"%PDF": "a PDF",
    rb"\s*<(!doctype|html|head|meta|\?xml)": "an HTML page",
    rb"\{\\rtf": "a rich-text document",
    rb"Rar!|7z\xbc\xaf": "a RAR or 7z archive (zip and tar are accepted)",
    rb"\x89PNG|\xff\xd8\xff": "an image",
    rb"version https://git-lfs": "a Git LFS pointer",
}
_NOTEBOOK = re.compile(rb'\s*\{\s*"(cells|metadata|nbformat|nbformat_minor|worksheets)"')
_PYTHON = re.compile(rb"^(def \w+\(|class \w+.*:|import \w+\s*(as |$))", re.MULTILINE)
_OVERHEAD = 2000  # What a file costs to read, however short, in bytes of code.
_PROSE = (".md", ".txt", ".markdown")
_NOT_DATA = (".md", ".pdf", ".docx", ".html", ".so", ".pyd", ".pth")


class Library:
    def __init__(self, files: Files, unwrap: bool = True) -> None:
        self.files = _unwrapped(unpack(files)) if unwrap else files
        self.sources: dict[str, Source] = {}
        self.data: Files = {}
        self.markdown: dict[str, str] = {}  # Of each notebook.
        self.rejected: dict[str, str] = {}  # Path -> why it could not be read as code.
        self._allowance = _code_allowance(limits.PARSED_BYTES, "code that may be graded")
        self._total = _code_allowance(limits.TOTAL_CODE_BYTES, "code and Markdown")
        self._written: dict[str, tuple[str, list[tuple[int, str]]]] = {}
        for path, data in self.files.items():
            if paths.is_code(path) or _is_misnamed_code(path, data):
                self._add(path, data)
            elif has_archive_name(path):
                self.rejected[path] = damaged(path)
            elif not path.lower().endswith(_NOT_DATA):
                self.data[path] = data
        for path, (origin, pieces) in self._written.items():
            if paths.is_code(path):
                self.sources[path] = Source(path, origin, pieces, self._allowance)
            else:
                self.data[path] = "\n".join(body.partition("\n")[2] for _, body in pieces).encode()

    @cached_property
    def _squeezed(self) -> list[str]:
        return ["".join(source.text.split()) for source in self.sources.values()]

    def holds(self, code: str) -> bool:
        """Whether one of the files has this code, white space apart."""
        code = "".join(code.split())
        return any(code in text for text in self._squeezed)

    def prose(self) -> Files:
        """The text files that may hold written answers."""
        return {
            path: data
            for path, data in self.files.items()
            if path.lower().endswith(_PROSE) and not paths.is_code(path)
        }

    def _add(self, path: str, data: bytes) -> None:
        origin = re.split(r"\.(?:zip|tar|tgz|gz)/", path)[-1]
        try:
            pieces = self._pieces(path, origin, data)
            if sum(len(code) for _, code in pieces) > limits.CODE_BYTES:
                raise Unreadable(_TOO_LONG)
            self.sources[path] = Source(path, origin, pieces, self._allowance)
        except limits.TooMuch:
            raise
        except Unreadable as error:
            self.rejected[path] = f"{printable(origin, 200)} {error}."

    def _pieces(self, path: str, origin: str, data: bytes) -> list[tuple[int, str]]:
        head = _head(data)
        if kind := describe(data):
            raise Unreadable(f"is {kind}, not code. Hand in the .py or .ipynb file itself")
        if _NOTEBOOK.match(head) or (
            ".ipynb" in path.lower() and head.lstrip()[:1] in (b"{", b"[")
        ):
            return self._notebook(path, origin, notebooks.load(data))
        if len(data) > 2 * limits.CODE_BYTES:
            raise Unreadable(_TOO_LONG)
        self._total.spend(len(data) + _OVERHEAD)
        # Latin-1 takes any bytes: a comment in some other code page must not cost the file.
        script, cells = magics.from_export(clean(decode(data, [*CODECS, "latin_1"])[0]))
        for cell in cells:
            self._code(path, origin, 0, cell)
        return [(0, script)]

    def _notebook(
        self, path: str, origin: str, cells: list[notebooks.Cell]
    ) -> list[tuple[int, str]]:
        pieces, markdown = [], []
        for number, cell in enumerate(cells, 1):
            self._total.spend(len(cell.source) + _OVERHEAD // 10)
            if cell.kind != "code":
                markdown.append(clean(cell.source))
                continue
            pieces += self._code(path, origin, number, cell.source)
        self.markdown[path] = "\n\n".join(markdown)
        return pieces

    def _code(self, path: str, origin: str, number: int, cell: str) -> list[tuple[int, str]]:
        magic, arguments, body = magics.split_cell(clean(cell))
        if magic in ("writefile", "file"):
            self._write(path, origin, arguments, (number, body))
        return [] if magic else [(number, body)]

    def _write(self, notebook: str, origin: str, arguments: str, piece: tuple[int, str]) -> None:
        appends = re.match(r"(-a|--append) ", arguments)
        name = arguments[appends.end() if appends else 0 :].strip("\"' ")
        if re.match(r"[/\\~]|\w:|.*\.\.", name):  # Such as Colab's /content/helper.py.
            name = re.split(r"[/\\:]", name)[-1]
        if name.strip("./\\"):
            path = paths.safe(posixpath.join(posixpath.dirname(notebook), name))
            if not appends or path not in self._written:
                self._written[path] = (origin, [])
            self._written[path][1].append(piece)


_TOO_LONG = f"has more than {limits.CODE_BYTES // limits.MB} MB of code"


def _code_allowance(size: int, what: str) -> limits.Allowance:
    return limits.Allowance(size, f"has more than {size // limits.MB} MB of {what}")


def clean(text: str) -> str:
    """Text with Unix line ends, and without the NULs that Python refuses even in a comment."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def describe(data: bytes) -> str:
    """What a file is, if it is of a kind that students hand in by mistake."""
    head = _head(data)
    return next((kind for mark, kind in _FORMATS.items() if re.match(mark, head, re.I)), "")


def _head(data: bytes) -> bytes:
    """The first bytes, as ASCII would have them in any encoding."""
    return re.sub(rb"^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0", b"", data[:4000])


def _is_misnamed_code(path: str, data: bytes) -> bool:
    if posixpath.splitext(path)[1].lower() not in ("", ".txt", ".json"):
        return False
    head = _head(data)
    if _NOTEBOOK.match(head):
        return b'"cell_type"' in head
    return "answer" not in path.lower() and bool(_PYTHON.search(head))


def _unwrapped(files: Files) -> Files:
    """Without the folders that wrap every file."""
    cut = posixpath.commonprefix(list(files)).rfind("/") + 1
    return {path[cut:]: data for path, data in files.items()}


@cache
def template(folder: Path) -> Library:
    """What an assignment's template supplies. Its notebooks are only copies of its stubs."""
    found = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".ipynb")
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
    return Library(unpack(files), unwrap=False)
