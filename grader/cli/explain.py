"""grader explain: why one student lost each point."""

from pathlib import Path

import click

from grader.cli import _options


@click.command(short_help="For an appeal: why a student lost each point.")
@click.argument("directory", type=_options.PATH, metavar="DIR")
@click.argument("id")
@_options.recorded_rubric
def command(directory: Path, id: str, rubric_path: Path | None) -> None:
    """Show the code that was graded, and each check's inputs, expected and actual values.

    It shows hidden checks too, so it is for staff only.
    """
    from grader.batch.appeal import explain
    from grader.batch.folder import Folder

    folder = Folder(directory)
    if rubric_path:
        folder.require_rubric(rubric_path)
    click.echo(explain(folder, id))
