from pathlib import Path

import click

from grader.cli import _options


@click.command(short_help="Write the student kit.")
@_options.required_assignment
@click.option("--out", type=_options.PATH, metavar="DIR", required=True, help="The kit's folder.")
@_options.rubric
def command(name: str, out: Path, rubric_path: Path | None) -> None:
    """Write the student kit: the handout, stubs, data and a self-check.

    Nothing is written until the kit has been searched for secrets, and has run without the
    solution. DIR must be new, empty, or a kit that nobody has changed.
    """
    from grader import rubric
    from grader.authoring.release import release
    from grader.reports.summary import count

    assignment = rubric.load(rubric_path).assignment(name)
    release(assignment, out)
    hidden = sum(check.hidden for check in assignment.checks.values())
    click.echo(
        f"Wrote {out}, with {count(len(assignment.checks) - hidden, 'public check')} and "
        f"without {count(hidden, 'hidden check')}. In it, students run: python check.py"
    )
    if hidden and not assignment.seed:
        click.echo("This rubric has no private seed. Before grading, make one with `grader init`.")
