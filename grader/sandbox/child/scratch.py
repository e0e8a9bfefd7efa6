"""Emptying a folder that hostile code has used."""

import itertools
import os
from pathlib import Path


def empty(folder: Path) -> None:
    """Subfolders are first moved up, as they may be nested deeper than a path can be long."""
    spare_names = (folder / f"{os.urandom(8).hex()}-{n}" for n in itertools.count())
    pending = list(folder.iterdir())
    while pending:
        entry = pending.pop()
        if entry.is_symlink() or not entry.is_dir():
            entry.unlink()
            continue
        entry.chmod(0o700)
        for inner in list(entry.iterdir()):
            if inner.is_dir() and not inner.is_symlink():
                inner.chmod(0o700)
                pending.append(inner.rename(next(spare_names)))
            else:
                inner.unlink()
        entry.rmdir()
