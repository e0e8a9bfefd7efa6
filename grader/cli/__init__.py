"""The command line. Each public module here is one command; it imports its work when it runs."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from grader import __version__
from grader.model.errors import GraderError, Unconfined, UsageError
from grader.model.text import printable

FOUND_FAILURE, WRONG_CALL, OUR_FAULT = 1, 2, 3
_WAYS_ON = (
    "Install Docker or podman to grade in the container, or pass --isolation none for code that "
    "you trust. `grader doctor` explains."
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            status, message = 130, "interrupted"
        except UsageError as error:
            status, message = WRONG_CALL, str(error)
        except Unconfined as error:
            status, message = OUR_FAULT, f"submissions cannot be confined here: {error}. {_WAYS_ON}"
        except GraderError as error:
            status, message = OUR_FAULT, str(error)
        except OSError as error:
            status = WRONG_CALL if error.filename else OUR_FAULT
            message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        except Exception as error:
            if sys.flags.dev_mode:
                raise
            status = OUR_FAULT
            message = f"internal error: {error!r} (PYTHONDEVMODE=1 shows where)"
        click.echo(f"grader: {printable(message, 8000)}", err=True)
        raise SystemExit(status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="grader")
def main() -> None:
    """Grade from-scratch machine-learning coursework."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A student's name may not fit it.
