"""Pairs of unusually similar submissions, for a person to look at. No score depends on them."""

import keyword
import re
import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from grader.batch.folder import Pair

Passages = NDArray[np.uint32]  # Sorted hashes of each run of PASSAGE tokens.

PASSAGE = 10
THRESHOLD = 0.6  # Of the passages in either submission, the share that is in both.
FEWEST = 60  # Less code than this is alike by chance.
MOST = 5000
_TOKEN = re.compile(
    r"""(?P<words>\#.*|'''[\s\S]*?(?:'''|\Z)|\"\"\"[\s\S]*?(?:\"\"\"|\Z))"""
    r"""|(?P<string>'[^'\n]*'|"[^"\n]*")|(?P<name>(?<![.\w])[^\W\d]\w*)|\w+|\S"""
)


def passages(code: Iterable[str]) -> Passages:
    """Renaming, commenting, reformatting and moving functions change next to nothing here."""
    tokens = [token for text in code for token in _tokens(text[:200_000])]
    runs = zip(*(tokens[start:] for start in range(PASSAGE)), strict=False)
    hashes = [zlib.crc32(" ".join(run).encode(errors="replace")) for run in runs]
    return np.unique(np.array(hashes, dtype=np.uint32))[:MOST]


def similar(work: dict[str, Passages], template: Passages, solution: Passages) -> list[Pair]:
    """Each submission with its closest earlier one, so n copies make n - 1 pairs, not n squared."""
    work = {id: _without(own, template) for id, own in work.items()}
    solution = _without(solution, template)
    pairs = [Pair(id, None, _shared(own, solution)) for id, own in work.items()]
    common = _common(list(work.values()))
    distinctive = {id: _without(own, common) for id, own in work.items()}
    pairs += _neighbours({id: own for id, own in distinctive.items() if len(own) >= FEWEST})
    return sorted((p for p in pairs if p.shared >= THRESHOLD), key=lambda pair: -pair.shared)


def _neighbours(work: dict[str, Passages]) -> Iterator[Pair]:
    if len(work) < 2:
        return
    from datasketch import MinHash, MinHashLSH  # type: ignore[import-untyped]

    # 32 bands of 4 hashes find 99 in 100 pairs at the threshold, and nearly all above it.
    index, blank = MinHashLSH(params=(32, 4)), MinHash(hashfunc=int)
    for id, own in work.items():
        sketch = blank.copy()
        sketch.update_batch(own.tolist())
        near = [Pair(other, id, _shared(own, work[other])) for other in index.query(sketch)]
        best = max(near, key=lambda pair: (pair.shared, pair.first), default=None)
        if best and best.shared >= THRESHOLD:
            yield best
        else:
            index.insert(id, sketch)


def _tokens(text: str) -> Iterator[str]:
    for match in _TOKEN.finditer(text):
        if match.lastgroup == "string":
            yield "''"
        elif match.lastgroup == "name" and not keyword.iskeyword(match[0]):
            yield "_"
        elif match.lastgroup != "words":
            yield match[0]


def _common(work: list[Passages]) -> Passages:
    """What a quarter of a class wrote alike comes from the lectures or from the task itself."""
    hashes, counts = np.unique(np.concatenate([passages([]), *work]), return_counts=True)
    return hashes[counts > max(10, len(work) // 4)]


def _without(own: Passages, others: Passages) -> Passages:
    return own[~np.isin(own, others, assume_unique=True)]


def _shared(first: Passages, second: Passages) -> float:
    if min(len(first), len(second)) < FEWEST:
        return 0.0
    both = len(np.intersect1d(first, second, assume_unique=True))
    return round(both / (len(first) + len(second) - both), 3)
