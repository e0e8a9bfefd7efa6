"""The cost of each command on the real suites, beside starting Python with numpy and pyplot.

    python -m benchmarks.commands [NAME ...]

`check` and `grade` are timed from a cold start, on the clock. A batch's cost is CPU time for each
further student, reports and pages included; `outside` leaves out the submission's own process.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from grader import intake, rubric
from grader.authoring import corpus
from grader.batch.folder import Folder
from grader.model.assignment import Assignment
from grader.model.storage import write_atomically


class Cost(NamedTuple):
    wall: float
    cpu: float


def timed(*arguments: object, repeats: int = 1) -> Cost:
    costs = []
    for _ in range(repeats):
        start, cpu = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(
            [sys.executable, *map(str, arguments)], capture_output=True, text=True
        )
        if done.returncode > 1:
            sys.exit(done.stderr)
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu
        costs.append(Cost(time.perf_counter() - start, cpu))
    return min(costs)


def grader(*arguments: object, repeats: int = 1) -> Cost:
    return timed("-m", "grader", *arguments, repeats=repeats)


def per_student(assignment: Assignment, files: dict[str, bytes], folder: Path, size: int) -> str:
    """The difference between a class of two and a larger one."""
    totals = []
    for count in (2, 2 + size):
        for number in range(count):
            for name, content in {**files, "name.txt": b"%d" % number}.items():
                write_atomically(folder / "class" / str(number) / name, content)
        out = Folder(folder / f"out{count}")
        options = ("-a", assignment.name, "--out", out.path, "--jobs", 1)
        cpu = grader("batch", folder / "class", *options).cpu
        inside = sum(out.run(row.run).student_cpu for row in out.finished_record().rows)
        totals.append((cpu, cpu - inside))
    whole, outside = ((larger - small) / size for small, larger in zip(*totals, strict=True))
    return f"batch {whole * 1e3:5.0f} ms, outside {outside * 1e3:4.0f} ms"


def measure(assignment: Assignment, folder: Path) -> None:
    samples = {sample.name: sample for sample in corpus.samples(assignment)}
    wrong = next(sample for sample in samples.values() if sample.bug)
    right = samples[wrong.bug.base].files
    notebook = intake.from_cells([content.decode() for content in right.values()])
    works = {"solution": samples["solution"].files, "script": right, "notebook": notebook}
    size = 100 if assignment.limits.cpu <= 1 else 6
    for kind, files in {**works, "wrong": wrong.files}.items():
        batch = per_student(assignment, files, folder / kind, size)
        work = (folder / kind / "class" / "0", "-a", assignment.name)
        check, grade = (grader(command, *work).wall for command in ("check", "grade"))
        print(f"{assignment.name:15}{kind:9} check {check:4.1f} s, grade {grade:4.1f} s, {batch}")
    release = grader("release", "-a", assignment.name, "--out", folder / "kit").wall
    print(f"{assignment.name:15}release {release:.1f} s", flush=True)


def main() -> None:
    start = timed("-c", "import numpy, matplotlib.pyplot", repeats=5).cpu
    print(f"starting Python with numpy and pyplot: {start * 1e3:.0f} ms of CPU")
    print(f"--help: {grader('--help', repeats=5).wall:.2f} s")
    course = rubric.load()
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "demo")
        grader("batch", "examples/class", "-a", "regression", "--out", out)
        options = ("--gradebook", "examples/gradebook.csv", "--column", "Regression")
        print(f"export: {grader('export', out, *options, '--out', out / 'up.csv').wall:.2f} s")
        for name in sys.argv[1:] or course.assignments:
            measure(course.assignment(name), Path(scratch, name))


if __name__ == "__main__":
    main()
