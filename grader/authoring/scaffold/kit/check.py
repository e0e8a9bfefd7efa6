"""Check your work: python check.py [FILE] [--part ID] [--watch]

The first time, this installs what the checks need into the folder .venv. Do not hand that in.
"""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
KIT = Path(__file__).resolve().parent
VENV = KIT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = VENV / "installed.txt"
# The kit goes last on the path, so that a file of yours never stands in for a library.
START = """
import sys
sys.path.append(kit := sys.argv.pop(1))
from grader.cli import main
main(prog_name="grader", default_map={"check": {"submission": kit}})
"""


def requirements():
    """The kit's libraries, and those optional ones that your files import."""
    imported = set()
    for folder, subfolders, names in os.walk(KIT):
        subfolders[:] = [n for n in subfolders if n[0] != "." and n not in ("grader", "venv")]
        for path in (Path(folder, name) for name in names if name.endswith((".py", ".ipynb"))):
            text = path.read_text("latin-1") if path.is_file() else ""
            imported.update(re.findall(r"(?:import|from|,) +(\w+)", text))
    optional = (KIT / "grader" / "optional.txt").read_text().split()
    required = re.findall(r"(?m)^\w\S*", (KIT / "requirements.txt").read_text("latin-1"))
    return required + [pin for pin in optional if pin.partition("==")[0] in imported]


def set_up():
    ready = PYTHON.exists() and RECORD.exists()
    wanted = requirements()
    if ready and set(wanted) <= set(RECORD.read_text().split()):
        return
    print("Installing what the checks need into .venv. This takes a minute.", file=sys.stderr)
    steps = [] if ready else [[sys.executable, "-I", "-m", "venv", VENV]]
    steps += [[PYTHON, "-I", "-m", "pip", "-q", "--disable-pip-version-check", "install", *wanted]]
    for step in steps:
        if subprocess.call(step, stdout=sys.stderr):
            stop("The set-up failed, for the reason above. Put that right, and try again.")
    RECORD.write_text("\n".join(wanted))


def stop(message):
    print(message, file=sys.stderr)
    sys.exit(2)


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        stop(f"The checks need Python 3.11 or later, but this is {sys.version.split()[0]}.")
    if not (KIT / "grader").is_dir():
        stop("This file works only in the kit, beside its folder named grader.")
    set_up()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the checks to act on.
    sys.exit(subprocess.call([PYTHON, "-I", "-c", START, KIT, "check", *sys.argv[1:]]))
