"""CPU time per submission, against other autograders on the same work and the same 20 checks.

    python -m benchmarks.peers [--students N] [--no-pyplot] [--environments FOLDER]

Each peer gets a virtual environment of its own, made on first use, with our numpy and matplotlib.
The time is that of all processes, start-up included. A machine's speed drifts, so ours is timed
before and after each peer, and the mean of the two counts. The run fails unless all scores agree.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import types
from importlib.metadata import version
from pathlib import Path
from statistics import mean

import click

from benchmarks.peers.checks import CHECKS
from benchmarks.peers.tools import TOOLS
from grader.sandbox.interpreter import REPEATABLE

BUGS = [("", ""), (" * (1 - Z**2)", ""), ("", ""), ("np.sqrt(np.mean", "np.abs(np.mean")]
KERNEL_PEERS = ("nbgrader", "otter-grader")


def install(peer: str, folder: Path) -> Path:
    python = folder.absolute() / peer / "bin" / "python"
    if not python.exists():
        pinned = [f"{name}=={version(name)}" for name in ("numpy", "matplotlib")]
        subprocess.run([sys.executable, "-m", "venv", folder / peer], check=True)
        extra = ["ipykernel"] if peer in KERNEL_PEERS else []
        subprocess.run([python, "-m", "pip", "install", "-q", peer, *pinned, *extra], check=True)
    return python


def measure(tool: str, work: dict[str, str], python: Path) -> tuple[float, dict[str, float]]:
    os.environ.update(REPEATABLE, PATH=f"{python.parent}:{os.environ['PATH']}")
    with tempfile.TemporaryDirectory() as folder:
        commands, score = TOOLS[tool](Path(folder), work, python)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        for command in commands:
            subprocess.run(command, cwd=folder, capture_output=True)
        cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        return cpu / len(work), {student: score(student) for student in work}


def own_work(code: str) -> float:
    """What the checks cost when called directly, with everything already imported."""
    student = types.ModuleType("work")
    exec(code, vars(student))
    start = time.process_time()
    for check in [*CHECKS.values()] * 20:
        check(student)
    return (time.process_time() - start) / 20


@click.command(help=__doc__)
@click.option("--students", default=300, help="The class size. The kernel-based peers get a fifth.")
@click.option("--pyplot/--no-pyplot", default=True, help="Whether submissions import pyplot.")
@click.option("--environments", type=click.Path(path_type=Path), default="build/peers")
def main(students: int, pyplot: bool, environments: Path) -> None:
    code = Path(__file__).with_name("submission.py").read_text()
    code = code if pyplot else code.replace("import matplotlib.pyplot as plt", "")
    work = {f"s{n:04}": f"{code.replace(*BUGS[n % 4])}# {n}\n" for n in range(students)}
    pythons = {peer: install(peer, environments) for peer in list(TOOLS)[1:]}
    first, scores = measure("grader", work, Path(sys.executable))
    print(f"scores {sorted(set(scores.values()))}")
    ours = [first]
    for peer, python in pythons.items():
        share = dict(list(work.items())[: students // 5 if peer in KERNEL_PEERS else None])
        cpu, theirs = measure(peer, share, python)
        if theirs != {student: scores[student] for student in share}:
            raise click.ClickException(f"{peer} gave other scores: {theirs}")
        ours.append(measure("grader", work, Path(sys.executable))[0])
        beside = mean(ours[-2:])
        print(f"{peer:18}{cpu * 1e3:7.0f} ms, {cpu / beside:5.1f} times our {beside * 1e3:.0f} ms")
    whole, direct = mean(ours) * 1e3, own_work(code) * 1e3
    print(f"{'grader':18}{whole:7.0f} ms, of which {direct:.0f} ms is the checks' own work")


if __name__ == "__main__":
    main()
