from pathlib import Path

import click

from grader.cli import FOUND_FAILURE, OUR_FAULT, _container, _options


@click.command(cls=_container.Command)
@click.argument("submission", type=_options.PATH)
@_options.assignment
@_options.json_path
@click.option(
    "--html",
    "html_path",
    type=_options.Output(dash=False),
    metavar="FILE",
    help="Write the feedback page.",
)
@click.option("--fail-under", type=float, metavar="POINTS", help="Exit with 1 below this score.")
@_options.isolation
@_options.rubric
def command(
    submission: Path,
    name: str | None,
    json_path: Path | None,
    html_path: Path | None,
    fail_under: float | None,
    isolation: str,
    rubric_path: Path | None,
) -> None:
    """Run every check on one submission.

    SUBMISSION is a script, a notebook, a folder or an archive.
    """
    from grader import rubric, scoring
    from grader.cli import _single
    from grader.model.storage import write_atomically
    from grader.runner import Runner

    course = rubric.load(rubric_path)
    assignment = _single.choose(course, name, submission)
    with Runner(assignment, isolation, course.paths) as runner:
        run = _single.run(runner, submission, [])
        if run.retry:
            run = _single.run(runner, submission, [])
    report = scoring.score(run, assignment, _single.student_id(submission))
    if html_path is not None:
        from grader.reports import html

        write_atomically(html_path, html.page(report).encode())
    _single.show(report, json_path)
    if report.score is None:
        raise SystemExit(OUR_FAULT)
    if fail_under is not None and not report.score >= fail_under:
        raise SystemExit(FOUND_FAILURE)
