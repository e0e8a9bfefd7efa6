"""grader batch: grade a class."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from grader.cli import _container, _options
from grader.model.errors import GraderError, UsageError

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from grader.model.assignment import Assignment
    from grader.platforms.people import Platform
    from grader.runner.pool import Pool

LAYOUTS = ["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]
T = TypeVar("T")


@click.command(cls=_container.Command, short_help="Grade a class from a folder or an LMS download.")
@click.argument("source", type=_options.PATH)
@_options.required_assignment
@click.option("--out", type=_options.PATH, metavar="DIR", required=True, help="The batch's folder.")
@click.option("--roster", type=_options.PATH, metavar="CSV", help="Class list or gradebook export.")
@click.option(
    "--replace",
    "replacements",
    type=(str, _options.PATH),
    multiple=True,
    metavar="ID FILE",
    help="Grade FILE as this student's submission, now and in later runs.",
)
@click.option("--layout", type=click.Choice(LAYOUTS), help="Default: recognised from the names.")
@_options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@_options.isolation
@_options.rubric
def command(
    source: Path,
    name: str,
    out: Path,
    roster: Path | None,
    replacements: tuple[tuple[str, Path], ...],
    layout: "Platform | None",
    jobs: int | None,
    scheduler: str | None,
    isolation: str,
    rubric_path: Path | None,
) -> None:
    """Grade a class. SOURCE is an LMS's bulk download, or a folder with one entry per student.

    Run it again at any time: it finishes an interrupted batch, takes in new marks, and grades
    only what has changed.
    """
    from contextlib import closing

    from grader import rubric
    from grader.batch import recap
    from grader.batch.folder import Folder
    from grader.batch.grading import Batch
    from grader.batch.intray import InTray
    from grader.platforms.download import Download
    from grader.platforms.sources import Source
    from grader.runner import pool

    course = rubric.load(rubric_path)
    assignment, folder = course.assignment(name), Folder(out)
    if source.resolve() == out.resolve():
        raise UsageError("--out must not be the folder of the submissions")
    ours = [out, *course.paths, *filter(None, [roster]), *(path for _, path in replacements)]
    if scheduler:
        workers = _cluster(assignment, isolation, scheduler)
    else:
        workers = pool.local(assignment, isolation, [source, *ours], jobs)
    with closing(Source(source, skip=[out, *filter(None, [roster, rubric_path])])) as opened:
        intray = InTray(Download(opened, layout), roster, folder)
        with folder.locked():
            for id, path in replacements:
                intray.replace(id, path)
            batch = Batch(
                assignment, isolation, intray, folder, rubric_path.name if rubric_path else ""
            )
            record, changes = batch.grade(workers, _progress)
    click.echo(recap.of_batch(folder, record, changes, len(batch.new_runs)))
    if failed := sum(row.status == "grader_error" and not row.overridden for row in record.rows):
        raise GraderError(f"the grader failed on {failed} of them; a rerun tries these again")


def _cluster(
    assignment: "Assignment", isolation: str, address: str
) -> "AbstractContextManager[Pool]":
    try:
        from grader.batch.cluster import remote
    except ModuleNotFoundError:
        raise UsageError("--scheduler needs Dask: pip install 'scratch-grader[dask]'") from None
    return remote(assignment, isolation, address)


def _progress(entries: Iterable[T], total: int) -> Iterable[T]:
    from tqdm import tqdm

    return tqdm(entries, total=total, unit=" students", leave=False, disable=None)
