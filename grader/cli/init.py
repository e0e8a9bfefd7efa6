import shlex
from pathlib import Path

import click

from grader.cli import _options


@click.command(short_help="Write a course rubric with a private seed.")
@click.option(
    "--out", type=_options.PATH, metavar="FILE", default="course.yaml", help="Default: course.yaml."
)
@click.option(
    "--rubric",
    "extends",
    type=_options.PATH,
    metavar="FILE",
    help="The rubric to extend. Default: the packaged one.",
)
def command(out: Path, extends: Path | None) -> None:
    """Write a course rubric that extends the packaged one, with a private seed.

    It may then change points, limits and dates, hide public checks and add hand-marked parts.
    """
    from grader.authoring import starters

    starters.course(out, extends)
    click.echo(
        f"Wrote {out}. It holds your seed, so keep it from students.\n"
        f"Pass --rubric {shlex.quote(str(out))} to release, grade and batch."
    )
