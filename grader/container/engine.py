"""Docker or podman: which of them works here, and building the images with it."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from grader.model.errors import GraderError
from grader.model.storage import write_atomically
from grader.model.submission import Files, digest
from grader.pack import PACKAGE, folder_files

Target = Literal["instructor", "student"]
NAMES: dict[Target, str] = {"instructor": "scratch-grader", "student": "scratch-grader-student"}
_STANDARD_ERROR = 2


def find() -> str | None:
    """The first program that answers. GRADER_ENGINE names the only one to try, or is `none`."""
    chosen = os.environ.get("GRADER_ENGINE")
    for name in [chosen] if chosen else ["docker", "podman"]:
        if name != "none" and (program := shutil.which(name)) and _answer(program, "info"):
            return program
    return None


class Image:
    """Its tag is a hash of what goes into it, so an upgraded grader never runs an old image."""

    def __init__(self, engine: str, target: Target = "instructor") -> None:
        self._engine, self._target, self._files = engine, target, context()
        self._base = os.environ.get("GRADER_BASE", "")
        self.name = f"{NAMES[target]}:{digest({**self._files, '': self._base.encode()})[:12]}"

    def exists(self) -> bool:
        return bool(_answer(self._engine, "image", "inspect", self.name))

    def build(self, *options: str) -> None:
        """Also tags it `latest`. The engine's progress goes to standard error."""
        command = [self._engine, "build", *options, "--target", self._target]
        command += ["--tag", self.name, "--tag", NAMES[self._target]]
        command += ["--build-arg", f"BASE={self._base}"] if self._base else []
        podman = "podman" in _answer(self._engine, "--version")  # It may be installed as docker.
        # Docker takes its dates from the Dockerfile's SOURCE_DATE_EPOCH.
        command += ["--timestamp", "0"] if podman else []
        with tempfile.TemporaryDirectory(prefix="grader-") as folder:
            for path, content in self._files.items():
                write_atomically(Path(folder, path), content)
            failed = subprocess.run([*command, folder], stdout=_STANDARD_ERROR).returncode
        if failed:
            raise GraderError(
                f"{Path(self._engine).name} could not build the image, and says why above; "
                "building needs the network"
            )


def context() -> Files:
    """All that the Dockerfile reads. A checkout and an installed wheel both hold it."""
    root = PACKAGE.parent
    loose = ("Dockerfile", "requirements.lock", "rubric.yaml")
    files = {name: (root / name).read_bytes() for name in loose}
    for name in ("grader", "solution", "student_template"):
        files |= folder_files(root / name, Path(name))
    return files


def _answer(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, capture_output=True, timeout=60, check=True)
        return done.stdout.decode(errors="replace")
    return ""
