"""The shipped subset, IDX folders, and downloads from a server on loopback."""

import gzip
import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest

from solution.experiments import datasets, mnist
from solution.experiments.datasets import TEMPLATES, DataError

PIXELS = (np.arange(2 * 784) % 256).astype(np.uint8).reshape(2, 28, 28)
LABELS = np.array([7, 3], np.uint8)
FIRST = "train-images-idx3-ubyte"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A two-digit MNIST as .gz files, with its checksums in place of the real ones."""
    folder = tmp_path / "idx"
    folder.mkdir()
    for name in mnist.FILES:
        array = PIXELS if "images" in name else LABELS
        plain = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">i4").tobytes()
        plain += array.tobytes()
        compressed = gzip.compress(plain)
        (folder / f"{name}.gz").write_bytes(compressed)
        checksums = (hashlib.md5(content).hexdigest() for content in (plain, compressed))
        monkeypatch.setitem(mnist.FILES, name, mnist.Checksums(*checksums))
    return folder


@pytest.fixture
def requests(folder, tmp_path, monkeypatch):
    """Serve `folder` as the mirror, and return the list of paths that get asked for."""
    paths = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            paths.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        monkeypatch.setattr(mnist, "MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(mnist.pooch, "os_cache", lambda name: tmp_path / name)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield paths
        server.shutdown()


def assert_loads(folder):
    for digits in mnist.load(folder):
        np.testing.assert_allclose(digits.images[..., 0] * 255, PIXELS, atol=1e-4)
        assert digits.labels.tolist() == [7, 3]


def test_the_subset_is_balanced_small_and_the_same_in_both_templates():
    train, test = mnist.load(None)
    assert np.bincount(train.labels).tolist() == [300] * 10
    assert np.bincount(test.labels).tolist() == [200] * 10
    assert (train.images.shape, train.images.max()) == ((3000, 28, 28, 1), 1)
    assert mnist.SUBSET.stat().st_size < 1e6
    for name in ("mnist.npz", "mnist-credit.md"):
        copy = TEMPLATES / "learning_rates/data" / name
        assert copy.read_bytes() == mnist.SUBSET.with_name(name).read_bytes()


@pytest.mark.parametrize("name", [FIRST, f"{FIRST}.gz", "train-images.idx3-ubyte"])
@pytest.mark.parametrize("unpack", [gzip.decompress, bytes])
def test_idx_files_load_however_they_were_saved(folder, name, unpack):
    path = (folder / f"{FIRST}.gz").rename(folder / name)
    path.write_bytes(unpack(path.read_bytes()))
    assert_loads(folder)


DAMAGE = {
    "cut short": lambda content: content[: len(content) // 2],
    "scrambled": lambda content: content[:60] + bytes(30) + content[90:],
    "empty": lambda content: b"",
    "a web page": lambda content: b"<html>\nNot found\n</html>",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_idx_file_is_named(folder, damage):
    path = folder / f"{FIRST}.gz"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with pytest.raises(DataError, match=rf"\A.*{FIRST}.gz cannot be read .*\Z"):
        mnist.load(folder)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_subset_is_named(tmp_path, monkeypatch, damage):
    (tmp_path / "mnist.npz").write_bytes(DAMAGE[damage](mnist.SUBSET.read_bytes()))
    monkeypatch.setattr(mnist, "SUBSET", tmp_path / "mnist.npz")
    with pytest.raises(DataError, match=r"\A.*mnist.npz cannot be read .*\Z"):
        mnist.load(None)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("damage", ["cut short", "empty", "a web page"])
def test_a_damaged_table_is_named(tmp_path, monkeypatch, damage):
    name = "linear_published.csv"
    (tmp_path / name).write_bytes(DAMAGE[damage]((datasets.PUBLISHED / name).read_bytes()))
    monkeypatch.setattr(datasets, "PUBLISHED", tmp_path)
    with pytest.raises(DataError, match=rf"\A.*{name} cannot be read .*\Z"):
        datasets.published_linear_run()


def test_download_happens_once_and_shows_progress(requests, capsys):
    assert_loads(mnist.download())
    assert "100%" in capsys.readouterr().err
    assert_loads(mnist.download())
    assert requests == [f"/{name}.gz" for name in mnist.FILES]


def test_a_damaged_cached_file_is_fetched_again(requests):
    (mnist.download() / f"{FIRST}.gz").write_bytes(b"")
    assert_loads(mnist.download())
    assert requests[4:] == [f"/{FIRST}.gz"]


def test_a_download_with_the_wrong_checksum_is_not_kept(requests, folder, tmp_path):
    (folder / f"{FIRST}.gz").write_bytes(b"something else")
    with pytest.raises(DataError, match=r"\Acould not download .*MD5.*--mnist FOLDER\Z"):
        mnist.download()
    assert list((tmp_path / "scratch-grader/mnist").iterdir()) == []


def test_a_file_that_the_mirror_lacks_is_named(requests, folder):
    (folder / f"{FIRST}.gz").unlink()
    with pytest.raises(DataError, match=rf"\Acould not download .*{FIRST}.*404.*\Z"):
        mnist.download()
