import shlex
from pathlib import Path

import click

from grader.cli import _options


@click.command(short_help="Start an assignment of your own.")
@click.argument("name")
@click.option("--out", type=_options.PATH, metavar="DIR", help="Its folder. Default: NAME.")
@click.option("--rubric", "extends", type=_options.PATH, metavar="FILE", help="A rubric to extend.")
def command(name: str, out: Path | None, extends: Path | None) -> None:
    """Write a small working assignment: rubric, solution, suite, template, a variant and a bug."""
    from grader.authoring import starters

    path = starters.assignment(name, out or Path(name), extends)
    option = f"-a {name} --rubric {shlex.quote(str(path))}"
    click.echo(
        f"Wrote {path.parent}. Change its solution, suite, handout and rubric, and then:\n"
        f"  grader stubs {option}\n"
        f"  grader audit {option}\n"
        f"  grader release {option} --out {name}-kit"
    )
