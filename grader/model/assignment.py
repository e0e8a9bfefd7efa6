"""An assignment as the rubric declares it. These classes are also the rubric's schema."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Id = Annotated[str, Meta(pattern="^[A-Za-z][A-Za-z0-9_]*$")]
Amount = Annotated[float, Meta(ge=0, le=1e6)]
Seconds = Annotated[float, Meta(gt=0, le=86400)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Audience = Literal["student", "staff"]

FRAMEWORKS = ("sklearn", "keras", "tensorflow", "torch", "jax", "autograd")


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Check(Entry, frozen=True, kw_only=True):
    """Check `x` of part `p` has the id `p.x` and is the suite's function `test_p_x`."""

    points: Amount
    hidden: bool = False
    needs: list[str] = []
    cpu: Seconds | None = None


class Part(Entry, frozen=True, kw_only=True):
    """Either checks, or a question that is marked by hand. `points` rescales the checks."""

    title: str
    names: list[str] = []
    checks: dict[Id, Check] = {}
    question: str = ""
    points: Amount | None = None
    budget: Seconds | None = None

    @property
    def manual(self) -> bool:
        return not self.checks

    @property
    def max_score(self) -> float:
        if self.points is not None:
            return self.points
        return round(sum(check.points for check in self.checks.values()), 6)

    def worth(self, check: Check) -> float:
        total = sum(each.points for each in self.checks.values())
        return check.points * self.max_score / total if total else 0.0


class Limits(Entry, frozen=True, kw_only=True):
    """CPU seconds for a check and for a submission's set-up, and what else a check may use."""

    cpu: Seconds = 5.0
    setup_cpu: Seconds = 5.0
    memory_mb: Annotated[int, Meta(ge=64)] = 1024
    disk_mb: Annotated[int, Meta(ge=1)] = 64
    output_chars: Annotated[int, Meta(ge=0, le=4000)] = 1000


class Late(Entry, frozen=True, kw_only=True):
    """Penalties, in percent of the score earned. `timezone` is that of times without one."""

    due: datetime | None = None
    timezone: str | None = None
    grace_minutes: Amount = 0.0
    percent_per_day: Percent = 0.0
    max_percent: Percent = 100.0
    flagged_percent: Percent = 0.0


class Assignment(Entry, frozen=True, kw_only=True):
    """Paths are relative to the rubric that declares them, and absolute once it is loaded."""

    title: str
    file: str
    suite: Path
    template: Path
    solution: Path | None = None
    parts: dict[Id, Part]
    scripts: bool = False
    forbidden: list[str] = field(default_factory=lambda: list(FRAMEWORKS))
    limits: Limits = Limits()
    late: Late = Late()
    seed: str = ""
    name: str = ""

    @property
    def checks(self) -> dict[str, Check]:
        """Every check by its full id, in the rubric's order."""
        return {
            f"{part_id}.{name}": check
            for part_id, part in self.parts.items()
            for name, check in part.checks.items()
        }

    @property
    def names(self) -> list[str]:
        """The functions and classes that are graded."""
        return list(dict.fromkeys(name for part in self.parts.values() for name in part.names))

    @property
    def max_score(self) -> float:
        return round(sum(part.max_score for part in self.parts.values()), 6)
