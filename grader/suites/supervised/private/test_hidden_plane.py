"""The parts `curve` and `region`."""

import numpy as np

from grader import expect

from ..plane import check_curve, region_chances
from . import geometry
from .tries import three_tries


def points_from(student, control, n, *noise):
    given = student.bezier_points(np.array(control, dtype=float), n, *noise)
    return expect.array(given, (n, 2), "the array of points")


def check_on_curve(student, rng, vertices, n, *noise):
    control = rng.uniform(-3, 3, (vertices, 2))
    points = points_from(student, control, n, *noise)
    # The chords stray from the curve by at most 9 * 8 * 17 / (8 * 1000**2) = 0.00015.
    gaps = geometry.distances(points, geometry.bezier(control, np.linspace(0, 1, 1001)))
    expect.that(gaps.max() < 1e-3, "Without noise, every point must lie on the Bézier curve.")
    return points


def check_spread(student, rng, vertices):
    # Here x is the curve's parameter. Whether places are even in it or in length, each 5% has a
    # chance above 2%, so one of the twenty stays empty less than once in 1e7 runs.
    control = np.column_stack([np.linspace(0, 1, vertices), rng.uniform(0, 0.5, vertices)])
    x, again = (np.sort(points_from(student, control, 1000)[:, 0]) for _ in range(2))
    counts, _ = np.histogram(x, 20, (0, 1))
    expect.that(counts.all(), "The points must spread along the whole curve.")
    expect.that(not np.array_equal(x, again), "Each call must choose new random places.")


def test_curve_cubic(student, rng):
    """bezier_points picks random places all along a curve with four control points."""
    check_on_curve(student, rng, 4, 30)
    check_on_curve(student, rng, 4, 30, 0.0)
    check_spread(student, rng, 4)


def test_curve_degrees(student, rng):
    """bezier_points takes any number of control points, and returns any number of points."""
    for vertices, n in (2, 40), (3, 2), (3, 20), (5, 1), (6, 20), (10, 10):
        points = check_on_curve(student, rng, vertices, n)
        expect.that(n < 10 or np.ptp(points, axis=0).any(), "The points are all the same.")


def test_curve_noise(student, rng):
    """The noise is normal, has the given standard deviation, and moves only y."""
    steps = np.array([-1.0, 0, 2, 3])
    x, _ = points_from(student, np.column_stack([0 * steps, steps]), 20, 0.3).T
    expect.close(x, np.zeros(20), "x, which gets no noise,", atol=1e-6)
    for noise in rng.uniform(0.01, 0.05), rng.uniform(1.5, 2.5):
        x, y = points_from(student, np.column_stack([steps, steps]), 4000, noise).T
        message = "The noise in y must be normal, with mean 0 and standard deviation `noise`."
        expect.normal(y - x, 0, noise, message)  # False alarms: under 1e-6.


def test_curve_error(student, rng):
    """mean_absolute_error is the mean distance between predictions and targets."""
    for n in 1, 2, 7, 150:
        y, t = rng.normal(0, 3, (2, n))
        error = student.mean_absolute_error(y, t)
        expect.close(error, np.abs(y - t).mean(), "the mean absolute error", atol=1e-5)


def test_curve_fit(student, rng):
    """fit_curve comes within 0.03 of an S-shaped curve."""
    control = geometry.s_curve(rng)

    def attempt():
        x, y = geometry.bezier(control, rng.random(200)).T
        new = geometry.bezier(control, rng.permutation(np.linspace(0, 1, 500)))
        check_curve(student, x, rng.normal(y, 0.02), new)

    three_tries(attempt)


def check_inside(student, points, polygon, what):
    for vertices in polygon, polygon[::-1]:
        expect.close(student.inside(points, vertices), geometry.inside(points, polygon), what)


def test_region_convex(student, rng):
    """inside is right for convex polygons, with the vertices in either direction."""
    for vertices in 3, 4, 9:
        polygon = geometry.star(rng, vertices, dent=1)
        points = geometry.points_around(polygon, rng)
        for some in points, points[:1], points[-2:]:
            check_inside(student, some, polygon, "what inside returns")


def test_region_concave(student, rng):
    """inside is right for polygons that are not convex."""
    winding = [each @ [[1, 0.3], [-0.2, 1]] for each in (geometry.COMB, geometry.SPIRAL)]
    for polygon in geometry.star(rng, 6, 0.2), geometry.star(rng, 24, 0.5), *winding:
        polygon = np.roll(polygon, rng.integers(len(polygon)), axis=0) + rng.uniform(-3, 3, 2)
        check_inside(student, geometry.points_around(polygon, rng), polygon, "what inside returns")


def test_region_aligned(student, rng):
    """inside is right for level and upright edges, and for points in line with a vertex."""
    grid = np.mgrid[-1:6.5:0.5, -1:6.5:0.5].reshape(2, -1).T
    for outline in geometry.COMB, geometry.SPIRAL, geometry.ZIGZAG, geometry.ZIGZAG[:, ::-1]:
        shift = rng.integers(-4, 4, 2).astype(float)
        polygon = np.roll(outline, rng.integers(len(outline)), axis=0) + shift
        points = geometry.off_boundary(rng.permutation(grid) + shift, polygon)
        check_inside(student, points, polygon, "what inside returns")


def test_region_fit(student, rng):
    """fit_region learns a polygon that is not convex, and is right on 90% of new points."""
    polygon = geometry.region(rng)

    def attempt():
        points, new = rng.random((1000, 2)), rng.random((3000, 2))
        chances = region_chances(student, points, geometry.inside(points, polygon), new)
        soft = not np.isin(chances, (0, 1)).all()
        expect.that(soft, "predict must return probabilities, not only 0 and 1.")
        right = np.mean((chances > 0.5) == geometry.inside(new, polygon))
        message = "The model is right on too few new points. Try more hidden units or more steps."
        expect.that(right >= 0.9, message, expected="at least 90%", actual=f"{right:.1%}")

    three_tries(attempt)
