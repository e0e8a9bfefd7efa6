"""MNIST, by Yann LeCun and Corinna Cortes (CC BY-SA 3.0): the shipped subset, or all of it."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pooch

from ..arrays import Array
from .datasets import TEMPLATES, DataError, reading

SUBSET = TEMPLATES / "supervised/data/mnist.npz"
MIRROR = "https://ossci-datasets.s3.amazonaws.com/mnist/"


class Checksums(NamedTuple):
    """MD5 of an IDX file, and of the mirror's compressed copy."""

    plain: str
    compressed: str


FILES = {
    "train-images-idx3-ubyte": Checksums(
        "6bbc9ace898e44ae57da46a324031adb", "f68b3c2dcbeaaa9fbdd348bbdeb94873"
    ),
    "train-labels-idx1-ubyte": Checksums(
        "a25bea736e30d166cdddb491f175f624", "d53e105ee54ea40749a09fcbcd1e9432"
    ),
    "t10k-images-idx3-ubyte": Checksums(
        "2646ac647ad5339dbf082846283269ea", "9fb629c4189551a2d022fa330f9573f3"
    ),
    "t10k-labels-idx1-ubyte": Checksums(
        "27ae3e4e09519cfbb04c329615203637", "ec29112dd5afa0611ce80d1b7f02629c"
    ),
}


class Digits(NamedTuple):
    """Images as (N, 28, 28, 1) values from 0 to 1, and their integer labels."""

    images: Array
    labels: Array


def load(folder: Path | None) -> tuple[Digits, Digits]:
    """Return the training and test sets: all of MNIST from a folder, or else the subset."""
    return load_subset() if folder is None else load_folder(folder)


def load_subset() -> tuple[Digits, Digits]:
    """Return the 3,000 training and 2,000 test digits that ship with the project."""
    with reading(SUBSET), SUBSET.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
        return (
            _digits(arrays["train_images"], arrays["train_labels"]),
            _digits(arrays["test_images"], arrays["test_labels"]),
        )


def load_folder(folder: Path) -> tuple[Digits, Digits]:
    """Return the 60,000 training and 10,000 test digits from the four IDX files."""
    train_images, train_labels, test_images, test_labels = (_idx(folder, name) for name in FILES)
    return _digits(train_images, train_labels), _digits(test_images, test_labels)


def download() -> Path:
    """Fetch whichever files the user's cache lacks, and return its folder."""
    folder = Path(pooch.os_cache("scratch-grader")) / "mnist"
    for name, checksums in FILES.items():
        url, checksum = f"{MIRROR}{name}.gz", f"md5:{checksums.compressed}"
        try:
            pooch.retrieve(url, checksum, f"{name}.gz", folder, progressbar=True)
        except (OSError, ValueError) as error:  # ValueError is a checksum that does not match.
            raise DataError(
                f"could not download {url} ({error}): try again, or use --mnist FOLDER"
            ) from None
    return folder


def _idx(folder: Path, name: str) -> Array:
    # Mirrors and unzip programs also spell these names with a dot before "idx".
    spellings = (name, name.replace("-idx", ".idx"))
    paths = [folder / f"{spelling}{suffix}" for spelling in spellings for suffix in (".gz", "")]
    path = next(filter(Path.is_file, paths), folder / name)
    with reading(path, remedy="the folder needs MNIST's four IDX files, plain or as .gz"):
        content = path.read_bytes()
        if content.startswith(b"\x1f\x8b"):  # Browsers may unpack a file and keep its name.
            content = gzip.decompress(content)
        if hashlib.md5(content, usedforsecurity=False).hexdigest() != FILES[name].plain:
            raise ValueError("its checksum is not MNIST's")
    n_axes = content[3]  # The header is four bytes, then four more for each axis.
    return np.frombuffer(content, np.uint8, offset=4 + 4 * n_axes)


def _digits(pixels: Array, labels: Array) -> Digits:
    return Digits(pixels.reshape(len(labels), 28, 28, 1) / np.float32(255), labels.astype(np.int64))
