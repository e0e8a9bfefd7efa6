"""Options that several commands share."""

from pathlib import Path
from typing import Any

import click

from grader.model.errors import UsageError

PATH = click.Path(path_type=Path)
_INPUTS = (".py", ".ipynb", ".md", ".txt", ".pdf", ".zip", ".yaml", ".yml", ".csv", ".xlsx")


class Output(click.Path):
    """A file to write. A slip must not put it in the place of someone's work, rubric or marks."""

    def __init__(self, *own_suffixes: str, dash: bool = True) -> None:
        super().__init__(path_type=Path)
        self._protected, self._dash = set(_INPUTS) - set(own_suffixes), dash

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = Path(value)
        if path == Path("-") and not self._dash:
            raise UsageError("that output cannot go to -; name a file")
        if path.suffix.lower() in self._protected and path.is_file():
            raise UsageError(f"the output would replace {path}; choose another file")
        return path


rubric = click.option(
    "--rubric", "rubric_path", type=PATH, metavar="FILE", help="Default: the packaged rubric.yaml."
)
recorded_rubric = click.option(
    "--rubric", "rubric_path", type=PATH, metavar="FILE", help="Stop if the batch used another."
)
assignment = click.option("-a", "--assignment", "name", metavar="NAME", help="The assignment.")
required_assignment = click.option(
    "-a", "--assignment", "name", metavar="NAME", required=True, help="The assignment."
)
json_path = click.option(
    "--json",
    "json_path",
    type=Output(),
    metavar="FILE",
    help="Write the score report here; - for standard output.",
)
isolation = click.option(
    "--isolation",
    type=click.Choice(["auto", "landlock", "user", "none"]),
    default="auto",
    show_default=True,
    help="How submissions are confined. Use none only for code that you trust.",
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Gradings at once. Default: all cores."
)
