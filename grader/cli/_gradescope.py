"""What the bundle's run_autograder starts: grade /autograder/submission into results.json."""

import sys
from pathlib import Path

import msgspec

from grader import rubric, scoring
from grader.cli import _single
from grader.model.marks import Marks
from grader.model.storage import write_atomically
from grader.platforms import gradescope
from grader.platforms.results import convert
from grader.runner import Runner


def main(home: Path, isolation: str = "auto") -> None:
    (assignment,) = rubric.load(home / "source" / "rubric.yaml").assignments.values()
    # The metadata holds earlier attempts' hidden results, and a build may leave the zip in /tmp.
    secrets = [home, *Path("/tmp").glob("*.zip")]
    with Runner(assignment, isolation, secrets) as runner:
        run = _single.run(runner, home / "submission", [])
        if run.retry:
            run = _single.run(runner, home / "submission", [])
    try:
        marks = gradescope.marks((home / "submission_metadata.json").read_bytes(), assignment.late)
    except (OSError, msgspec.DecodeError) as error:
        marks = Marks()
        run.flags.insert(0, f"Lateness is unknown: the metadata cannot be read ({error}).")
    report = scoring.score(run, assignment, "submission", marks)
    write_atomically(home / "results" / "results.json", convert(report, "gradescope"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
