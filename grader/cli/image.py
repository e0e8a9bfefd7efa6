import click

from grader.model.errors import UsageError


@click.command(short_help="Build the container image.")
@click.option("--student", is_flag=True, help="The image that holds only the public checks.")
@click.option("--print-engine", is_flag=True, help="Only say which program would build it.")
@click.option("--rubric", expose_value=False, metavar="FILE", help="Not needed.")
def command(student: bool, print_engine: bool) -> None:
    """Build the instructor's image, scratch-grader, or scratch-grader-student.

    It uses Docker if that is running, and otherwise podman. GRADER_ENGINE chooses one, and
    GRADER_BASE another base image. A course's rubric is mounted later, never built in.
    """
    from grader.container import engine

    if (program := engine.find()) is None:
        raise UsageError("neither Docker nor podman is running; install or start one of them")
    if print_engine:
        click.echo(program)
        return
    image = engine.Image(program, "student" if student else "instructor")
    image.build()
    click.echo(image.name)
