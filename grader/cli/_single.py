"""What `grade` and `check` share: one submission in, and its report out."""

from pathlib import Path

import click

from grader import intake
from grader.model.assignment import Assignment
from grader.model.errors import Unreadable, UsageError
from grader.model.report import Report
from grader.model.run import Job, Run
from grader.model.storage import write_atomically
from grader.reports import json_report
from grader.rubric import Rubric
from grader.runner import Runner


def choose(rubric: Rubric, name: str | None, submission: Path) -> Assignment:
    if not submission.exists():
        raise UsageError(f"{submission}: no such file or folder")
    if name is not None:
        return rubric.assignment(name)
    if len(rubric.assignments) == 1:
        return next(iter(rubric.assignments.values()))
    try:
        return intake.infer(intake.read(submission), rubric.assignments.values())
    except Unreadable as error:
        raise UsageError(f"{error} Name the assignment with -a to get a report.") from None


def run(runner: Runner, submission: Path, parts: list[str], *, neighbours: bool = False) -> Run:
    try:
        return runner.run(Job(intake.read(submission, neighbours=neighbours), parts))
    except Unreadable as error:
        refused = runner.run(Job({}, parts))
        refused.notes = [str(error)] if refused.status == "unreadable" else refused.notes
        return refused


def student_id(submission: Path) -> str:
    return submission.resolve().name if submission.is_dir() else submission.stem


def show(report: Report, json_path: Path | None, *, first_fix: bool = False) -> None:
    """With `--json -`, standard output carries the report and nothing else."""
    if json_path == Path("-"):
        click.echo(json_report.encode(report), nl=False)
        return
    if json_path is not None:
        write_atomically(json_path, json_report.encode(report))
    from rich.console import Console

    from grader.reports import terminal

    Console().print(terminal.render(report, first_fix=first_fix))
