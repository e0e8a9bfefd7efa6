"""grader export: fill one column of a gradebook."""

from pathlib import Path

import click

from grader.cli import _options


@click.command(short_help="Fill one column of the LMS's own gradebook export.")
@click.argument("directory", type=_options.PATH, metavar="DIR")
@click.option(
    "--gradebook", type=_options.PATH, metavar="CSV", required=True, help="As the LMS exported it."
)
@click.option("--column", metavar="TITLE", required=True, help="The assignment's title there.")
@click.option(
    "--out",
    type=_options.Output(".csv", ".txt", dash=False),
    metavar="FILE",
    required=True,
    help="To import.",
)
@click.option("--overwrite", is_flag=True, help="Replace EX and grades that differ.")
@click.option("--scale", is_flag=True, help="Scale the scores to the column's maximum.")
@_options.recorded_rubric
def command(
    directory: Path,
    gradebook: Path,
    column: str,
    out: Path,
    overwrite: bool,
    scale: bool,
    rubric_path: Path | None,
) -> None:
    """Fill one column of a gradebook from the batch in DIR, with its latest hand marks.

    For Canvas and Moodle, the feedback pages are packed into a zip beside the new file.
    """
    from grader.batch import recap
    from grader.batch.export import export
    from grader.batch.folder import Folder
    from grader.batch.publish import rescore

    folder = Folder(directory)
    folder.require_batch()
    if rubric_path:
        folder.require_rubric(rubric_path)
    with folder.locked():
        record, changes = rescore(folder)
        done = export(folder, record, gradebook, column, out, overwrite=overwrite, scale=scale)
    click.echo(recap.of_export(done, changes, out))
