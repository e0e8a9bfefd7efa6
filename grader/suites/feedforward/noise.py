"""Measuring label noise. A point's true class is that of the cluster or ring that it lies in."""

from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from grader import expect

from . import data
from .excuses import holds

ROWS_PER_CLASS = 2500


class Groups(NamedTuple):
    centres: np.ndarray
    spread: float
    wrong: np.ndarray  # For each group, how many labels differ from its commonest one.
    sizes: np.ndarray


def corrupts(
    student: Any, sandbox: expect.Sandbox, noise: float, kinds: list[tuple[str, int, int]]
) -> None:
    """Judge each (shape, classes, outputs) that works without noise: the rest is part a's loss."""
    measured = cache(partial(_clean, student, sandbox))
    usable = [kind for kind in kinds if holds(measured, *kind)]
    for shape, classes, outputs in usable or kinds[:1]:
        clean = measured(shape, classes, outputs)
        sandbox.reload(0)
        sample = data.generate(student, ROWS_PER_CLASS * classes, shape, classes, outputs, noise)
        noisy = groups(sample, shape, clean.centres)
        overlap = 1.5 * float((clean.wrong / clean.sizes).max()) + 0.002
        redrawn = noise * (classes - 1) / classes
        if not holds(_at_rate, noisy, redrawn, overlap):
            _at_rate(noisy, noise, overlap)
        expect.that(
            abs(noisy.spread - clean.spread) <= 0.08 * clean.spread + 0.03,  # Over 6 sigma.
            "Noise must corrupt labels only, but it also moved the points.",
        )


def _at_rate(found: Groups, rate: float, overlap: float) -> None:
    message = "In every class, each label must be corrupted with probability `noise`."
    chance = (max(rate - overlap, 0), rate + overlap)
    for wrong, size in [(found.wrong.sum(), found.sizes.sum()), *zip(*found[2:], strict=True)]:
        expect.proportion(int(wrong), int(size), chance, message)


def _clean(student: Any, sandbox: expect.Sandbox, shape: str, classes: int, outputs: int) -> Groups:
    sandbox.reload(0)
    sample = data.generate(student, ROWS_PER_CLASS * classes, shape, classes, outputs, 0.0)
    found = groups(sample, shape)
    separate = found.wrong.sum() < 0.15 * found.sizes.sum()
    expect.that(separate, "With a noise of 0, the classes must lie apart.")
    return found


def groups(sample: data.Sample, shape: str, *starts: np.ndarray) -> Groups:
    places = sample.points if shape == "g" else sample.radii[:, None]
    expect.that(all(map(len, sample.by_class(places))), "A class has no rows.")
    medians = np.array([np.median(each, axis=0) for each in sample.by_class(places)])
    spread, centres = min(
        (_k_means(places[::7], s) for s in (medians, *starts)), key=lambda r: r[0]
    )
    gaps = data.distances(places, centres)
    table = np.zeros((sample.classes, sample.classes), int)
    np.add.at(table, (gaps.argmin(axis=1), sample.labels), 1)
    sizes, spread = table.sum(axis=1).clip(1), float(np.sqrt(np.mean(gaps.min(axis=1) ** 2)))
    return Groups(centres, spread, sizes - table.max(axis=1), sizes)


def _k_means(places: np.ndarray, centres: np.ndarray) -> tuple[float, np.ndarray]:
    for _ in range(6):
        members = np.eye(len(centres))[data.distances(places, centres).argmin(axis=1)]
        centres = members.T @ places / members.sum(axis=0).clip(1)[:, None]
    return float(data.distances(places, centres).min(axis=1).mean()), centres
