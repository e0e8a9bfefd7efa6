"""How each LMS names the files of its bulk download."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

import yaml

from grader.model.errors import UsageError
from grader.model.text import decode
from grader.platforms import times
from grader.platforms.people import Platform, Student


@dataclass
class Piece:
    """One file of the download, and whose attempt it belongs to."""

    path: str
    name: str  # As the student named it. Empty for the LMS's own record of the attempt.
    student: Student
    attempt: str = ""


Read = Callable[[str], bytes]
Layout = Callable[[Sequence[str], Read], Iterator[Piece]]

# Python's \w leaves out the combining marks of Hindi, Thai and a lower-cased İ.
_CANVAS = re.compile(
    r"(?P<name>[\w\u0300-\uffff-]*?)_(?P<late>(?:LATE|late)_)?(?P<id>\d+)_(?P<rest>[^/]+)"
)
_ANONYMOUS = re.compile(r"(?P<name>)(?P<late>LATE_)?anon_(?P<id>[^\W_]+)_(?P<rest>[^/]+)")
_CANVAS_REST = re.compile(r"(?:(?P<attachment>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)")
_MOODLE = re.compile(
    r"(?P<name>[^/]*?)_(?:(?P<id>\d*)_)?assignsubmission_(?P<kind>[a-z]+)(?:_?/|_)(?P<file>.+)",
    re.S,
)
_BLACKBOARD = re.compile(
    r"(?P<head>[^/]+?_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.S
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - "
    r"(?P<time>(?:(?! - )[^/])*?\d{4}[^/]*?)(?:/| - )(?P<file>.+)",
    re.S,
)
_GRADESCOPE_INDEX = "submission_metadata.yml"


def canvas(paths: Sequence[str], read: Read) -> Iterator[Piece]:
    readings = {path: found for path in paths if (found := list(_canvas_readings(path)))}
    # A number of one or two digits is more likely the end of a name than an id.
    likely = (min(found, key=lambda each: len(each[0]["id"]) < 3) for found in readings.values())
    widths = Counter(len(rest["attachment"] or "") for _, rest in likely)
    del widths[0]
    usual = max(widths, key=widths.__getitem__, default=0)

    def oddness(attachment: str | None) -> float:
        """In team_1_48213_9920417_hw.py, only the usual width tells the attachment's id."""
        return abs(len(attachment) - usual) if attachment else 0.5

    for path, found in readings.items():
        who, rest = min(found, key=lambda each: oddness(each[1]["attachment"]))
        prefix = path.removesuffix(rest["file"])
        student = Student(
            id=who["id"],
            name=path[: who.end("name")],
            late=bool(who["late"]),
            return_as=f"{prefix}feedback.html" if rest["attachment"] else "",
        )
        # Canvas renames a second hw.tar.gz to hw.tar-1.gz, which no longer looks like an archive.
        yield Piece(path, re.sub(r"\.tar-\d+(?=\.\w+$)", ".tar", rest["file"]), student)


def _canvas_readings(path: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    who = _ANONYMOUS.fullmatch(path) or _CANVAS.fullmatch(path)
    while who:
        if rest := _CANVAS_REST.fullmatch(who["rest"]):
            yield who, rest
        who = _CANVAS.fullmatch(path, who.end("id"))


def moodle(paths: Sequence[str], read: Read) -> Iterator[Piece]:
    matches = [match for path in paths if (match := _MOODLE.fullmatch(path))]
    # Older releases give each member of a group a copy, named Group-Member.
    copies = all("-" in match["name"] for match in matches)
    for match in matches:
        name, id = match["name"], match["id"]
        student = Student(id=id or name, name=name, team=name.partition("-")[0] if copies else "")
        if id:  # The default group has none.
            student.return_as = moodle_feedback(name, id)
        folder = "" if match["kind"] == "file" else match["kind"] + "/"
        yield Piece(match[0], folder + match["file"], student)


def moodle_feedback(name: str, id: str) -> str:
    """Moodle takes the second field between underscores for the id."""
    shown = re.sub(r"[_/\\]", " ", name).lstrip(".~ ") or "Participant"
    return f"{shown}_{id}_assignsubmission_file_/feedback.html"


def blackboard(paths: Sequence[str], read: Read) -> Iterator[Piece]:
    matches = [match for path in paths if (match := _BLACKBOARD.fullmatch(path))]
    # The title and the username may both hold underscores; a receipt says where they part.
    owners: dict[str, tuple[str, str]] = {}
    for match in matches:
        with suppress(ValueError):
            receipt = "" if match["file"] else decode(read(match[0]))[0]
            line = re.match(r"\s*[^:\n]*: *(.*?) *\(([^()\n]+)\)\s*$", receipt, re.M)
            if line and match["head"].endswith(f"_{line[2]}"):
                owners[match["head"]] = line[2], line[1]
    titles = [head.removesuffix(id) for head, (id, _) in owners.items()]
    title = _shared_fields(titles or [match["head"] for match in matches])
    for match in matches:
        id, name = owners.get(match["head"], (match["head"].removeprefix(title), ""))
        with suppress(ValueError):
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
            student = Student(id=id, name=name, submitted=time)
            yield Piece(match[0], match["file"] or "", student, match["time"])


def _shared_fields(heads: list[str]) -> str:
    fields = zip(*(head.split("_")[:-1] for head in heads), strict=False)
    return "".join(f"{same[0]}_" for same in takewhile(lambda each: len(set(each)) == 1, fields))


def brightspace(paths: Sequence[str], read: Read) -> Iterator[Piece]:
    for path in paths:
        if match := _BRIGHTSPACE.fullmatch(path):
            student = Student(id=match["id"], name=match["name"])
            with suppress(ValueError):  # Its times have no colon, as in 903 PM.
                clock = re.sub(r"(?i)\b(\d\d?)(\d\d)(\s*[ap]m)?$", r"\1:\2\3", match["time"])
                student.submitted = times.parse(clock)
            yield Piece(path, match["file"], student, match["time"])


def gradescope(paths: Sequence[str], read: Read) -> Iterator[Piece]:
    if _GRADESCOPE_INDEX not in paths:
        return
    index = _gradescope_index(read(_GRADESCOPE_INDEX))
    for path in paths:
        key, _, name = path.partition("/")
        for student in index.get(key, []):
            yield Piece(path, name or key, student, key)
    for key, members in index.items():
        yield from (Piece(_GRADESCOPE_INDEX, "", student, key) for student in members)


def _gradescope_index(data: bytes) -> dict[str, list[Student]]:
    """BaseLoader keeps every value as text, so an id keeps its leading zeros."""
    try:
        text = re.sub(r"(?m)^\.\.\.\s*$", "", decode(data)[0])
        entries = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {key: list(_submitters(key, entry)) for key, entry in entries.items()}
    except (ValueError, yaml.YAMLError, AttributeError, TypeError) as error:
        reason = " ".join(str(error).split())
        raise UsageError(f"{_GRADESCOPE_INDEX} is damaged ({reason}); export it again") from None


def _submitters(key: str, entry: dict[str, Any]) -> Iterator[Student]:
    members = entry.get(":submitters") or [{}]
    time = None
    with suppress(ValueError):
        time = times.parse(entry.get(":created_at", ""))
    for member in members:
        ids = [member.get(field) for field in (":sid", ":email")]
        id, *aliases = [id for id in ids if id not in (None, "", "~", "null")] or [key]
        team = key if len(members) > 1 else ""
        name = member.get(":name", "")
        yield Student(id=id, name=name, aliases=aliases, team=team, submitted=time)


def plain(paths: Sequence[str]) -> Iterator[Piece]:
    for path in paths:
        top, _, name = path.partition("/")
        id = top if "/" in path else PurePosixPath(top).stem.removesuffix(".tar")
        yield Piece(path, name if "/" in path else top, Student(id=id), top)


LMS_LAYOUTS: dict[Platform, Layout] = {
    "gradescope": gradescope,
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}
