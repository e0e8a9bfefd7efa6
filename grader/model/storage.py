"""Writing a file so that a crash or a full disk never leaves half of it."""

import os
import threading
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not path.is_file():  # Such as /dev/stdout, which must not be replaced.
        path.write_bytes(content)
        return
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
