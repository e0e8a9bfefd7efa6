"""The self-check in Jupyter and Colab: `from grader.notebook import check`, then `check("c")`."""

import ast
import atexit
import io
import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.model.errors import GraderError, Unreadable, UsageError

if TYPE_CHECKING:
    from grader.model.assignment import Assignment
    from grader.model.report import Report
    from grader.runner import Runner

_warm: "list[tuple[Assignment, Runner]]" = []  # The last Runner, so that later checks are quick.


def check(*parts: str, assignment: str | None = None, rubric: str | Path | None = None) -> None:
    """Run the public checks of these parts, or of all, on the cells that have been run so far.

    The result appears below the cell. Outside a notebook, as in its export to a script, this only
    prints a line.
    """
    ipython: Any = sys.modules.get("IPython")
    if (shell := ipython and ipython.get_ipython()) is None:
        print("check() works in a notebook. For a file, run: python -m grader check")
        return
    try:
        _show(_report(_cells(shell), parts, assignment, rubric), ipython.display.display)
    except ModuleNotFoundError as error:
        advice = "run `%pip install -r requirements.txt` in a cell, then try again"
        print(f"grader: the checks need {error.name}; {advice}", file=sys.stderr)
    except (UsageError, GraderError, Unreadable) as error:
        print(f"grader: {error}", file=sys.stderr)


def _cells(shell: Any) -> list[str]:
    """The cells in the order run, so cell 7 is `In [7]`. One that did not parse defined nothing."""
    cells = []
    for source in shell.history_manager.input_hist_raw[1:]:
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(shell.transform_cell(source))
            cells.append(source)
        except (SyntaxError, ValueError):
            cells.append("")
    return cells


def _report(
    cells: list[str], parts: tuple[str, ...], name: str | None, rubric_path: str | Path | None
) -> "Report":
    from grader import intake, rubric, scoring
    from grader.authoring import self_check
    from grader.model.run import Job

    course = rubric.load(Path(rubric_path) if rubric_path else None)
    files = intake.from_cells(cells)
    every = list(course.assignments.values())
    likely = [each for each in every if set(parts) <= each.parts.keys()] or every
    assignment = course.assignment(name) if name else intake.infer(files, likely)
    files = intake.with_neighbours(files, Path.cwd())
    job = Job(files, self_check.checkable(assignment, map(str, parts)))
    if not _warm or _warm[0][0] != assignment:
        _close()
        _warm.append((assignment, self_check.start(assignment)))
    try:
        run = _warm[0][1].run(job)
    except KeyboardInterrupt:  # The Runner still owes its answer, so it cannot take another job.
        _close()
        raise
    return scoring.score_self_check(run, assignment, "notebook")


def _show(report: "Report", display: Any) -> None:
    from rich.console import Console

    from grader.reports import html, terminal

    text = io.StringIO()
    console = Console(file=text, width=100, force_jupyter=False, color_system=None)
    console.print(terminal.render(report, first_fix=True))
    display({"text/html": html.fragment(report), "text/plain": text.getvalue()}, raw=True)


@atexit.register
def _close() -> None:
    while _warm:
        _warm.pop()[1].close()
