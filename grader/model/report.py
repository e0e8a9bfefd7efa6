"""The score report. These classes are also its JSON Schema."""

from typing import Literal

from msgspec import Struct

from grader.model.run import Environment, Evidence, Outcome, Status


class CheckReport(Struct, kw_only=True):
    """One check. A hidden one has no evidence: it holds only text that the suite wrote."""

    id: str
    title: str
    outcome: Outcome
    hidden: bool
    score: float
    max_score: float
    message: str = ""
    hint: str = ""
    mistake: str = ""
    evidence: Evidence | None = None


class PartReport(Struct, kw_only=True):
    """One part. While it is `pending`, its hand mark is still to come and it scores 0."""

    id: str
    title: str
    manual: bool
    score: float
    max_score: float
    pending: bool = False
    overridden: bool = False
    answer: str = ""
    comment: str = ""
    checks: list[CheckReport] = []

    @property
    def complete(self) -> bool:
        return self.score >= self.max_score


class SubmissionRef(Struct):
    id: str
    sha256: str


class Report(Struct, kw_only=True):
    """`score` is `raw_score` less `late_penalty`, unless it is `overridden` by hand.

    After a grader error both scores are null and `parts` is empty. `withheld_score` is what a
    self-check leaves out of `max_score`: hidden checks and hand-marked parts. `notes` speak to
    the student, and `flags` to the instructor.
    """

    schema_version: Literal[1] = 1
    assignment: str
    title: str = ""
    submission: SubmissionRef
    status: Status
    score: float | None
    max_score: float
    pending_score: float = 0.0
    raw_score: float | None = None
    late_penalty: float = 0.0
    overridden: bool = False
    withheld_score: float = 0.0
    comment: str = ""
    parts: list[PartReport] = []
    notes: list[str] = []
    flags: list[str] = []
    environment: Environment
