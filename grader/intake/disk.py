"""Reading a submission from a file or a folder."""

import os
from pathlib import Path

from grader.intake import limits, paths
from grader.intake.library import Library
from grader.model.errors import Unreadable, UsageError
from grader.model.submission import Files


def read(path: Path, *, neighbours: bool = False) -> Files:
    """The files as handed in. With `neighbours`, a lone file brings its imports and answers.md."""
    room = limits.Room()
    try:
        if path.is_dir():
            return _folder(path, room)
        if not path.is_file():
            problem = "is not a file or a folder" if path.exists() else "does not exist"
            raise UsageError(f"{path} {problem}. Give the path of a submission.")
        files = {path.name: _file(path, room)}
        return with_neighbours(files, path.parent) if neighbours else files
    except OSError as error:
        raise UsageError(f"Cannot read {error.filename or path}: {error.strerror}.") from error


def _file(path: Path, room: limits.Room) -> bytes:
    room.files.spend()
    room.bytes.spend(path.stat().st_size)
    return path.read_bytes()


def _folder(root: Path, room: limits.Room, prefix: str = "") -> Files:
    files = {}
    pending = [(root, prefix)]
    while pending:
        folder, prefix = pending.pop()
        paths.safe(prefix)
        junk = _junk_in(folder)
        for path in folder.iterdir():
            room.entries.spend()
            if path.name in junk or paths.is_junk(path.name) or path.is_symlink():
                continue
            if path.is_dir():
                pending.append((path, f"{prefix}{path.name}/"))
            elif path.is_file():
                files[prefix + path.name] = _file(path, room)
    return dict(sorted(files.items()))


def _junk_in(folder: Path) -> set[str]:
    """The entries that belong to a student kit or a virtual environment, if the folder is one."""
    kinds = [(paths.KIT_MARKS, paths.KIT), (paths.ENVIRONMENT_MARKS, paths.ENVIRONMENT)]
    found = [names for marks, names in kinds if any(os.path.lexists(folder / m) for m in marks)]
    return set().union(*found)


def with_neighbours(files: Files, folder: Path) -> Files:
    """`files` with the modules that they import from `folder`, and its written answers."""
    room = limits.Room()
    junk = _junk_in(folder)
    beside = {path.name: path for path in folder.iterdir() if path.name not in junk}
    fresh = files
    while fresh:
        wanted = {"answers.md"} | {name + end for name in _imported(fresh) for end in ("", ".py")}
        fresh = {}
        for name in sorted(wanted & beside.keys() - files.keys()):
            path = beside.pop(name)
            if path.is_symlink():
                continue
            if path.is_dir():
                package = _folder(path, room, name + "/")
                fresh |= {key: data for key, data in package.items() if key.endswith(".py")}
            elif path.is_file():
                fresh[name] = _file(path, room)
        files = files | fresh
    return files


def _imported(files: Files) -> set[str]:
    try:
        library = Library(files)
        return {
            each.target[0]
            for source in library.sources.values()
            for statement in source.statements
            for each in statement.imports
        }
    except Unreadable:
        return set()  # `prepare` says why.
