"""Starting another Python on this very copy of the grader."""

import os
import site
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# One thread, so that CPU limits mean the same on every machine and jobs do not fight for cores.
REPEATABLE = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_INHERITED = (
    *("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "LD_LIBRARY_PATH", "SYSTEMROOT"),
    *("HOME", "USERPROFILE", "LOCALAPPDATA", "XDG_CACHE_HOME", "MPLCONFIGDIR"),  # The font cache.
)


def command(module: str, function: str, *arguments: object) -> list[str]:
    # ROOT leaves the path at once: in a student's kit it holds their files too.
    code = (
        f"import sys; sys.path.insert(0, {str(ROOT)!a}); import grader; del sys.path[0]; "
        f"from {module} import {function}; {function}(*{arguments!a})"
    )
    return [sys.executable, "-P", "-c", code]


def clean_environment(scratch: Path) -> dict[str, str]:
    """For processes that run student code: none of the caller's tokens or settings."""
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **REPEATABLE,
        "PATH": os.defpath,
        "PYTHONPATH": os.pathsep.join(libraries()),
        "TMPDIR": str(scratch),
        "MPLBACKEND": "agg",
        "MATPLOTLIBRC": os.devnull,
        "MALLOC_ARENA_MAX": "1",  # Each arena would take 64 MB of the memory limit.
        # Reuse freed memory: fetching it anew for each array can cost more than the arithmetic.
        "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    }


def libraries() -> list[str]:
    """The standard library and installed packages, without the folders of whoever runs us."""
    numpy = find_spec("numpy")
    assert numpy and numpy.origin
    packages = {*site.getsitepackages(), site.getusersitepackages()}
    packages.add(str(Path(numpy.origin).parents[1]))
    standard = [Path(os.__file__).parent, Path(sys.base_exec_prefix, "DLLs")]
    return [
        entry
        for entry in dict.fromkeys(sys.path)
        if entry in packages
        or Path(entry) in standard
        or Path(entry).name in ("lib-dynload", "site-packages", "dist-packages")
    ]
