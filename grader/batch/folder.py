"""The output folder of a batch: where everything lies, and the record that later runs read."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from grader.model.assignment import Assignment
from grader.model.errors import UsageError
from grader.model.report import Report
from grader.model.run import Run, Status
from grader.model.storage import write_atomically
from grader.platforms.people import Platform, Student

VERSION = 1  # Of everything under .batch. A release that raises it must still read the older ones.


class Entry(Struct, kw_only=True, omit_defaults=True):
    """A student, and the stored run of their work if they handed any in."""

    student: Student
    sha256: str = ""
    run: str = ""

    @property
    def version(self) -> str:
        """The letter keeps a spreadsheet from reading 12e456 as a number."""
        return f"v{self.sha256[:8]}" if self.run else ""


class Row(Entry, kw_only=True, omit_defaults=True):
    """What the class's tables need from one report, so that a rerun need not open it."""

    stamp: str = ""  # Of everything that the report was made from.
    status: Status | Literal["missing"] = "missing"
    score: float | None = None
    raw_score: float | None = None
    late_penalty: float = 0.0
    pending_score: float = 0.0
    overridden: bool = False
    parts: dict[str, float] = {}  # Without those still to be marked.
    failed: list[str] = []  # Ids of checks.
    mistakes: list[str] = []
    review: list[str] = []
    marked_on: dict[str, str] = {}  # "part=mark" -> the version on which it was first seen.
    stale: bool = False  # A mark was made on another version.


class Pair(Struct, frozen=True):
    first: str
    second: str | None  # None is the reference solution.
    shared: float


class Record(Struct, kw_only=True):
    version: int = VERSION
    finished: bool = False  # Only then do the files on disk agree with `rows`.
    assignment: Assignment
    rubric: str = ""  # The name of the file that was given as --rubric.
    platform: Platform
    notices: list[str] = []  # About the class as a whole.
    model_answers: dict[str, str] = {}
    titles: dict[str, str] = {}  # Of the checks, by id.
    rows: list[Row] = []
    pairs: list[Pair] = []
    compared: str = ""  # A stamp of the work in which `pairs` were found.


class _Version(Struct):
    version: int


def stamp(*things: object) -> str:
    return hashlib.sha256(msgspec.json.encode(things, enc_hook=str)).hexdigest()[:32]


def file_name(text: str) -> str:
    """The text itself where that is a safe name on every system. Two texts never share one."""
    unsafe = r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|%\u202a-\u202e\u2066-\u2069]|^[. ]|[. ]$'
    name = re.sub(unsafe, lambda c: "%" + c[0].encode().hex("%").upper(), text)
    return name if len(name.encode()) <= 200 else f"{name[:40]}%{stamp(text)}"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.overview = path / "index.html"
        self._private = path / ".batch"
        self._record = self._private / "record.json"

    def report(self, id: str) -> Path:
        return self.path / "reports" / f"{file_name(id)}.json"

    def feedback(self, id: str) -> Path:
        return self.path / "feedback" / f"{file_name(id)}.html"

    def history(self, id: str) -> Path:
        return self.path / "history" / file_name(id)

    def replacement(self, id: str) -> Path:
        return self.path / "replacements" / f"{file_name(id)}.zip"

    def marking(self, part: str) -> Path:
        return self.path / "marking" / f"{part}.html"

    def plots(self, entry: Entry) -> Path:
        return self.path / "marking" / "plots" / entry.run

    def documents(self, entry: Entry) -> Path:
        return self.path / "marking" / "documents" / entry.sha256[:16]

    def run_file(self, key: str) -> Path:
        return self._private / "runs" / f"{key}.json"

    def link(self, path: Path) -> str:
        return quote(path.relative_to(self.path).as_posix())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system drops the lock with its process, so a kill leaves nothing to clean up."""
        if not self._record.exists():
            for name in ("grades.csv", "index.html", "reports", "feedback"):
                if (self.path / name).exists():
                    raise UsageError(f"{self.path} has a {name} of its own; choose a new folder")
        self._private.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._private / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(f"another grader is at work in {self.path}; wait for it") from None
        try:
            yield
        finally:
            lock.release()

    def record(self) -> Record | None:
        if not self._record.exists():
            return None
        data = self._record.read_bytes()
        try:
            if msgspec.json.decode(data, type=_Version).version > VERSION:
                raise UsageError(f"{self.path} was written by a newer grader; upgrade this one")
            return msgspec.json.decode(data, type=Record, dec_hook=lambda kind, text: kind(text))
        except msgspec.DecodeError as error:
            raise UsageError(
                f"{self._record} is damaged ({error}); grade into a new folder, "
                "and copy marks.csv and replacements there"
            ) from None

    def require_batch(self) -> None:
        if not self._record.exists():
            raise UsageError(f"{self.path} is not the --out folder of a batch")

    def require_rubric(self, path: Path) -> None:
        from grader import rubric

        used = self.finished_record().assignment
        given = rubric.load(path).assignment(used.name)
        if rubric.fingerprint(given) != rubric.fingerprint(used):
            raise UsageError(
                f"{self.path} was not graded by {path} as it now stands; "
                "run grader batch with it first"
            )

    def finished_record(self) -> Record:
        self.require_batch()
        record = self.record()
        if not (record and record.finished):
            raise UsageError(f"{self.path} is unfinished; run the same grader batch command again")
        return record

    def save(self, record: Record) -> None:
        write_atomically(self._record, msgspec.json.encode(record, enc_hook=str))

    def run(self, key: str) -> Run:
        try:
            return msgspec.json.decode(self.run_file(key).read_bytes(), type=Run)
        except (FileNotFoundError, msgspec.DecodeError):
            raise UsageError(f"{self.path} lacks a stored run; run grader batch again") from None

    def can_reuse(self, key: str) -> bool:
        """A grader error is stored to be shown, never to be reused."""
        try:
            return self.run(key).status != "grader_error"
        except UsageError:
            return False

    def store(self, key: str, run: Run) -> None:
        write_atomically(self.run_file(key), msgspec.json.encode(run))

    def stored_report(self, id: str) -> Report:
        return msgspec.json.decode(self.report(id).read_bytes(), type=Report)

    def sweep(self) -> None:
        """Remove the drafts that a kill left behind."""
        for draft in self.path.rglob(".*-*.part"):
            draft.unlink()
