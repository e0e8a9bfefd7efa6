"""Landlock: the kernel's list of the files that a process may touch."""

import ctypes
import os
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

_CREATE, _ADD_RULE, _RESTRICT = 444, 445, 446  # The same on every architecture.
_WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
_REMOVE, _MAKE_DIR, _MAKE_FILE, _REFER = 3 << 4, 1 << 7, 1 << 8, 1 << 13
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}

libc = ctypes.CDLL(None, use_errno=True)


def checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def ruleset(readable: Iterable[Path], hidden: list[Path], scratch: Path) -> int:
    """A descriptor for `restrict`: read `readable` apart from `hidden`, and write `scratch`."""
    try:
        abi = checked(libc.syscall(_CREATE, None, ctypes.c_size_t(0), 1))
    except OSError as error:
        raise OSError(f"this kernel offers no Landlock ({error.strerror})") from None
    handled = (1 << _RIGHTS_BY_ABI.get(abi, 16)) - 1
    descriptor = checked(libc.syscall(_CREATE, struct.pack("Q", handled), ctypes.c_size_t(8), 0))
    writing = _READ_FILE | _WRITE_FILE | _TRUNCATE
    rules = [rule for root in readable for rule in _reading(root, hidden)]
    rules.append((Path(os.devnull), writing))
    rules.append((scratch, writing | _READ_DIR | _REMOVE | _MAKE_DIR | _MAKE_FILE | _REFER))
    for path, rights in rules:
        target = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights & handled, target)
        checked(libc.syscall(_ADD_RULE, descriptor, 1, rule, 0))
        os.close(target)
    return descriptor


def restrict(descriptor: int) -> None:
    checked(libc.syscall(_RESTRICT, descriptor, 0))


def _reading(path: Path, hidden: list[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock has no deny rule, so a folder that holds a secret is allowed entry by entry."""
    if path in hidden or not os.access(path, os.R_OK):
        return
    inside = [secret for secret in hidden if path in secret.parents]
    if not inside:
        yield path, _READ_FILE | (_READ_DIR if path.is_dir() else 0)
        return
    yield path, _READ_DIR
    for entry in path.iterdir():
        if not entry.is_symlink():  # Its target is allowed, or not, where it really is.
            yield from _reading(entry, inside)
