"""Reading folders and unpacking archives."""

import gzip
import io
import stat
import tarfile
import zipfile

import pytest

from grader import intake
from grader.intake import limits
from grader.model.errors import Unreadable, UsageError
from tests.intake.support import WORK, assert_works, encoded, prepare, tarred, zipped


def write(folder, files):
    for path, data in encoded(files).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def test_a_folder_is_read_without_junk_or_links(tmp_path):
    junk = [".git/HEAD", "e/pyvenv.cfg", "e/lib/x.py", "grader/suites/x.py", "rubric.yaml"]
    write(tmp_path, {"secret/x": "s", "in/a.py": "a", "in/b/c.zip": "c"})
    write(tmp_path / "in", dict.fromkeys(junk, ""))
    (tmp_path / "in/file").symlink_to(tmp_path / "secret/x")
    (tmp_path / "in/folder").symlink_to(tmp_path / "secret")
    assert intake.read(tmp_path / "in") == {"a.py": b"a", "b/c.zip": b"c"}


def test_a_lone_file_brings_neighbours_only_when_asked(tmp_path):
    wanted = {"a.py": "import h, numpy", "h.py": "from p import q", "p/q.py": "", "answers.md": ""}
    write(tmp_path, {**wanted, "other.py": "", "p/big.csv": ""})
    assert list(intake.read(tmp_path / "a.py")) == ["a.py"]
    assert intake.read(tmp_path / "a.py", neighbours=True) == encoded(wanted)


def test_a_missing_path_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match="does not exist"):
        intake.read(tmp_path / "missing.py")


@pytest.mark.parametrize("limit", ["TOTAL_BYTES", "FILES", "ENTRIES"])
def test_limits_hold_for_folders_and_archives(tmp_path, monkeypatch, limit):
    files = dict.fromkeys("abc", "x")
    write(tmp_path, files)
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Unreadable, match="more than"):
        intake.read(tmp_path)
    for packed in {"a.zip": zipped(files)}, {"a.tgz": tarred(files)}:
        with pytest.raises(Unreadable, match="more than"):
            intake.unpack(packed)


def zip_with(path, others=(), **fields):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for other in [*others, path]:
            archive.writestr(other, WORK)
        for name, value in fields.items():
            setattr(archive.getinfo(path), name, value)
    return packed.getvalue()


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.py": WORK})


LINK = stat.S_IFLNK << 16
REFUSED = {
    "climbing": (zipped({"a/../../x.py": ""}), "leads out"),
    "climbing on Windows": (zipped({"..\\x.py": ""}), "leads out"),
    "absolute": (tarred({"/x.py": ""}), "leads out"),
    "drive": (zipped({"C:/x.py": ""}), "leads out"),
    "long": (zipped({"a/" * 50 + "x": ""}), "too long"),
    "zip link": (zip_with("x.py", external_attr=LINK), "is a link"),
    "tar link": (tarred({"x.py": ""}, type=tarfile.SYMTYPE, linkname="y"), "is a link"),
    "hard link": (tarred({"x.py": ""}, type=tarfile.LNKTYPE, linkname="y"), "is a link"),
    "encrypted": (zip_with("x.py", flag_bits=1), "encrypted"),
    "stated bomb": (zip_with("x.py", file_size=2**31 - 1), "more than 256 MB"),
    "understated size": (zip_with("x.py", file_size=3), "damaged"),
    "unbounded method": (zipped({"x.py": ""}, zipfile.ZIP_BZIP2), "unusual method"),
    "slow header": (tarred({"x.py": ""}, pax_headers={"a": "1" * 5000}), "damaged"),
    "too deep": (nested(limits.ARCHIVE_DEPTH + 1), "nested more than 4"),
    "cut off": (zipped({"x.py": WORK})[:-9], "damaged"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals(data, cause):
    with pytest.raises(Unreadable, match=cause):
        intake.unpack({"a.zip": data})


def test_a_compressed_bomb_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "TOTAL_BYTES", 2 * limits.MB)
    with pytest.raises(Unreadable, match="more than 2 MB"):
        intake.unpack({"a.tar.gz": gzip.compress(bytes(limits.MB)) * 10_000})


def test_archives_nest_up_to_the_limit():
    assert_works(prepare({"a.zip": nested(limits.ARCHIVE_DEPTH)}))


def test_links_in_a_virtual_environment_are_junk():
    data = zip_with("e/bin/python", ["a.py"], external_attr=LINK)
    assert list(intake.unpack({"a.zip": data})) == ["a.zip/a.py"]


def test_data_that_is_packed_stays_packed():
    files = {"x.npz": zipped({"a": ""}), "images.gz": gzip.compress(b"x")}
    assert intake.unpack(files) == files


def test_a_damaged_archive_beside_the_work_is_only_noted():
    submission = prepare({"a.py": WORK, "data.zip": "PK"})
    assert_works(submission)
    assert "data.zip is damaged" in submission.notes[0]


def test_paths_can_be_written_anywhere():
    files = dict.fromkeys(["a", "a/b", "c?\x1b.", "nul.txt", "e\u0301"], b"")
    assert list(intake.unpack(files)) == ["_nul.txt", "a/b", "c___", "é"]
