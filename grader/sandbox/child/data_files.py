"""A script reads the data that it is given, wherever its author kept that file."""

import builtins
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.sandbox.child.displays import Inert


def redirect(paths: list[str]) -> None:
    """For the rest of this process, reading a file of one of these names reads the given one."""
    given = {Path(path).name: Path(path).absolute() for path in paths}

    def redirected(read: Callable[..., Any], keyword: str) -> Callable[..., Any]:
        def read_given(*args: Any, **kwargs: Any) -> Any:
            file, *rest = args or [kwargs.pop(keyword)]
            mode = kwargs.get("mode", rest[0] if rest and keyword == "file" else "r")
            if isinstance(file, str | os.PathLike) and "r" in mode:
                file = given.get(re.split(r"[\\/]", os.fsdecode(file))[-1], file)
            return read(file, *rest, **kwargs)

        return read_given

    def upload() -> dict[str, bytes]:
        return {name: path.read_bytes() for name, path in given.items()}

    vars(builtins)["open"] = redirected(open, "file")  # pandas and csv read through it.
    for name in ("loadtxt", "genfromtxt"):
        setattr(np, name, redirected(getattr(np, name), "fname"))
    files = SimpleNamespace(upload=upload, download=Inert())
    colab: Any = SimpleNamespace(files=files, drive=Inert())
    sys.modules["google.colab"] = colab
