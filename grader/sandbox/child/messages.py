"""What the two ends of the wire say. Either end may send a Request and await its reply."""

from typing import Any

from msgspec import Struct

from grader.model.figure import Figure
from grader.model.submission import Submission


class Message(Struct, tag=True, array_like=True):
    pass


class Install(Message):
    submission: Submission
    forbidden: list[str]
    output_chars: int


class Request(Message):
    operation: str
    arguments: list[Any]
    pictures: int | None = None  # If set, report figures, and render this many of them.


class Returned(Message):
    value: Any
    output: str = ""


class Raised(Message):
    kind: str
    text: str
    path: str = ""  # The student's innermost frame.
    line: int = 0
    output: str = ""


class Starting(Message):
    """Sent before a set-up step, so that one that kills the process can be skipped next time."""

    path: str
    index: int


class Skipped(Message):
    path: str
    index: int
    reason: str


class Drawn(Message):
    """Sent at once, so that a script that hangs later still has its figures counted."""

    figure: Figure


AnyMessage = Install | Request | Returned | Raised | Starting | Skipped | Drawn
