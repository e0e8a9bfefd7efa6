"""A Run and the rubric's points make the score report. Nothing here runs or reads anything."""

from msgspec import structs

from grader import rubric
from grader.model.assignment import Assignment, Part
from grader.model.marks import Marks
from grader.model.report import CheckReport, PartReport, Report, SubmissionRef
from grader.model.run import Run
from grader.model.text import printable
from grader.scoring.late import penalty

MAX_REMARKS = 40
NO_MARKS = Marks()


def score(run: Run, assignment: Assignment, submission_id: str, marks: Marks = NO_MARKS) -> Report:
    """The whole assignment's report."""
    parts = [_part(key, part, run, marks) for key, part in assignment.parts.items()]
    return _report(run, assignment, submission_id, marks, parts, assignment.max_score)


def score_self_check(run: Run, assignment: Assignment, submission_id: str) -> Report:
    """The report of only the checks that ran, with what the others hold as `withheld_score`."""
    parts = [_part(key, part, run, NO_MARKS) for key, part in assignment.parts.items()]
    parts = [
        structs.replace(part, max_score=_total([check.max_score for check in part.checks]))
        for part in parts
        if part.checks
    ]
    maximum = _total([part.max_score for part in parts])
    public = [
        part.worth(check)
        for part in assignment.parts.values()
        for check in part.checks.values()
        if not check.hidden
    ]
    report = _report(run, assignment, submission_id, NO_MARKS, parts, maximum)
    return structs.replace(report, withheld_score=_total([assignment.max_score, -sum(public)]))


def _report(
    run: Run,
    assignment: Assignment,
    submission_id: str,
    marks: Marks,
    parts: list[PartReport],
    maximum: float,
) -> Report:
    report = Report(
        assignment=assignment.name,
        title=assignment.title,
        submission=SubmissionRef(submission_id.encode(errors="replace").decode(), run.sha256),
        status=run.status,
        score=None,
        max_score=maximum,
        comment=marks.comments.get("", ""),
        notes=[printable(note) for note in run.notes[:MAX_REMARKS]],
        flags=[printable(flag) for flag in run.flags[:MAX_REMARKS]],
        environment=structs.replace(run.environment, rubric_sha256=rubric.fingerprint(assignment)),
    )
    if run.status != "grader_error":
        late = penalty(assignment.late, marks)
        report.parts = parts
        report.raw_score = _total([part.score for part in parts])
        report.late_penalty = _total([report.raw_score * late.fraction])
        report.score = _total([report.raw_score, -report.late_penalty])
        report.pending_score = _total([part.max_score for part in parts if part.pending])
        report.notes += filter(None, [late.note])
        report.flags += filter(None, [late.flag])
    if marks.total is not None:
        report.score, report.overridden, report.pending_score = marks.total, True, 0.0
    return report


def _part(part_id: str, part: Part, run: Run, marks: Marks) -> PartReport:
    checks, earned = [], 0.0
    for name, check in part.checks.items():
        if (result := run.results.get(f"{part_id}.{name}")) is None:
            continue
        points = part.worth(check) if result.outcome == "passed" else 0.0
        earned += points
        checks.append(
            CheckReport(
                id=f"{part_id}.{name}",
                title=result.title,
                outcome=result.outcome,
                hidden=check.hidden,
                score=_total([points]),
                max_score=_total([part.worth(check)]),
                message=result.message,
                hint=result.hint,
                mistake=result.mistake,
                evidence=None if check.hidden else result.evidence,
            )
        )
    mark = marks.parts.get(part_id)
    return PartReport(
        id=part_id,
        title=part.title,
        manual=part.manual,
        score=_total([earned]) if mark is None else mark,
        max_score=part.max_score,
        pending=part.manual and mark is None,
        overridden=not part.manual and mark is not None,
        answer=printable(run.answers.get(part_id, ""), 20_000),
        comment=marks.comments.get(part_id, ""),
        checks=checks,
    )


def _total(points: list[float]) -> float:
    return round(float(sum(points)), 6) + 0.0  # Adding zero turns -0.0 into 0.0.
