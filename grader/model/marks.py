"""What people, not checks, decide about one student's grade."""

from datetime import datetime

from msgspec import Struct


class Marks(Struct, frozen=True, kw_only=True):
    parts: dict[str, float] = {}  # Part id -> a hand mark, or an override of its checks.
    total: float | None = None  # Replaces the final score, penalty included.
    comments: dict[str, str] = {}  # Part id, or "" for the whole work -> the marker's text.
    due: datetime | None = None  # An extension: this student's own due date.
    submitted: datetime | None = None  # The LMS's time. Naive if the LMS gave no zone.
    flagged_late: bool = False  # The LMS's own late flag.
