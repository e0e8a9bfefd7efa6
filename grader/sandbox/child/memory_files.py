"""A scratch folder in memory, for a throwaway user.

File modes leave /tmp open to all, so seccomp forbids that user every write. Honest code need not
know: what it saves in its own folder is kept here. This is a courtesy, and guards nothing.
"""

import gc
import io
import os
from pathlib import Path
from typing import Any

_MAX_FILES = 16  # Each holds a descriptor. Past that, the oldest is dropped.
_open, _real = io.open, dict(vars(os))


class MemoryFiles:
    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._files: dict[Path, int] = {}
        self._folders: set[Path] = set()
        # Libraries keep their own reference to `open`, as numpy does for savetxt.
        self._holders = [each for each in gc.get_referrers(_open) if isinstance(each, dict)]

    def install(self) -> None:
        for holder in self._holders:
            if holder is not globals():
                holder.update({key: self._open for key, each in holder.items() if each is _open})
        vars(os).update(open=self._descriptor, stat=self._stat, mkdir=self._mkdir)
        vars(os).update(remove=self._remove, unlink=self._remove)
        vars(os).update(rename=self._rename, replace=self._rename)

    def _open(self, *args: Any, **kwargs: Any) -> Any:
        return _open(*args, **{**kwargs, "opener": kwargs.get("opener") or self._descriptor})

    def _descriptor(self, path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
        name = _absolute(path)
        ours = name.is_relative_to(self._scratch) or name == Path(os.devnull)
        if ours and (flags & os.O_TRUNC or (flags & os.O_CREAT and name not in self._files)):
            self._keep(name, os.memfd_create("file"))
        if name not in self._files:
            return _real["open"](path, flags, *args, **kwargs)
        os.lseek(self._files[name], 0, os.SEEK_END if flags & os.O_APPEND else os.SEEK_SET)
        return os.dup(self._files[name])

    def _keep(self, name: Path, descriptor: int) -> None:
        if name in self._files:
            self._remove(name)
        if len(self._files) >= _MAX_FILES:
            self._remove(next(iter(self._files)))
        self._files[name] = descriptor

    def _stat(self, path: Any, **options: Any) -> Any:
        if not isinstance(path, int):
            if (name := _absolute(path)) in self._files:
                return _real["stat"](self._files[name])
            path = self._scratch if name in self._folders else path
        return _real["stat"](path, **options)

    def _mkdir(self, path: Any, *_: Any, **__: Any) -> None:
        self._folders.add(_absolute(path))

    def _remove(self, path: Any, **options: Any) -> None:
        if (name := _absolute(path)) in self._files:
            os.close(self._files.pop(name))
        else:
            _real["stat"](path, **options)  # Honest code may expect FileNotFoundError.
            _real["remove"](path, **options)

    def _rename(self, source: Any, target: Any, **options: Any) -> None:
        if (name := _absolute(source)) in self._files:
            self._keep(_absolute(target), self._files.pop(name))
        else:
            _real["rename"](source, target, **options)


def _absolute(path: Any) -> Path:
    return Path(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100 (resolve() would call stat)
