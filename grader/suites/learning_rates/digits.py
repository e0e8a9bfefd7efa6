"""Finding each digit, and its title, among the figures."""

import re
from typing import Any

import numpy as np

from grader import expect


def judge(student: Any, sandbox: expect.Sandbox, images: np.ndarray, labels: np.ndarray) -> None:
    shown = pictures(sandbox.draw(student.show_digits, images, labels)[1])
    expect.that(shown, "No 28x28 picture was drawn.")
    for place, (image, label) in enumerate(zip(images, labels, strict=True)):
        titles = [title for picture, title in shown if shows(picture, image)]
        message = "Each row must be drawn upright, as a 28x28 picture of its own."
        expect.that(titles, message, actual=f"no picture of row {place}")
        expect.that(
            any(_names(title, label, labels) for title in titles),
            "Each picture's title must give that picture's own label.",
            expected=f"a title with {label} for row {place}",
            actual=repr(titles[-1][:60]),
        )


def pictures(figures: list[expect.Figure]) -> list[tuple[np.ndarray, str]]:
    """What is on top in each set of axes. A figure's title counts for its only picture."""
    found = []
    for figure in figures:
        drawn = [panel for panel in figure.panels if panel.images]
        for panel in drawn:
            image = panel.images[-1].astype(float)
            grey = image[..., :3].sum(axis=2) if image.ndim == 3 else image
            if grey.shape == (28, 28):
                found.append((grey, f"{panel.title} {figure.title * (len(drawn) == 1)}".strip()))
    return found


def shows(picture: np.ndarray, image: np.ndarray) -> bool:
    """In any brightness and contrast, and as dark on light or light on dark."""
    with np.errstate(all="ignore"):
        a, b = picture.ravel() - picture.mean(), image.ravel() - image.mean()
        return bool(abs(a @ b) > 0.95 * np.linalg.norm(a) * np.linalg.norm(b))


def _names(title: str, label: int, labels: np.ndarray) -> bool:
    """Other numbers may stand beside it, but a list of all the labels names none of them."""
    numbers = set(map(float, re.findall(r"\d+(?:\.\d+)?", title[:300])))
    return label in numbers and (len(labels) == 1 or not numbers.issuperset(labels.tolist()))
