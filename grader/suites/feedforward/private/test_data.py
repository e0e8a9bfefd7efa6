import numpy as np

from grader import expect

from .. import data, noise
from ..excuses import holds


def test_a_any_gaussians(student):
    """Two Gaussians are right for any number of rows, with one output or two."""
    for outputs in (1, 2):
        data.any_row_count(student, "g", 2, outputs)
        data.gaussians(student, 2, outputs)


def test_a_new_gaussians(student, sandbox):
    """Each call draws new, similar Gaussians, by default with two classes and no noise."""
    data.varies(lambda: data.gaussians(student, 2, 1))
    runs = []
    for defaults in ((2, 1, 0.0), (2, 1, 0.0), ()):
        sandbox.reload(1)
        runs.append(expect.array(student.generateData(300, "g", *defaults), (300, 3), "the data"))
    expect.that(
        np.array_equal(runs[0], runs[2]) or not np.array_equal(runs[0], runs[1]),
        "The defaults must be two classes, one output and no noise.",
    )


def test_a_any_plot(student, sandbox, rng):
    """plotData draws any two classes, with one target column or two."""
    for outputs in (1, 2):
        data.plotted(student, sandbox, rng.permutation(data.examples(rng, 11, outputs)))


def test_a_any_circles(circle, student):
    """Two circles are right for any number of rows, and new at each call."""
    data.any_row_count(student, circle, 2, 1)
    data.varies(lambda: data.circles(student, circle, 2, 1))
    if holds(data.generate, student, 20, "g", 2, 2):
        data.circles(student, circle, 2, 2)


def test_a_many_gaussians(student):
    """There can be up to five Gaussian clusters."""
    for classes in (3, 4, 5):
        data.any_row_count(student, "g", classes, classes)
        data.gaussians(student, classes, classes)


def test_a_many_circles(circle, student):
    """There can be up to five circles."""
    for classes in (3, 4, 5):
        data.any_row_count(student, circle, classes, classes)
        data.circles(student, circle, classes, classes)


def test_a_many_colours(student, sandbox, rng):
    """plotData gives each of up to five classes its own colour."""
    data.plotted(student, sandbox, rng.permutation(data.examples(rng, 14, 5)))


def test_b_two_classes(circle, student, sandbox, rng):
    """With two classes, noise corrupts each class's labels at its rate, and no inputs."""
    kinds = [("g", 2, 1), (circle, 2, 1), ("g", 2, 2)]
    noise.corrupts(student, sandbox, round(rng.uniform(0.36, 0.4), 3), kinds)
    noise.corrupts(student, sandbox, round(rng.uniform(0.03, 0.045), 3), kinds[:1])


def test_b_many_classes(circle, student, sandbox, rng):
    """With more classes, noise does the same."""
    kinds = [("g", 4, 4), (circle, 3, 3)]
    if not any(holds(data.generate, student, 60, *kind) for kind in kinds):
        kinds = [("g", 2, 1)]
    noise.corrupts(student, sandbox, round(rng.uniform(0.28, 0.34), 3), kinds)
