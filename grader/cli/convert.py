from pathlib import Path

import click

from grader.cli import _options
from grader.model.errors import GraderError, UsageError
from grader.platforms.results import FORMATS, convert

MAX_REPORT_BYTES = 100_000_000


@click.command("convert")
@click.argument("report_path", metavar="REPORT", type=_options.PATH)
@click.option("--to", "format", type=click.Choice(FORMATS, case_sensitive=False), required=True)
@click.option(
    "--out",
    type=_options.Output(".md", ".txt"),
    metavar="FILE",
    required=True,
    help="- for standard output.",
)
@_options.rubric
def command(report_path: Path, format: str, out: Path, rubric_path: Path | None) -> None:
    """Rewrite a score report for a course platform or CI.

    REPORT is the JSON that grade or check wrote, or - for standard input. It holds all that is
    needed, so a rubric changes nothing. If it records a grader error, the exit status is 3.
    """
    from grader import rubric
    from grader.model.storage import write_atomically
    from grader.reports import json_report

    if rubric_path:
        rubric.load(rubric_path)
    if str(out) != "-" and out.resolve() == report_path.resolve():
        raise UsageError(f"--out would replace the report {report_path}; choose another file")
    with click.open_file(report_path, "rb") as file:
        data = file.read(MAX_REPORT_BYTES + 1)
    if len(data) > MAX_REPORT_BYTES:
        raise UsageError(f"{report_path}: not a score report: over {MAX_REPORT_BYTES:,} bytes")
    try:
        report = json_report.decode(data)
    except UsageError as error:
        raise UsageError(f"{report_path}: {error}") from None
    content = convert(report, format)
    if str(out) == "-":
        click.echo(content, nl=False)
    else:
        write_atomically(out, content)
    if report.score is None:
        raise GraderError(f"{report_path} records a grader error, so the result has no score")
