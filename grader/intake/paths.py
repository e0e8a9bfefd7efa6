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
    r"|__pycache__|__MACOSX|node_modules|(site|dist)-packages",
    re.IGNORECASE | re.DOTALL,
)
# A folder that holds one of these marks is a virtual environment. Work may lie in it too.
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta", "bin/activate", "bin/python", "Scripts/python.exe")
ENVIRONMENT = {"pyvenv.cfg", "conda-meta", "bin", "etc", "include", "lib", "lib64", "man", "share"}
ENVIRONMENT |= {"ssl", "sbin", "DLLs", "Include", "Lib", "Library", "Scripts"}
KIT_MARKS = ("grader/suites", "grader/notebook.py")
KIT = {"grader", "rubric.yaml"}
_MARK = re.compile(rf"(?:^|/)({'|'.join(map(re.escape, ENVIRONMENT_MARKS + KIT_MARKS))})(?:/|$)")
_UNSAFE = re.compile(r'[\0-\x1f\x7f<>:"|?*\ud800-\udfff]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_CODE = re.compile(r"\.(py|ipynb)(\.(txt|json|py|ipynb))*$", re.IGNORECASE)
_OLD = re.compile(r"(?<![a-z])(old|backup|bak|draft|starter|template|untitled)(?![a-z])")
_CANVAS = re.compile(r"^[^_]+(_late)?_\d{3,}_\d{3,}_", re.IGNORECASE)
_COPY = re.compile(r"(-\d+| ?\(\d+\)|( -)? copy( \d+)?| \d)$", re.IGNORECASE)


def is_junk(name: str) -> bool:
    """Whether a file or folder of this name is never a student's work."""
    return bool(_JUNK.fullmatch(name))


def junk_among(paths: Iterable[str]) -> Callable[[str], bool]:
    """A test for junk that also knows the virtual environments and kits among `paths`."""
    roots = set()
    for path in paths:
        if found := _MARK.search(path):
            names = KIT if found[1] in KIT_MARKS else ENVIRONMENT
            roots |= {path[: found.start(1)] + name for name in names}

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
    if len(path.encode(errors="replace")) > limits.PATH_BYTES or len(parts) > limits.PATH_PARTS:
        raise Unreadable(f"The path {printable(path, 80)} is too long.")
    return "/".join(map(_safe_name, parts))


def _safe_name(name: str) -> str:
    name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name))
    name = name.encode()[-200:].decode(errors="ignore")
    return "_" + name if _DEVICE.match(name) else name


def is_code(path: str) -> bool:
    return bool(_CODE.search(path))


def stem(path: str) -> str:
    """`a/x.py.txt` -> `x`."""
    name = posixpath.basename(path)
    return _CODE.sub("", name) if is_code(name) else posixpath.splitext(name)[0]


def original(name: str) -> str:
    """A stem without the marks of a copy: `helper-1`, `helper (2)`, `ann_123_456_helper`."""
    return _COPY.sub("", _COPY.sub("", _CANVAS.sub("", name)))


def importable(name: str) -> str:
    """A stem as `%run` imports it: `a2-utils` -> `a2_utils`."""
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII) if not name.isidentifier() else name


def original_path(path: str) -> str:
    """`a/data-1.csv` -> `a/data.csv`."""
    folder, name = posixpath.split(path)
    name, suffix = posixpath.splitext(name)
    return posixpath.join(folder, _safe_name((original(name) or name) + suffix))


def looks_old(path: str) -> bool:
    return bool(_OLD.search(path.lower()))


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
