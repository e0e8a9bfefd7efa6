"""Grading submissions whose right grade is known, to show that a suite is fair and sharp."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from grader.authoring.corpus import Bug, Sample
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.model.run import HINT_FAULT, Job, Result, Run
from grader.runner import pool
from grader.scoring import score


@dataclass
class Findings:
    gradings: Counter[str] = field(default_factory=Counter)  # By the sample's kind.
    wrongly_failed: list[str] = field(default_factory=list)
    wrongly_passed: list[str] = field(default_factory=list)
    wrong_hints: list[str] = field(default_factory=list)
    missing_hints: list[str] = field(default_factory=list)
    right_hints: int = 0
    idle_checks: list[str] = field(default_factory=list)  # No bug fails them.

    @property
    def passed(self) -> bool:
        return not (self.wrongly_failed or self.wrongly_passed or self.wrong_hints)


def plan(samples: Iterable[Sample], seeds: int, every_seed: bool) -> list[tuple[Sample, int]]:
    """Fairness needs many seeds. Wrong work gets the first only, unless `every_seed`."""
    return [
        (sample, number)
        for sample in samples
        for number in range(seeds if every_seed or sample.kind == "correct" else 1)
    ]


def audit(
    assignment: Assignment,
    gradings: list[tuple[Sample, int]],
    jobs: int | None = None,
    advance: Callable[[], object] = lambda: None,
) -> Findings:
    findings = Findings()
    idle = dict.fromkeys(assignment.checks)
    # The author's own code needs no confinement, so an audit runs on any system.
    with pool.local(assignment, "none", [], jobs) as runners:
        futures = [
            runners.submit(Job(sample.files, seed=_seed(assignment, number), pictures=False))
            for sample, number in gradings
        ]
        for (sample, number), future in zip(gradings, futures, strict=True):
            run, label = future.result(), f"{sample.name} (seed {number})"
            if faults := [flag for flag in run.flags if flag.startswith(HINT_FAULT)]:
                raise GraderError(f"{label}: {faults[0]}")
            if run.status == "grader_error":
                raise GraderError(f"{label}: {run.notes[0]}")
            _judge(sample, run, assignment, label, findings)
            for check_id in _failed(run) if sample.bug else ():
                idle.pop(check_id, None)
            advance()
    findings.idle_checks = list(idle)
    return findings


def _seed(assignment: Assignment, number: int) -> str:
    return f"{assignment.seed}/{number}" if number else assignment.seed


def _failed(run: Run) -> dict[str, Result]:
    return {key: r for key, r in run.results.items() if r.outcome not in ("passed", "blocked")}


def _judge(
    sample: Sample, run: Run, assignment: Assignment, label: str, findings: Findings
) -> None:
    findings.gradings[sample.kind] += 1
    report = score(run, assignment, sample.name)
    checks = [check for part in report.parts for check in part.checks]
    if sample.kind == "template":
        findings.wrongly_passed += [f"{label}: earns {c.id}" for c in checks if c.score]
        return
    bug = sample.bug or Bug(base="", costs=[])
    for part in report.parts:
        lost = [check.id for check in part.checks if check.score < check.max_score]
        if part.id in bug.costs and not lost:
            findings.wrongly_passed.append(f"{label}: part {part.id} keeps full marks")
        elif lost and part.id not in (*bug.costs, *bug.may_cost):
            findings.wrongly_failed.append(f"{label}: {lost[0]}: {_reason(run, lost[0])}")
    named = {check.mistake for check in checks if check.mistake}
    findings.wrong_hints += [f"{label}: {name}" for name in sorted(named - {bug.mistake})]
    if bug.mistake in named:
        findings.right_hints += 1
    elif bug.mistake:
        findings.missing_hints.append(f"{label}: {bug.mistake}")


def _reason(run: Run, check_id: str) -> str:
    result = run.results[check_id]
    shown = ("expected", "actual", "error", "place")
    details = [f"{key}: {text}" for key in shown if (text := getattr(result.evidence, key, ""))]
    return " ".join([result.message or " ".join(run.notes), "; ".join(details)]).strip()
