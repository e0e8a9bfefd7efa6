from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from grader.model.assignment import Late
from grader.model.marks import Marks
from grader.scoring.late import Penalty, penalty

# Denver's clocks go forward in the night to 9 March 2031.
DUE = datetime(2031, 3, 8, 23, 59)
POLICY = Late(due=DUE, timezone="America/Denver", percent_per_day=10, max_percent=25)


def test_there_is_no_penalty_by_default():
    marks = Marks(submitted=datetime(2040, 1, 1, tzinfo=UTC), flagged_late=True)
    assert penalty(Late(due=DUE, timezone="UTC"), marks) == Penalty()


@pytest.mark.parametrize(
    ("submitted", "grace", "fraction"),
    [
        (datetime(2031, 3, 8, 23, 59, 59), 0, 0),
        (datetime(2031, 3, 9, 0, 0), 0, 0.1),
        (datetime(2031, 3, 9, 0, 14), 15, 0),
        (datetime(2031, 3, 9, 0, 15), 15, 0.1),
        (datetime(2031, 3, 9, 6, 59, tzinfo=UTC), 0, 0),
        (datetime(2031, 3, 10, 0, 59), 0, 0.1),
        (datetime(2031, 3, 10, 1, 0), 0, 0.2),
        (datetime(2031, 4, 1), 0, 0.25),
    ],
)
def test_each_started_day_costs(submitted, grace, fraction):
    found = penalty(replace(POLICY, grace_minutes=grace), Marks(submitted=submitted))
    assert (found.fraction, bool(found.note), found.flag) == (fraction, fraction > 0, "")


def test_an_extension_moves_the_deadline():
    marks = Marks(submitted=datetime(2031, 3, 12), due=datetime(2031, 3, 13), flagged_late=True)
    assert penalty(replace(POLICY, flagged_percent=20), marks) == Penalty()


def test_the_flag_alone_costs_the_flat_rate():
    assert penalty(Late(flagged_percent=20), Marks(flagged_late=True)).fraction == 0.2


@pytest.mark.parametrize(
    ("late", "marks"),
    [
        (Late(due=DUE.replace(tzinfo=UTC), percent_per_day=10), Marks(submitted=DUE)),
        (POLICY, Marks(flagged_late=True)),
        (Late(flagged_percent=20), Marks(flagged_late=True, due=DUE)),
    ],
)
def test_a_doubt_goes_to_a_person_and_costs_nothing(late, marks):
    found = penalty(late, marks)
    assert found.fraction == 0
    assert found.flag.startswith("No late penalty")
