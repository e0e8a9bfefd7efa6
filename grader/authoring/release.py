"""Releasing a kit: prove it safe and working, and only then write it."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from grader.authoring import kit, leaks
from grader.authoring.corpus import solution_files
from grader.intake.paths import is_junk
from grader.model.assignment import Assignment
from grader.model.errors import GraderError, UsageError
from grader.model.report import Report
from grader.model.storage import write_atomically
from grader.model.submission import Files
from grader.reports import json_report, summary

MANIFEST = "grader/manifest.json"  # Tells an earlier release's files from somebody's work.


def release(assignment: Assignment, out: Path) -> None:
    _require_public(assignment)
    files = kit.files(assignment)
    files[MANIFEST] = json.dumps({p: _hash(files[p]) for p in sorted(files)}, indent=1).encode()
    replaced = _replaceable(out, files, assignment)
    if leak := next(leaks.find(files, assignment), None):
        raise UsageError(f"nothing was released: {leak}")
    _rehearse(files, assignment)
    for path in replaced - files.keys():
        (out / path).unlink()
    for cache in list((out / kit.OURS).rglob("__pycache__")):  # It may hold a check now hidden.
        shutil.rmtree(cache)
    _write(files, out)


def _require_public(assignment: Assignment) -> None:
    if all(check.hidden for check in assignment.checks.values()):
        raise UsageError(f"{assignment.name} has no public check, so its kit could check nothing")


def _replaceable(out: Path, files: Files, assignment: Assignment) -> set[str]:
    """The files in `out`, all of which a release wrote. Any other would be lost, or handed out."""
    for source in assignment.template, assignment.suite:
        if out.resolve().is_relative_to(source):
            raise UsageError(f"--out must lie outside {source}")
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file; --out takes a folder")
    try:
        released = dict(json.loads((out / MANIFEST).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, TypeError, ValueError):
        released = {}
    present = set()
    for folder, subfolders, names in os.walk(out):
        subfolders[:] = [name for name in subfolders if not is_junk(name)]
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        for path in (Path(folder, name) for name in names + links if not is_junk(name)):
            name = path.relative_to(out).as_posix()
            content = None if path.is_symlink() or not path.is_file() else path.read_bytes()
            same = content is not None and (
                content == files.get(name) or _hash(content) == released.get(name)
            )
            if not same and not (name == MANIFEST and released):
                raise UsageError(f"{path} is not as a release left it; choose an empty --out")
            present.add(name)
    return present


def _rehearse(files: Files, assignment: Assignment) -> None:
    """Run the kit as a student would, on its stubs and then on the solution as their work."""
    with tempfile.TemporaryDirectory(prefix="grader-") as temporary:
        home = Path(temporary)
        _write(files, home / "kit")
        _write({"solution.py": b"raise ImportError('a kit has no solution')"}, home / "blocked")
        _check(home, home / "kit")
        if assignment.solution is None:
            return
        _write(solution_files(assignment), home / "work")
        for check in summary.checks(_check(home, home / "work")):
            if check.outcome != "passed":
                raise UsageError(
                    f"nothing was released: in the kit, the solution fails {check.id}. "
                    f"{check.message} `grader audit` says more."
                )


def _check(home: Path, work: Path) -> Report:
    path = os.pathsep.join(map(str, [home / "blocked", home / "kit"]))
    done = subprocess.run(
        [sys.executable, "-m", "grader", "check", str(work), "--json", "-"],
        cwd=home / "kit",
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
    )
    reason = done.stderr.decode(errors="replace").strip().removeprefix("grader: ")
    if done.stdout:
        report = json_report.decode(done.stdout)
        if report.status == "graded":
            return report
        reason = " ".join(report.notes)
    reason = reason.replace(f"{home / 'kit'}{os.sep}", "")
    raise GraderError(
        f"nothing was released: the kit's self-check does not run: {reason} "
        "(every test needs a check in the rubric; a public one must lie outside private/, "
        "and use neither that nor the solution)"
    )


def _write(files: Files, folder: Path) -> None:
    for path, content in files.items():
        write_atomically(folder / path, content)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
