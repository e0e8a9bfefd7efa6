"""A folder or a zip as a list of paths, of which only the ones asked for are read."""

import lzma
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from grader.intake.limits import Room
from grader.intake.paths import is_junk, junk_among
from grader.model.errors import GraderError, UsageError
from grader.model.submission import Files

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError)
_UTF8_FLAG = 0x800


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or is_junk(name)


class Source:
    """A folder's path ends in a slash. `skip` is what lies in a folder but is no part of it."""

    def __init__(self, path: Path, skip: Collection[Path] = ()) -> None:
        self.path = path
        self._zip: zipfile.ZipFile | None = None
        self._entries: dict[str, zipfile.ZipInfo | Path] = {}
        self._skip = {each.resolve() for each in skip}
        if not path.is_dir():
            try:
                self._zip = zipfile.ZipFile(path)
            except (zipfile.BadZipFile, NotImplementedError, ValueError):
                raise UsageError(
                    f"{path} is neither a folder nor a whole zip; download it again, or unpack it"
                ) from None

    @property
    def packed(self) -> bool:
        return self._zip is not None

    def close(self) -> None:
        if self._zip:
            self._zip.close()

    def paths(self, depth: int = 32) -> list[str]:
        """`depth` spares a walk through every student's folder; a zip is always listed whole."""
        if self._zip:
            self._entries = {_name(info): info for info in self._zip.infolist()}
        else:
            self._entries = dict(self._walk(self.path.resolve(), "", depth))
        return sorted(self._entries)

    def location(self, path: str) -> Path | None:
        entry = self._entries.get(path) or self._entries.get(path + "/")
        return entry if isinstance(entry, Path) else None

    def files(self, paths: Mapping[str, str]) -> Files:
        """One submission, given each file's path by its name."""
        junk = junk_among(paths)
        entries = {name: self._entries[paths[name]] for name in sorted(paths) if not junk(name)}
        room = Room()
        room.files.spend(len(entries))
        for entry in entries.values():
            room.bytes.spend(entry.stat().st_size if isinstance(entry, Path) else entry.file_size)
        try:
            return {name: self._read(entry) for name, entry in entries.items()}
        except _DAMAGE as error:
            raise GraderError(f"{self.path.name} is damaged ({error}); download it again") from None

    def _read(self, entry: zipfile.ZipInfo | Path) -> bytes:
        if isinstance(entry, Path):
            return entry.read_bytes()
        assert self._zip
        with self._zip.open(entry) as file:  # Never more than the size that was checked.
            return file.read(entry.file_size + 1)

    def _walk(self, folder: Path, prefix: str, depth: int) -> Iterator[tuple[str, Path]]:
        for path in folder.iterdir():
            # A link inside a student's folder could point at anything that the grader can read.
            if path in self._skip or is_junk(path.name) or (prefix and path.is_symlink()):
                continue
            name = prefix + _normal(os.fsencode(path.name).decode(errors="replace"))
            if path.is_dir():
                yield name + "/", path
                with suppress(PermissionError):
                    yield from self._walk(path, name + "/", depth - 1) if depth > 1 else ()
            elif path.is_file() or not prefix:
                yield name, path


def _name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG:  # Desktop tools write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _normal(name.replace("\\", "/")).removeprefix("./").lstrip("/")


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name)
