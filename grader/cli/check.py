from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import FOUND_FAILURE, OUR_FAULT, _options
from grader.model.errors import UsageError
from grader.model.text import printable

if TYPE_CHECKING:
    from grader.model.assignment import Assignment
    from grader.runner import Runner

_WORK = (".py", ".ipynb", ".md")


@click.command(short_help="Run the public checks on your own work.")
@click.argument("submission", type=_options.PATH, default=".")
@_options.assignment
@click.option("--part", "parts", multiple=True, metavar="ID", help="Only this part. Repeatable.")
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved.")
@_options.json_path
@_options.rubric
def command(
    submission: Path,
    name: str | None,
    parts: tuple[str, ...],
    watch: bool,
    json_path: Path | None,
    rubric_path: Path | None,
) -> None:
    """Run the public checks on your own work, and show what to fix first.

    SUBMISSION is a script, a notebook, a folder or an archive. Without it, your work is found in
    the current folder. The exit status is 1 unless every check passes.
    """
    from grader import rubric
    from grader.authoring import self_check
    from grader.cli import _single

    assignment = _single.choose(rubric.load(rubric_path), name, submission)
    chosen = self_check.checkable(assignment, parts)
    status = FOUND_FAILURE
    with closing(self_check.start(assignment)) as runner:
        for _ in _saves(submission) if watch else [None]:
            try:
                status = _check(runner, assignment, submission, chosen, json_path)
            except UsageError as error:
                if not watch:
                    raise
                click.echo(f"grader: {printable(str(error))}", err=True)  # Perhaps half saved.
    raise SystemExit(status)


def _check(
    runner: "Runner",
    assignment: "Assignment",
    submission: Path,
    parts: list[str],
    json_path: Path | None,
) -> int:
    from grader import scoring
    from grader.authoring import self_check
    from grader.cli import _single

    run = _single.run(runner, submission, parts, neighbours=True)
    run.notes += [] if parts else self_check.reminders(run, assignment)
    report = scoring.score_self_check(run, assignment, _single.student_id(submission))
    _single.show(report, json_path, first_fix=True)
    if run.status == "grader_error":
        return OUR_FAULT
    passed = run.status == "graded" and all(r.outcome == "passed" for r in run.results.values())
    return 0 if passed else FOUND_FAILURE


def _saves(submission: Path) -> Iterator[None]:
    """Once at the start, and then after each save, until Ctrl-C."""
    import watchfiles

    not_junk = watchfiles.DefaultFilter()
    events = watchfiles.watch(
        submission if submission.is_dir() else submission.parent,
        watch_filter=lambda change, path: (
            path.endswith((*_WORK, submission.suffix or ".py")) and not_junk(change, path)
        ),
        rust_timeout=200,
        yield_on_timeout=True,  # So the first check runs with the watch already on.
        raise_interrupt=False,
        ignore_permission_denied=True,
    )
    for number, changes in enumerate(events):
        if changes or not number:
            click.clear()
            yield
            click.echo("\nWaiting for you to save. Ctrl-C stops.", err=True)
