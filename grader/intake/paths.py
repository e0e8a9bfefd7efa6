"""File names: which are junk, which are safe, and what they were before an LMS changed them."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable

from grader.intake import limits
from grader.model.errors import Unreadable
from grader.model.submission import Files
from grader.model.text import printable

_JUNK = re.compile(
    r"\.(git|hg|svn|idea|vs|vscode|tox|venv|conda|ipynb_checkpoints|virtual_documents|hypothesis)"
    r"|\.\w+_cache|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|.*\.(pyc|pyo|dist-info|egg-info)"
    r"|__pycache__|__MACOSX|node_modules|(site|dist)-packages|venv",
    re.IGNORECASE | re.DOTALL,
)
# A folder that holds one of these is a virtual environment.
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta", "bin/activate", "Scripts/activate.bat")
_ENVIRONMENT = re.compile(rf"(.+?/)({'|'.join(map(re.escape, ENVIRONMENT_MARKS))})(/|$)")
_KIT = re.compile(r"(|.*/)grader/(suites/|notebook\.py$)")
_UNSAFE = re.compile(r'[\0-\x1f\x7f<>:"|?*\ud800-\udfff]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_CODE = re.compile(r"\.(py|ipynb)(\.(txt|json|py|ipynb))*$", re.IGNORECASE)
_COPY = re.compile(r"(-\d+| ?\(\d+\)|( -)? copy( \d+)?| \d)$", re.IGNORECASE)


def is_junk(name: str) -> bool:
    """Whether a file or folder of this name is never a student's work."""
    return bool(_JUNK.fullmatch(name))


def junk_among(paths: Iterable[str]) -> Callable[[str], bool]:
    """A test for junk that also knows the virtual environments and kits among `paths`."""
    roots = set()
    for path in paths:
        if found := _ENVIRONMENT.match(path):
            roots.add(found[1][:-1])
        if found := _KIT.match(path):
            roots |= {found[1] + "grader", found[1] + "rubric.yaml"}

    def test(path: str) -> bool:
        above = ""
        for part in path.split("/"):
            if is_junk(part) or above + part in roots:
                return True
            above += part + "/"
        return False

    return test


def safe(path: str) -> str:
    """The path in a form that any system can write. Unreadable if it leads out of its folder."""
    parts = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".")]
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", path):
        raise Unreadable(f"The path {printable(path, 80)} leads out of the submission.")
    if len(path.encode(errors="replace")) > limits.PATH_BYTES:
        raise Unreadable(f"The path {printable(path, 80)} is too long.")
    return "/".join(map(_safe_name, parts))


def _safe_name(name: str) -> str:
    name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name))
    name = name.encode()[-240:].decode(errors="ignore")
    return "_" + name if _DEVICE.match(name) else name


def is_code(path: str) -> bool:
    return bool(_CODE.search(path))


def stem(path: str) -> str:
    """`a/x.py.txt` -> `x`."""
    name = posixpath.basename(path)
    return _CODE.sub("", name) if is_code(name) else posixpath.splitext(name)[0]


def original(name: str) -> str:
    """A stem without the marks of a copy: `helper-1` and `helper (2)` -> `helper`."""
    return _COPY.sub("", _COPY.sub("", name))


def without_clashes(files: Files, others: Iterable[str] = ()) -> Files:
    """The files that can be written beside each other and `others`: none is also a folder."""
    others = set(others)
    folders = {path[: cut.start()] for path in [*files, *others] for cut in re.finditer("/", path)}
    taken = tuple(path + "/" for path in others)
    return {
        path: files[path]
        for path in sorted(files)
        if path and path not in folders and not (path + "/").startswith(taken)
    }
