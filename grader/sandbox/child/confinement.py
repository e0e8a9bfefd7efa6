"""Confining a forked child. What is the same for every child is prepared before the fork."""

import os
import resource
import signal
import site
import struct
import sys
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from grader.sandbox.child import landlock, syscalls
from grader.sandbox.child.landlock import checked, libc
from grader.sandbox.child.memory_files import MemoryFiles

_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS, _CAPABILITY_VERSION = 1, 38, 0x20080522
_SPARE_UIDS = range(61184, 65520)  # Kept for throwaway users, and mapped in rootless containers.
_THROWAWAY_GROUP = 61183  # Lets the image shut out these users, and no others.
_MAX_OPEN_FILES = 32
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /sys/devices/system/cpu
"""


class Settings(Struct):
    isolation: str
    scratch: str
    secrets: list[str]
    memory_mb: int
    disk_mb: int


class Confinement:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        if settings.isolation == "user" and os.geteuid() != 0:
            raise OSError("only root can change to another user")
        if settings.isolation == "user":
            self._files = MemoryFiles(settings.scratch)
        if settings.isolation == "landlock":
            self._ruleset = _ruleset(settings)
        if settings.isolation != "none":
            self._bpf = syscalls.program(may_write=settings.isolation == "landlock")

    def apply(self, keep: list[int]) -> None:
        """Confine this process for good, and close every descriptor but those in `keep`."""
        isolation = self._settings.isolation
        os.setsid()
        os.chdir(self._settings.scratch)
        checked(libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        mapped = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        if isolation == "landlock":
            landlock.restrict(self._ruleset)
            checked(libc.capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)))
        if isolation == "user":
            _become_throwaway_user()
            self._files.install()
        for low, high in zip([2, *sorted(keep)], [*sorted(keep), 2**16], strict=True):
            os.closerange(low + 1, high)
        for kind, limit in (
            (resource.RLIMIT_AS, mapped + (self._settings.memory_mb << 20)),
            (resource.RLIMIT_FSIZE, self._settings.disk_mb << 20),
            (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (limit if hard < 0 else min(limit, hard),) * 2)
        checked(libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        if isolation != "none":
            syscalls.restrict(self._bpf)


def _ruleset(settings: Settings) -> int:
    libraries = [Path(entry).resolve() for entry in sys.path]
    system = [Path(entry).resolve() for entry in (*_SYSTEM.split(), f"{sys.base_prefix}/lib")]
    # Another environment's packages may hold a second copy of the solution.
    elsewhere = {Path(entry).resolve() for entry in site.getsitepackages([sys.base_prefix])}
    for folder in set(system):
        elsewhere.update(folder.glob("python3*/*-packages"))
    hidden = [*map(Path, settings.secrets), *(elsewhere - set(libraries))]
    return landlock.ruleset({*libraries, *system}, hidden, Path(settings.scratch))


def _become_throwaway_user() -> None:
    uid = _SPARE_UIDS[os.getpid() % len(_SPARE_UIDS)]
    # Its files are in memory, outside its limit. If that runs out, it must go before the grader.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    os.chown(".", uid, uid)
    os.setgroups([_THROWAWAY_GROUP])
    os.setresgid(uid, uid, uid)
    os.setresuid(uid, uid, uid)
