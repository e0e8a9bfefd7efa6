"""The project as a user gets it: built as a wheel, and installed away from the checkout."""

import os
import subprocess
import sys

from hatchling.builders.wheel import WheelBuilder

from grader.sandbox.interpreter import ROOT


def install(folder):
    """Returns the site-packages that holds it. Dependencies come from the running Python."""
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    packages = folder / "site-packages"
    options = ["--quiet", "--no-deps", "--no-index", "--no-compile", "--target", packages]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    return packages


def grader(packages, *arguments, cwd, **environment):
    return subprocess.run(
        [sys.executable, packages / "bin" / "grader", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(packages), **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
