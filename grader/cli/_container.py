"""Running a command again in the container when this machine cannot confine a submission."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.model.errors import Unconfined
from grader.model.text import printable

if TYPE_CHECKING:
    from grader.container.visit import Visit


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Unconfined as error:
            from grader.container import engine

            # A mode that was asked for by name, or a cluster's, is not ours to replace.
            local = ctx.params["isolation"] == "auto" and not ctx.params.get("scheduler")
            if not (local and (program := engine.find())):
                raise
            click.echo(f"Grading in a container, because {printable(str(error))}.", err=True)
        raise SystemExit(_again(ctx, program))


def _again(ctx: click.Context, program: str) -> int:
    import tempfile

    from grader.container.engine import Image
    from grader.container.visit import Visit

    image = Image(program)
    if not image.exists():
        click.echo(f"Building {image.name}. This takes a few minutes, once.", err=True)
        image.build()
    with tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as staging:
        visit = Visit(Path(staging))
        return visit.run(program, image.name, [str(ctx.info_name), *_arguments(ctx, visit)])


def _arguments(ctx: click.Context, visit: "Visit") -> Iterator[str]:
    """The same call, with each path as the container sees it."""
    uses = {
        "out": visit.fills,
        "json_path": lambda path: "-" if path == Path("-") else visit.writes(path),
        "html_path": visit.writes,
        "rubric_path": visit.grades_by,
    }
    for parameter in ctx.command.params:
        name = str(parameter.name)
        given, inside = ctx.params.get(name), uses.get(name, visit.reads)
        for value in given or () if parameter.multiple else [given]:
            if value is None or value is False:
                continue
            if isinstance(parameter, click.Option):
                yield parameter.opts[-1]
            for each in value if isinstance(value, tuple) else [value] * (value is not True):
                yield inside(each) if isinstance(each, Path) else str(each)
