"""Unpacking archives in memory."""

import bz2
import gzip
import io
import lzma
import posixpath
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Self

from grader.intake import limits, paths
from grader.model.errors import Unreadable
from grader.model.submission import Files
from grader.model.text import printable

_SUFFIX = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_COMPRESSED: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": lambda packed: gzip.GzipFile(fileobj=packed),
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError),
    *(ValueError, LookupError, OverflowError, RuntimeError, MemoryError, struct.error),
)


class _Member(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]
    refusal: str = ""


def unpack(files: Files) -> Files:
    """The files without junk, under safe paths, each archive replaced by a folder of its name."""
    members = [
        _Member(paths.safe(path), 0, partial(bytes, data)) for path, data in sorted(files.items())
    ]
    unpacked: Files = {}
    _add(members, "", 0, limits.Room(), unpacked)
    return paths.without_clashes(unpacked)


def _add(members: list[_Member], folder: str, depth: int, room: limits.Room, into: Files) -> None:
    is_junk = paths.junk_among(member.path for member in members)
    members = [member for member in members if not is_junk(member.path)]
    room.files.spend(len(members))
    room.bytes.spend(sum(member.size for member in members))
    for member in members:
        path = paths.safe(posixpath.join(folder, member.path))
        if member.refusal:
            raise Unreadable(f"{printable(path, 200)} {member.refusal}.")
        data = member.read()
        if not _is_archive(path, data, depth):
            into[path] = data
        elif not _expand(path, data, depth + 1, room, into):
            if len(members) == 1:
                raise Unreadable(damaged(path))
            into[path] = data  # The work beside it can still be graded.


def has_archive_name(path: str) -> bool:
    return bool(_SUFFIX.search(path))


def damaged(path: str) -> str:
    return f"{printable(path, 200)} is damaged, or is not a zip or tar archive. Make it again."


def _is_archive(path: str, data: bytes, depth: int) -> bool:
    # By name, because .npz and .docx files are zips too, and MNIST comes as .gz.
    if has_archive_name(path):
        return True
    misnamed = paths.is_code(path) or (depth == 0 and "." not in posixpath.basename(path))
    return misnamed and data.startswith(b"PK\3\4")


def _expand(path: str, data: bytes, depth: int, room: limits.Room, into: Files) -> bool:
    """False if the archive is damaged."""
    name = printable(path, 200)
    if depth > limits.ARCHIVE_DEPTH:
        raise Unreadable(f"{name}: archives are nested more than {limits.ARCHIVE_DEPTH} deep.")
    try:
        members = list((_zip if data.startswith(b"PK") else _tar)(data, room))
        # The folder keeps the suffix, so that `work.zip` never overwrites `work/` beside it.
        _add(members, path, depth, room, into)
    except _DAMAGE:
        return False
    return True


_LINK = "is a link or a special file. Put the file itself in the archive"


def _zip(data: bytes, room: limits.Room) -> Iterator[_Member]:
    room.entries.spend(data.count(b"PK\1\2"))  # Before zipfile builds an object for each.
    archive = zipfile.ZipFile(io.BytesIO(data))
    for info in archive.infolist():
        if info.filename.endswith(("/", "\\")):
            continue
        refusal = ""
        if info.flag_bits & 1:
            refusal = "is encrypted. Make the archive again without a password"
        elif stat.S_ISLNK(info.external_attr >> 16):
            refusal = _LINK
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile cannot bound what the other methods expand to.
            refusal = "is compressed by an unusual method. Make an ordinary (Deflate) zip"
        # Members may overlap, so the bytes read count as well as the bytes that come out.
        size = max(info.file_size, info.compress_size)
        yield _Member(paths.safe(info.filename), size, partial(_unzip, archive, info), refusal)


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # The stated size may be a lie.


def _tar(data: bytes, room: limits.Room) -> Iterator[_Member]:
    for magic, decompress in _COMPRESSED.items():
        if data.startswith(magic):
            data = _inflate(decompress(io.BytesIO(data)), room)
            break
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", tarinfo=_wary(data, room)) as archive:
        for info in archive:
            if info.size < 0:
                raise tarfile.ReadError
            if not info.isdir():
                content = memoryview(data)[info.offset_data : info.offset_data + info.size]
                refusal = "" if info.isfile() else _LINK
                yield _Member(paths.safe(info.name), 0, content.tobytes, refusal)


def _wary(data: bytes, room: limits.Room) -> type[tarfile.TarInfo]:
    """A header class that refuses the extended headers on which tarfile would be slow."""

    class Header(tarfile.TarInfo):
        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
            start = archive.fileobj.tell() + tarfile.BLOCKSIZE
            plain = cls.frombuf(data[start - tarfile.BLOCKSIZE : start], "utf-8", "replace")
            extra = plain.size if plain.type in b"xXgLK" else 0
            room.entries.spend(1 + max(extra, 0) // 256)
            odd = plain.size < 0 or plain.type == b"S" or len(archive.pax_headers) > 20
            if (
                odd
                or extra > 2**16
                or re.search(
                    rb"\d{60}|GNU\.sparse", data[start : start + extra + 511 * bool(extra)]
                )
            ):
                raise tarfile.ReadError
            return super().fromtarfile(archive)

    return Header


def _inflate(stream: io.BufferedIOBase, room: limits.Room) -> bytes:
    whole = io.BytesIO()
    while piece := stream.read(limits.MB):
        room.bytes.spend(len(piece))
        whole.write(piece)
    return whole.getvalue()
