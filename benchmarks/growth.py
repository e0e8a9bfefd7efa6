"""How `grader batch` behaves on whole classes. Name the parts to run; the default is all of them.

platforms  each LMS's download, killed halfway, gives the scores of `grader grade` on each alone
growth     a class against one ten times its size: time, the parent's memory, an unchanged rerun
jobs       two jobs against one
"""

import argparse
import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import psutil
import yaml

from grader import rubric
from grader.model.assignment import Assignment
from grader.model.submission import Files

PLATFORMS = ["canvas", "moodle", "blackboard", "brightspace", "gradescope"]
NAMES = ["Ines Varoga", "Quell Böro", "Wen Tembri", "Oda O'Lirren", "Saule Ñemí", "Ines Varoga"]
GRADER = [sys.executable, "-m", "grader"]


class Work(NamedTuple):
    id: str
    name: str
    files: Files


def invent_class(assignment: Assignment, size: int, hanging: bool = True) -> list[Work]:
    """No two submissions are equal, so each is run. Five in ten are right; one is unreadable."""
    variants = sorted(assignment.suite.glob("private/variants/*.py"))
    solution = [assignment.solution] if assignment.solution else []
    right = [path.read_text(encoding="utf-8") for path in variants or solution]
    works = []
    for n in range(size):
        code = f"# Student {n}\n{right[n // 10 % len(right)]}\n"
        name = assignment.names[-1 - n // 10 % len(assignment.names)]
        if hanging and n % 100 == 8:
            code += f"def {assignment.names[-1]}(*args, **kwargs):\n    while True:\n        pass\n"
        elif n % 10 in (1, 5, 8):
            code += f"def {name}(*args, **kwargs):\n    return []\n"
        elif n % 10 == 7:
            code += f"def {name}(X:\n    return X\n"
        works.append(Work(f"{412 + n:05}", NAMES[n % 6], _wrap(code, assignment.file, n % 10)))
    return works


def _wrap(code: str, file: str, form: int) -> Files:
    if form in (2, 5):
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": 1}
        cells = [cell | {"source": "%matplotlib inline"}, cell | {"source": code}]
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        return {"Lab 3 (final).ipynb": json.dumps(notebook).encode()}
    if form == 3:
        inner = {f"my work/{file}": code.encode(), f"__MACOSX/my work/._{file}": b"\0\5"}
        return {"work.zip": _zipped(inner), "answers.pdf": b"%PDF-1.4\n"}
    if form == 4:
        return {"hw_3_final.py": code.replace("\n", "\r\n").encode("utf-8-sig")}
    if form == 6:
        return {"report.pdf": b"%PDF-1.4\n" + code[:20].encode()}
    return {file: code.encode()}


def write_download(platform: str, works: list[Work], path: Path) -> Path:
    path.write_bytes(_zipped(dict(_entries(platform, works))))
    return path


def _entries(platform: str, works: list[Work]) -> Iterator[tuple[str, bytes]]:
    """Where the LMS keeps earlier attempts, every third student has a useless one."""
    index = {}
    for n, (id, name, files) in enumerate(works):
        last = datetime(2031, 3, 10, 9, 3) + timedelta(minutes=7 * n)
        attempts = [(last, files)]
        if platform in ("blackboard", "brightspace") and n % 3 == 0:
            attempts.append((last - timedelta(days=8), {"first try.py": b"pass"}))
        for when, content in attempts:
            attempt = f"Lab_3_{id}_attempt_{when:%Y-%m-%d-%H-%M-%S}"
            clock = f"{when:%b} {when.day}, {when:%Y} {int(f'{when:%I}')}{when:%M %p}"
            squashed = "".join(filter(str.isalpha, name.lower())) + "_LATE" * (n % 7 == 1)
            for k, (file, data) in enumerate(content.items()):
                prefix = {
                    "canvas": f"{squashed}_{id}_{9900000 + 2 * n + k}_",
                    "moodle": f"{name}_{id}_assignsubmission_file/",
                    "blackboard": f"{attempt}_",
                    "brightspace": f"{id}-60215 - {name} - {clock}/",
                    "gradescope": f"assignment_9_export/submission_{n}/",
                }
                yield prefix[platform] + file, data
            if platform == "blackboard":
                yield f"{attempt}.txt", f"Name: {name} ({id})\r\n".encode()
        submitters = [{":name": name, ":sid": id, ":email": f"s{id}@example.edu"}]
        index[f"submission_{n}"] = {":submitters": submitters, ":created_at": f"{last} Z"}
    if platform == "gradescope":
        yield "assignment_9_export/submission_metadata.yml", yaml.safe_dump(index).encode()
    if platform == "brightspace":
        yield "index.html", b"<html></html>"


def _zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def kill_after(command: list[str], out: Path, reports: int, signal: int = 9) -> int:
    """Signal a batch once it has written this many reports, and return its exit status."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as batch:
        while batch.poll() is None and len(list(out.glob("reports/*.json"))) < reports:
            time.sleep(0.005)
        batch.send_signal(signal)
    return batch.returncode


def grades(out: Path) -> dict[str, tuple[str, float | None]]:
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return {r["id"]: (r["status"], float(r["score"]) if r["score"] else None) for r in rows}


class Cost(NamedTuple):
    wall: float
    cpu: float  # Of the command and all that it started.
    parent_cpu: float
    parent_mb: float

    def __str__(self) -> str:
        return (
            f"{self.wall:7.1f} s wall {self.cpu:7.1f} s CPU; "
            f"the parent {self.parent_cpu:5.1f} s CPU, {self.parent_mb:4.0f} MB"
        )


def measure(command: list[str]) -> Cost:
    start, own, peak = os.times(), 0.0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                own, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    end = os.times()
    return Cost(end.elapsed - start.elapsed, sum(end[2:4]) - sum(start[2:4]), own, peak / 1e6)


class Benchmark:
    """Each part prints what it measured and returns whether it met its targets."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.assignment = rubric.load(options.rubric).assignment(options.assignment)
        self.flags = ["-a", options.assignment]
        self.flags += ["--rubric", str(options.rubric)] if options.rubric else []
        self.size: int = options.students
        self.scratch = scratch

    def platforms(self) -> bool:
        works, met = invent_class(self.assignment, self.size), True
        with ThreadPoolExecutor(2) as threads:
            alone = dict(threads.map(self._alone, works))
        print(f"graded alone: {len(alone)} students, {len(set(alone.values()))} different results")
        for platform in PLATFORMS:
            command, out = self._batch(platform, works, platform)
            killed = kill_after(command, out, self.size // 2) == -9
            cost = measure(command)
            same = sum(alone.get(id) == grade for id, grade in grades(out).items())
            print(f"{platform:12} killed: {killed}; {same} of {len(alone)} equal; the rest {cost}")
            met &= killed and grades(out) == alone
        return met

    def growth(self) -> bool:
        first, met = [], True
        for size in self.size, 10 * self.size:
            works = invent_class(self.assignment, size, hanging=False)
            command, out = self._batch("canvas", works, f"class of {size}")
            cost, rerun = measure(command), measure(command)
            disk = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
            print(f"{size:6} students {cost}; {disk / size / 1e3:.0f} kB each on disk")
            print(f"          rerun {rerun}")
            print(f"  share: {rerun.wall / cost.wall:.1%} wall, {rerun.cpu / cost.cpu:.1%} CPU")
            met &= rerun.wall < 0.05 * cost.wall and cost.parent_mb < 300
            first.append(cost)
        small, large = first
        print(f"tenfold: {large.wall / small.wall:.1f}x wall, {large.cpu / small.cpu:.1f}x CPU")
        return met and large.cpu < 11 * small.cpu

    def jobs(self) -> bool:
        works, costs = invent_class(self.assignment, self.size, hanging=False), []
        for jobs in "1", "2":
            costs.append(measure([*self._batch("canvas", works, jobs)[0], "--jobs", jobs]))
            print(f"--jobs {jobs} {costs[-1]}")
        print(f"two jobs against one: {costs[0].wall / costs[1].wall:.2f}x")
        return costs[0].wall >= 1.8 * costs[1].wall

    def _batch(self, platform: str, works: list[Work], name: str) -> tuple[list[str], Path]:
        download = write_download(platform, works, self.scratch / f"{name}.zip")
        out = self.scratch / name
        return [*GRADER, "batch", str(download), "--out", str(out), *self.flags], out

    def _alone(self, work: Work) -> tuple[str, tuple[str, float | None]]:
        folder = self.scratch / "alone" / work.id
        folder.mkdir(parents=True)
        for name, content in work.files.items():
            (folder / name).write_bytes(content)
        command = [*GRADER, "grade", str(folder), "--json", "-", *self.flags]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return work.id, (report["status"], round(report["score"], 4))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parts = ["platforms", "growth", "jobs"]
    parser.add_argument("parts", nargs="*", metavar="PART", default=parts)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("-a", "--assignment", default="regression")
    parser.add_argument("--rubric", type=Path)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options, Path(scratch))
        missed = [part for part in options.parts if not getattr(benchmark, part)()]
    sys.exit(f"missed a target: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
