from pathlib import Path

import click

from grader.cli import _options


@click.command(short_help="Write the autograder zip for Gradescope.")
@click.argument("platform", type=click.Choice(["gradescope"], case_sensitive=False))
@_options.required_assignment
@click.option("--out", type=_options.PATH, metavar="FILE", required=True, help="The zip to upload.")
@click.option(
    "--minutes",
    type=click.IntRange(1, 40),
    default=10,
    show_default=True,
    help="The autograder's timeout, as set on Gradescope.",
)
@click.option(
    "--memory",
    type=click.IntRange(min=512),
    default=768,
    show_default=True,
    metavar="MB",
    help="The container's memory, as set on Gradescope.",
)
@_options.rubric
def command(
    platform: str, name: str, out: Path, minutes: int, memory: int, rubric_path: Path | None
) -> None:
    """Write the autograder zip for Gradescope. It holds the solution, so it is not for students."""
    from grader import rubric
    from grader.model.errors import UsageError
    from grader.model.storage import write_atomically
    from grader.platforms import gradescope

    if out.suffix.lower() != ".zip":
        raise UsageError(f"--out must name a .zip file, not {out}")
    assignment = rubric.load(rubric_path).assignment(name)
    write_atomically(out, gradescope.bundle(assignment, minutes, memory))
    points = sum(part.max_score for part in assignment.parts.values() if not part.manual)
    click.echo(
        f"Wrote {out}. Upload it under Configure Autograder, and set Autograder Points to "
        f"{points:g}.\nIt holds the solution and the hidden checks, so keep it from students."
    )
    if not assignment.seed:
        click.echo(
            "This rubric has no private seed. Make one with `grader init`, and bundle again."
        )
