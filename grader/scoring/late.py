"""The penalty for late work. It rests on what the LMS recorded, or it is not applied."""

import math
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from grader.model.assignment import Late
from grader.model.marks import Marks


class Penalty(Struct, frozen=True):
    fraction: float = 0.0  # Of the score earned, from 0 to 1.
    note: str = ""  # For the student.
    flag: str = ""  # For the instructor.


def penalty(late: Late, marks: Marks) -> Penalty:
    if not (late.percent_per_day or late.flagged_percent):
        return Penalty()
    due = marks.due or late.due
    if late.percent_per_day and due and marks.submitted:
        return _by_time(late, due, marks.submitted)
    return _by_flag(late, marks) if marks.flagged_late else Penalty()


def _by_time(late: Late, due: datetime, submitted: datetime) -> Penalty:
    deadline, arrival = _instant(due, late.timezone), _instant(submitted, late.timezone)
    if deadline is None or arrival is None:
        return _unsure(
            f"handed in at {submitted:%Y-%m-%d %H:%M} and due at {due:%Y-%m-%d %H:%M}, "
            "but the rubric sets no late.timezone"
        )
    # Whole minutes, so 23:59:30 meets a deadline of 23:59.
    overdue = arrival.replace(second=0, microsecond=0) - deadline
    days = math.ceil((overdue - timedelta(minutes=late.grace_minutes)) / timedelta(days=1))
    if days <= 0:
        return Penalty()
    return _charge(late, days * late.percent_per_day, f"{days} day{'s' * (days > 1)} late")


def _by_flag(late: Late, marks: Marks) -> Penalty:
    if marks.due:
        return _unsure("the LMS flags it late, but gives no time to compare with the extension")
    if not late.flagged_percent:
        return _unsure("the LMS flags it late with no time, and late.flagged_percent is not set")
    return _charge(late, late.flagged_percent, "late")


def _instant(time: datetime, zone: str | None) -> datetime | None:
    """In UTC, because Python subtracts two times of one zone by their wall clocks."""
    if time.tzinfo is None:
        if zone is None:
            return None
        time = time.replace(tzinfo=ZoneInfo(zone))
    return time.astimezone(UTC)


def _charge(late: Late, percent: float, when: str) -> Penalty:
    percent = min(percent, late.max_percent)
    return Penalty(percent / 100, f"Handed in {when}: {percent:g}% of the score is taken off.")


def _unsure(reason: str) -> Penalty:
    return Penalty(flag=f"No late penalty was applied: {reason}.")
