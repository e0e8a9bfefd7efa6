"""Running a suite's tests against one submission: seeds, limits and prerequisites."""

import hashlib
import inspect
import traceback
from collections import defaultdict
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import pytest

from grader.expect import Sandbox
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.failure import Failure, TimedOut
from grader.plugin import suite
from grader.sandbox.session import Session

GRADING = pytest.StashKey["Grading"]()


class _Failed(NamedTuple):
    failure: Failure


class Grading:
    """Outcomes are pytest's to record. This keeps what it cannot: the reason for each failure."""

    def __init__(self, assignment: Assignment, session: Session, pictures: bool = False) -> None:
        self.assignment, self.session, self._want_pictures = assignment, session, pictures
        self.checks = assignment.checks
        self.failures: dict[str, Failure] = {}
        self.blockers: dict[str, str] = {}  # A blocked check -> the failed one that it waits for.
        self.pictures: dict[str, list[bytes]] = {}
        self.faults: list[str] = []
        self._ids = {suite.function_name(check_id): check_id for check_id in self.checks}
        self._spent: defaultdict[str, float] = defaultdict(float)
        self._shared: dict[Callable[..., Any], Any] = {}
        self._check, self._name, self._hidden = "", "", False

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self._seed("inputs"))

    def solution(self) -> ModuleType:
        if self.assignment.solution is None:
            raise GraderError("this check needs the solution, which is not here")
        return suite.import_from(self.assignment.solution.parent, self.assignment.solution.stem)

    def cpu_limit(self, check_id: str) -> float:
        return self.checks[check_id].cpu or self.assignment.limits.cpu

    def shared(
        self, function: Callable[..., Any], hidden: bool, others: Callable[[str], Any]
    ) -> Any:
        """A shared fixture's value or failure, worked out once for this submission."""
        if hidden and not self._hidden:
            raise GraderError(f"a public check uses the hidden fixture {function.__name__}")
        if function not in self._shared:
            try:
                self._shared[function] = self.call(function, hidden, others)
            except Failure as failure:
                self._shared[function] = _Failed(failure)
        if isinstance(value := self._shared[function], _Failed):
            raise value.failure
        return value

    def call(self, function: Callable[..., Any], hidden: bool, others: Callable[[str], Any]) -> Any:
        """Call a shared fixture or a diagnosis, with an import and seeds of its own."""
        own: dict[str, Callable[[], Any]] = {
            "student": lambda: self.session.student,
            "sandbox": lambda: Sandbox(self.session),
            "rng": self.rng,
            "solution": self.solution,
        }
        names = inspect.signature(function).parameters
        arguments = {name: others(name) for name in names if name not in own}
        outer = self._name, self._hidden
        self._begin(function.__name__, hidden)
        try:
            return function(**arguments, **{name: own[name]() for name in names if name in own})
        except Failure as failure:
            raise self.session.describe(failure) from None
        finally:
            self._keep_pictures()
            self._begin(*outer)

    def before(self, item: pytest.Function) -> None:
        self._check = self._ids[item.originalname]
        part = self._check.partition(".")[0]
        limit = self.cpu_limit(self._check)
        left, stated = limit - self._spent[self._check], f"{limit:g} s"
        if (budget := self.assignment.parts[part].budget) is not None:
            left = min(left, budget - self._spent[part])
            stated += f" for this check, {budget:g} s for the whole part"
        self.session.start_check(left, stated)
        self._begin(item.name, self.checks[self._check].hidden)
        for need in self.checks[self._check].needs:
            if need in self.failures or need in self.blockers:
                self.blockers.setdefault(self._check, self.blockers.get(need, need))
        if self._is_decided():
            pytest.skip(f"{self.blockers.get(self._check, 'an earlier case')} did not pass")
        if left <= 0:
            raise TimedOut("Earlier checks used up the time that this part is allowed.")

    def after(self, item: pytest.Function, call: pytest.CallInfo[None]) -> None:
        """Called after each of a test's phases."""
        if call.excinfo is not None and not self._is_decided():
            self._record(item, call.excinfo.value)
        if call.when == "teardown":
            self._keep_pictures()
            self.session.end_check()
            for key in (self._check, self._check.partition(".")[0]):
                self._spent[key] += self.session.spent

    def _is_decided(self) -> bool:
        return self._check in self.blockers or self._check in self.failures

    def _record(self, item: pytest.Function, error: BaseException) -> None:
        if isinstance(error, AssertionError | pytest.fail.Exception) and not isinstance(
            error, pytest.xfail.Exception
        ):
            failure = error if isinstance(error, Failure) else self._from_assertion(error)
            self.failures[self._check] = self.session.describe(failure)
        elif isinstance(error, TypeError) and (name := self.session.uncallable(error)):
            self.failures[self._check] = Failure(f"`{name}` is not a function.")
        else:
            self.faults.append(self.fault(error, item.originalname))

    def fault(self, error: BaseException, name: str) -> str:
        """Where a suite broke. The exception's text may hold hidden inputs, so it is left out."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename.startswith(str(self.assignment.suite))]
        place = own[-1].filename.removeprefix(str(self.assignment.suite.parent))[1:] if own else ""
        place += f":{own[-1].lineno}: " if own else ""
        shown = isinstance(error, GraderError | OSError) or not self._hidden
        return f"{place}{name} raised {type(error).__name__}{f': {error}' if shown else ''}"

    def _from_assertion(self, error: BaseException) -> Failure:
        """A plain assertion may quote values, so its text counts as evidence."""
        failure = Failure("This does not hold for your code.")
        failure.evidence.error = str(error).strip()
        return failure

    def _begin(self, name: str, hidden: bool) -> None:
        self._name, self._hidden = name, hidden
        self.session.begin(self._seed("student"), self._want_pictures and not hidden)

    def _seed(self, purpose: str) -> int:
        # Student code can learn its own seed, so the inputs' must not follow from it.
        text = (
            f"{purpose}/{self._name}/{self.assignment.seed if self._hidden else ''}/{self._hidden}"
        )
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])

    def _keep_pictures(self) -> None:
        self.pictures.setdefault(self._check, []).extend(self.session.pictures)
        self.session.pictures = []
