"""A small assignment, ways to wrap its files, and a plain stand-in for the sandbox's import."""

import importlib
import io
import json
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from textwrap import dedent

from msgspec.structs import replace

from grader import intake
from grader.model.assignment import Assignment, Check, Part

ASSIGNMENT = Assignment(
    name="fitting",
    title="Fitting",
    file="fitting.py",
    suite=Path(),
    template=Path(__file__).parent / "template",
    parts={
        "code": Part(title="Code", names=["rmse", "train", "Model"], checks={"x": Check(points=1)}),
        "why": Part(title="Why", question="Why does the error oscillate at rate 0.5?", points=1),
        "which": Part(title="Which", question="What is each rate good and bad for?", points=1),
    },
)
SCRIPTED = replace(ASSIGNMENT, scripts=True)
STUBS = (ASSIGNMENT.template / "fitting.py").read_text()

RMSE = "def rmse(y, t):\n    return abs(y - t)\n"
TRAIN = "def train(w, n):\n    for _ in range(n):\n        w -= 0.5 * rmse(w, 0)\n    return w\n"
MODEL = "class Model:\n    def fit(self, n):\n        return train(8, n)\n"
WORK = RMSE + TRAIN + MODEL


def encoded(files):
    return {path: dedent(x).encode() if isinstance(x, str) else x for path, x in files.items()}


def prepare(files, assignment=ASSIGNMENT, reading="likely"):
    files = {"fitting.py": files} if isinstance(files, str | bytes) else files
    return intake.prepare(encoded(files), assignment, reading)


def notebook(*cells, **fields):
    """Cells are code, or (kind, source)."""
    kinds = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    cells = [
        {"cell_type": kind, "id": "same", "metadata": {}, "source": source.splitlines(True)}
        for kind, source in kinds
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, **fields}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for path, data in encoded(files).items():
            archive.writestr(path, data)
    return packed.getvalue()


def tarred(files, compression="gz", **fields):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for path, data in encoded(files).items():
            info = tarfile.TarInfo(path)
            info.size = len(data)
            for name, value in fields.items():
                setattr(info, name, value)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def load(submission):
    """The main module's names. Unlike in the sandbox, a step that fails is an error."""
    modules, path = set(sys.modules), list(sys.path)
    with tempfile.TemporaryDirectory() as folder:
        for key, module in submission.modules.items():
            file = Path(folder, key)
            file.parent.mkdir(parents=True, exist_ok=True)
            sources = ["\n" * (step.line - 1) + step.source for step in module.steps]
            lines = [f"exec(compile({source!a}, {key!a}, 'exec'))" for source in sources]
            file.write_text("\n".join(["from __future__ import annotations", *lines]))
        main = Path(folder, submission.main)
        sys.modules["handed_in"] = package = type(sys)("handed_in")
        package.__path__ = [str(main.parent)]
        sys.path.insert(0, str(main.parent))
        try:
            return vars(importlib.import_module(f"handed_in.{main.stem}"))
        finally:
            sys.path[:] = path
            for name in set(sys.modules) - modules:
                if name.startswith("handed_in") or folder in repr(sys.modules[name]):
                    del sys.modules[name]


def assert_works(submission):
    names = load(submission)
    assert (names["rmse"](1, 4), names["train"](8, 2), names["Model"]().fit(1)) == (3, 2, 4)


def running(submission):
    """All the code that importing the submission runs."""
    return "\n".join(step.source for each in submission.modules.values() for step in each.steps)
