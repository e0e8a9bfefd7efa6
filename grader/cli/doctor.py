from pathlib import Path

import click

from grader.cli import FOUND_FAILURE, _options

_MODES = {
    "landlock": "Landlock and seccomp; needs Linux 5.13 or later and libseccomp",
    "user": "a throwaway user, file modes and seccomp; needs Linux, root and libseccomp",
}


@click.command()
@_options.rubric
def command(rubric_path: Path | None) -> None:
    """Say what confinement this machine gives, and what is missing."""
    import platform

    from grader import __version__, rubric
    from grader.container import engine
    from grader.model.errors import Unconfined, UsageError
    from grader.runner import Runner

    course = rubric.load(rubric_path)
    if not course.assignments:
        raise UsageError(f"{course.paths[0]} has no assignment to try")
    system = f"{platform.system()} {platform.release()}"
    click.echo(f"grader {__version__}, Python {platform.python_version()}, {system}\n")
    for isolation, description in _MODES.items():
        try:
            with Runner(next(iter(course.assignments.values())), isolation, course.paths):
                click.secho(f"works    {isolation}: {description}", fg="green")
        except Unconfined as error:
            click.echo(f"missing  {isolation}: {description}\n         Here, {error}.")
        else:
            click.echo(
                "\nThe self-test passed. A submission cannot read the solution, the suite, the "
                "rubric or another\nsubmission, write outside its folder, open a socket, start a "
                "process or signal one."
            )
            return
    if program := engine.find():
        click.echo(f"\n`grade` and `batch` will run in a container, through {program}.")
        return
    click.echo(
        "\n`grade` and `batch` will refuse to run. Install Docker or podman and they will use a "
        "container,\nor pass --isolation none for code that you trust."
    )
    raise SystemExit(FOUND_FAILURE)
