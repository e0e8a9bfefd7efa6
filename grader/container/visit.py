"""One command in one container, which sees only the files that the command names."""

import csv
import io
import posixpath
import subprocess
import sys
from pathlib import Path, PurePath, PurePosixPath

from grader import rubric
from grader.model.errors import GraderError
from grader.model.storage import write_atomically
from grader.pack import pack_all

_COURSE, _RESULTS = "/host/course", "/host/results"  # Only root can enter /host.
# Docker Desktop's kernel may lack Landlock, so root keeps what `user` isolation needs.
_CAPABILITIES = "CHOWN DAC_OVERRIDE FOWNER KILL SETGID SETUID"
_LOCKED_DOWN = """
    --rm --pull never --network none --read-only --tmpfs /tmp --user 0:0 --cap-drop ALL
    --security-opt no-new-privileges --security-opt label=disable
"""
_GRADER_STATUSES = (0, 1, 2, 3, 130)


class Visit:
    """Each method takes a path of this machine, and returns the argument to use inside."""

    def __init__(self, staging: Path) -> None:
        self._staging = staging.resolve()
        self._here = mirrored(Path.cwd().resolve())
        self._mounts: dict[str, str] = {}
        self._results: dict[Path, Path] = {}
        self._out = ""

    def reads(self, path: Path) -> str:
        return self._mount(path.resolve(strict=True), _place(path), "readonly")

    def fills(self, folder: Path) -> str:
        folder.mkdir(parents=True, exist_ok=True)
        self._out = _place(folder)
        return self._mount(folder.resolve(), self._out)

    def writes(self, file: Path) -> str:
        """It is written aside and then copied, so that its folder need not be mounted."""
        draft = self._staging / "results" / str(len(self._results))
        draft.parent.mkdir(exist_ok=True)
        self._results[draft] = file
        self._out = _RESULTS
        return f"{self._mount(draft.parent, _RESULTS)}/{draft.name}"

    def grades_by(self, path: Path) -> str:
        """The course is packed, as its rubric may name folders anywhere on this machine."""
        files = pack_all(rubric.load(path).assignments.values(), "staff", Path(_COURSE))
        course = self._staging / "course"
        for name, content in files.items():
            write_atomically(course / name.removeprefix(f"{_COURSE}/"), content)
        self._mount(course, _COURSE, "readonly")
        return self._mount(course / "rubric.yaml", _place(path), "readonly")

    def run(self, engine: str, image: str, arguments: list[str]) -> int:
        """The grader's exit status. Its output goes straight to ours."""
        command = [engine, "run", *_LOCKED_DOWN.split()]
        command += [f"--cap-add={name}" for name in _CAPABILITIES.split()]
        command += ["--tty", "--interactive"] * (sys.stdin.isatty() and sys.stdout.isatty())
        mounts = dict(self._mounts)
        if not any(PurePosixPath(self._here).is_relative_to(place) for place in mounts):
            mounts[self._here] = _csv("type=tmpfs", f"target={self._here}")  # It must exist.
        command += [f"--mount={mounts[place]}" for place in sorted(mounts)]
        command += ["--workdir", self._here, "--env", f"GRADER_OUT={self._out}"]
        status = subprocess.run([*command, image, *arguments]).returncode
        if status not in _GRADER_STATUSES:
            raise GraderError(f"the container failed: {Path(engine).name} exited with {status}")
        for draft, file in self._results.items():
            if draft.exists():
                write_atomically(file, draft.read_bytes())
        return status

    def _mount(self, source: Path, place: str, *options: str) -> str:
        self._mounts[place] = _csv("type=bind", f"source={source}", f"target={place}", *options)
        # Relative, so that the paths in messages are true on this machine too.
        return posixpath.join(".", posixpath.relpath(place, self._here))


def mirrored(path: PurePath) -> str:
    """Where an absolute path lies inside. A Windows drive or share becomes a folder."""
    drive = path.drive.upper().replace(":", "").replace("\\", "/").strip("/")
    return posixpath.join("/host/files", drive, *path.parts[1:]).rstrip("/")


def _csv(*fields: str) -> str:
    """Both engines read a mount as a line of CSV, and a path may hold commas or quotes."""
    line = io.StringIO()
    csv.writer(line).writerow(fields)
    return line.getvalue().removesuffix("\r\n")


def _place(path: Path) -> str:
    """A link to a file keeps its own name, since that is the student's id."""
    return mirrored(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)
