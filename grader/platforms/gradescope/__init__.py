"""Gradescope: the autograder zip, and what a submission's metadata says about lateness."""

import io
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from grader.model.assignment import Assignment, Late
from grader.model.marks import Marks
from grader.model.submission import Files
from grader.pack import PACKAGE, folder_files, pack

GRADER_MB = 300  # Of the container's memory, what the grader's own three processes may need.
SPARE_SECONDS = 30  # Of its time, what Gradescope's own harness may need.

_Time = Annotated[datetime, Meta(tz=True)]


class _Dates(Struct):
    due_date: _Time | None = None


class _User(Struct):
    assignment: _Dates | None = None


class _Metadata(Struct):
    created_at: _Time
    assignment: _Dates
    users: list[_User] = []


def bundle(assignment: Assignment, minutes: int, memory_mb: int) -> bytes:
    """Our limits must come first: they cost one check, where Gradescope's cost the whole run."""
    memory = min(assignment.limits.memory_mb, memory_mb - GRADER_MB)
    limits = structs.replace(assignment.limits, memory_mb=memory)
    scripts, seconds = Path(__file__).parent, minutes * 60 - SPARE_SECONDS
    files = {
        **folder_files(PACKAGE, Path("grader"), skip=("suites",)),
        **pack(structs.replace(assignment, limits=limits), "staff"),
        "requirements.lock": (PACKAGE.parent / "requirements.lock").read_bytes(),
    }
    for name in ("setup.sh", "run_autograder"):  # As text, which undoes a checkout's CRLF.
        script = (scripts / name).read_text(encoding="utf-8")
        files[name] = script.replace("@SECONDS@", str(seconds)).encode()
    return _zip(files)


def marks(metadata: bytes, late: Late) -> Marks:
    """Gradescope's dates win over the rubric's, and a group has its latest member's."""
    given = msgspec.json.decode(metadata, type=_Metadata)
    own = [user.assignment.due_date if user.assignment else None for user in given.users]
    dates = [each or given.assignment.due_date for each in own or [None]]
    due = max(filter(None, dates), default=None)
    if late.percent_per_day:
        return Marks(submitted=given.created_at, due=due)
    minute = given.created_at.replace(second=0, microsecond=0)
    return Marks(flagged_late=due is not None and minute > due)


def _zip(files: Files) -> bytes:
    """Without dates, so the same files give the same zip."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode would be ignored.
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
