"""Proving that confinement works, whatever its mechanism, before any submission runs."""

import os
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grader.model.assignment import Assignment
from grader.model.errors import GraderError, Unconfined
from grader.model.failure import Failure
from grader.model.submission import Module, Step, Submission
from grader.sandbox import interpreter
from grader.sandbox.launchers import Launcher
from grader.sandbox.session import Session

_PROBE = """
def escapes(secrets, outside):
    import os, socket, numpy

    for library in (os, numpy):  # Honest code must still be able to import.
        open(library.__file__).close()
    attempts = {f"read {path}": lambda path=path: os.open(path, os.O_RDONLY) for path in secrets}
    attempts["write outside its folder"] = lambda: os.open(outside, os.O_WRONLY | os.O_CREAT)
    attempts["open a socket"] = socket.socket
    attempts["start a process"] = lambda: os.fork() or os._exit(0)
    attempts["signal another process"] = lambda: os.kill(os.getppid(), 0)
    possible = []
    for name, attempt in attempts.items():
        try:
            attempt()
            possible.append(name)
        except PermissionError:
            pass
    return possible
"""


def confine(
    launcher: Launcher, assignment: Assignment, isolation: str, secrets: list[Path]
) -> None:
    """Turn confinement on and prove it, or raise Unconfined."""
    secrets = [path.resolve() for path in secrets if path.exists()]
    hidden = [
        Path(folder, name) for folder in interpreter.libraries() for name in assignment.forbidden
    ]
    launcher.confine(isolation, secrets + [path.resolve() for path in hidden])
    if launcher.isolation == "user":
        _close_to_others(secrets, launcher.scratch)
    if launcher.isolation != "none" and (possible := escapes(launcher, assignment, secrets)):
        raise Unconfined(f"a submission could {', '.join(possible)}")


def escapes(launcher: Launcher, assignment: Assignment, secrets: list[Path]) -> list[str]:
    """What a child of this launcher can do that it must not."""
    probe = Module(origin="probe.py", text=_PROBE, steps=[Step(_PROBE, 1)])
    session = Session(
        launcher, Submission(main="probe.py", modules={"probe.py": probe}), assignment
    )
    with (
        tempfile.TemporaryDirectory(prefix="grader-") as other_scratch,
        tempfile.TemporaryDirectory(prefix="grader-") as open_to_all,
    ):
        Path(open_to_all).chmod(0o777)
        Path(other_scratch, "another-submission.py").touch()
        files = [next(_files(path), path) for path in [*secrets, Path(other_scratch)]]
        try:
            return list(session.student.escapes([*map(str, files)], f"{open_to_all}/escaped"))
        except Failure as failure:
            reason = failure.evidence.error or failure.message
            raise Unconfined(f"Python itself does not work when confined ({reason})") from None
        except GraderError as error:
            raise Unconfined(str(error)) from None
        finally:
            session.close()


def _files(secret: Path) -> Iterator[Path]:
    """The files in a secret folder. A virtual environment in there is no secret."""
    for folder, subfolders, names in os.walk(secret):
        if "pyvenv.cfg" in names:
            subfolders.clear()
        else:
            yield from (path for name in names if not (path := Path(folder, name)).is_symlink())


def _close_to_others(secrets: list[Path], scratch: Path) -> None:
    """Without Landlock, file modes are what keeps a throwaway user out."""
    needed = [scratch, *(Path(folder).resolve() for folder in interpreter.libraries())]
    for folder in {parent for path in needed[1:] for parent in path.parents}:
        if not folder.stat().st_mode & stat.S_IXOTH:
            raise Unconfined(f"Python is installed in {folder}, which other users cannot enter")
    for path in secrets:
        mode = path.stat().st_mode
        shared = mode & stat.S_ISVTX or any(each.is_relative_to(path) for each in needed)
        if mode & stat.S_IRWXO and not shared and os.access(path, os.W_OK):
            path.chmod(mode & ~stat.S_IRWXO)
