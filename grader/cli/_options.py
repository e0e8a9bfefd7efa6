"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)

rubric = click.option(
    "--rubric", "rubric_path", type=PATH, metavar="FILE", help="Default: the packaged rubric.yaml."
)
assignment = click.option("-a", "--assignment", "name", metavar="NAME", help="The assignment.")
required_assignment = click.option(
    "-a", "--assignment", "name", metavar="NAME", required=True, help="The assignment."
)
json_path = click.option(
    "--json",
    "json_path",
    type=PATH,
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
