from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import FOUND_FAILURE, _options
from grader.model.errors import UsageError
from grader.model.text import printable

if TYPE_CHECKING:
    from grader.authoring.audit import Findings


@click.command()
@_options.assignment
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=3,
    metavar="N",
    help="Seeds for correct work. Default: 3.",
)
@click.option(
    "--every-seed", is_flag=True, help="Grade wrong work on every seed, not the first only."
)
@click.option("--only", default="*", metavar="PATTERN", help="Only samples with such a name.")
@_options.jobs
@_options.rubric
def command(
    name: str | None,
    seeds: int,
    every_seed: bool,
    only: str,
    jobs: int | None,
    rubric_path: Path | None,
) -> None:
    """Prove a rubric and its suite fair and sharp.

    Grades the solution, the template, the correct variants and the bugs of one assignment, or of
    all. Exits with 1 if anything was wrongly failed, wrongly passed or given a wrong hint.
    """
    from tqdm import tqdm

    from grader import rubric
    from grader.authoring import audit, corpus

    course = rubric.load(rubric_path)
    plans = [
        (
            each,
            audit.plan(
                [s for s in corpus.samples(each) if fnmatchcase(s.name, only)], seeds, every_seed
            ),
        )
        for each in ([course.assignment(name)] if name else course.assignments.values())
    ]
    if not any(gradings for _, gradings in plans):
        raise UsageError(f"no variant or bug is named like {only!r}")
    passed = True
    for assignment, gradings in plans:
        with tqdm(desc=assignment.name, total=len(gradings), leave=False, disable=None) as bar:
            findings = audit.audit(assignment, gradings, jobs, bar.update)
        _show(assignment.name, findings, whole=only == "*")
        passed &= findings.passed
    if not passed:
        raise SystemExit(FOUND_FAILURE)


def _show(name: str, findings: "Findings", whole: bool) -> None:
    correct, bugs = findings.gradings["correct"], findings.gradings["bug"]
    click.secho(
        f"{name}: {correct} gradings of correct work and {bugs} of bugs; "
        f"{len(findings.wrongly_failed)} wrongly failed, "
        f"{len(findings.wrongly_passed)} wrongly passed; "
        f"{findings.right_hints} right hints, {len(findings.wrong_hints)} wrong",
        fg="green" if findings.passed else "red",
    )
    for title, lines in {
        "Wrongly failed": findings.wrongly_failed,
        "Wrongly passed": findings.wrongly_passed,
        "Wrong hints": findings.wrong_hints,
        "Listed hints that were not given": findings.missing_hints,
        "Checks that never decide anything, as no bug fails them": findings.idle_checks * whole,
    }.items():
        if lines:
            click.echo("\n".join([f"  {title}:", *(f"    {printable(line)}" for line in lines)]))
