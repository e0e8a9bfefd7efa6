import json
import subprocess
import tempfile
from pathlib import Path

import pytest

from grader.container import engine as engines


@pytest.fixture(scope="session")
def engine():
    return engines.find() or pytest.fail("these tests need a running Docker or podman")


@pytest.fixture(scope="session")
def ask(engine):
    """Runs the engine, and returns what it printed."""

    def ask(*arguments, status=0):
        done = subprocess.run([engine, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return ask


def built(engine, target):
    image = engines.Image(engine, target)
    image.build()
    return image.name


@pytest.fixture(scope="session")
def instructor(engine):
    return built(engine, "instructor")


@pytest.fixture(scope="session")
def student(engine):
    return built(engine, "student")


@pytest.fixture(scope="session")
def no_landlock(tmp_path_factory):
    """An option for `run`, after which the kernel seems too old to know Landlock."""
    calls = ["landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"]
    rule = {"names": calls, "action": "SCMP_ACT_ERRNO", "errnoRet": 38}
    profile = tmp_path_factory.mktemp("seccomp") / "profile.json"
    profile.write_text(json.dumps({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [rule]}))
    return f"--security-opt=seccomp={profile}"


@pytest.fixture
def folder():
    """Unlike tmp_path, every user may read it, as they may an ordinary folder."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)
