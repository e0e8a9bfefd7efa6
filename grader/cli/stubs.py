from pathlib import Path

import click

from grader.cli import FOUND_FAILURE, _options
from grader.model.errors import UsageError


@click.command(short_help="Generate a template's stubs and its table of points.")
@_options.assignment
@click.option("--check", is_flag=True, help="Write nothing; exit with 1 if a file is out of date.")
@_options.rubric
def command(name: str | None, check: bool, rubric_path: Path | None) -> None:
    """Generate each template's script, notebook and answers.md, and the table in its handout.

    They follow from the solution and the rubric. `grader release` generates them afresh.
    """
    from grader import rubric
    from grader.authoring import template

    course = rubric.load(rubric_path)
    chosen = [course.assignment(name)] if name else list(course.assignments.values())
    if rubric.PACKAGED in course.paths[1:]:  # One course's points must not reach the package.
        ours = rubric.PACKAGED.with_name("student_template")
        chosen = [each for each in chosen if not each.template.is_relative_to(ours)]
        if not chosen:
            raise UsageError("packaged templates stay as they are; `grader release` adapts them")
    paths = [p for each in chosen for p in (template.stale if check else template.update)(each)]
    lines = [f"{'Out of date:' if check else 'Wrote'} {path}" for path in paths]
    click.echo("\n".join(lines) or "Every template is up to date.")
    if check and paths:
        raise SystemExit(FOUND_FAILURE)
