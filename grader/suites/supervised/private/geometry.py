"""Curves and polygons: the right answers, and random problems."""

from math import comb

import numpy as np

S_CURVE = np.array([[0, 0], [0.5, 0], [0.5, 1], [1, 1]])
ELL = np.array([[0.1, 0.1], [0.9, 0.1], [0.9, 0.5], [0.5, 0.5], [0.5, 0.9], [0.1, 0.9]])

# Whole coordinates, so that a grid of points lines up with vertices and edges. No point sees all
# of the comb or the spiral from inside, and the zigzag has peaks that a ray only touches.
COMB = np.transpose([[0, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0], [0, 0, 4, 4, 1, 1, 3, 3, 1, 1, 5, 5]])
SPIRAL = np.transpose([[0, 5, 5, 1, 1, 3, 3, 2, 2, 4, 4, 0], [0, 0, 5, 5, 2, 2, 3, 3, 4, 4, 1, 1]])
ZIGZAG = np.transpose([[2, 3, 4, 5, 4, 3, 2, 1, 0], [0, 2, 0, 3, 4, 5, 3, 5, 2]])


def bezier(control: np.ndarray, t: np.ndarray) -> np.ndarray:
    degree = len(control) - 1
    weights = [comb(degree, i) * t**i * (1 - t) ** (degree - i) for i in range(degree + 1)]
    return np.asarray(np.column_stack(weights) @ control)


def distances(points: np.ndarray, path: np.ndarray) -> np.ndarray:
    """From each point to the nearest place on the line segments that join `path`."""
    corners = path @ [1, 1j]
    offsets, edges = (points @ [1, 1j])[:, None] - corners[:-1], np.diff(corners)
    along = np.clip((offsets * edges.conj()).real / (np.abs(edges) ** 2 + 1e-300), 0, 1)
    nearest: np.ndarray = np.abs(offsets - along * edges).min(axis=1)
    return nearest


def inside(points: np.ndarray, polygon: np.ndarray) -> np.ndarray:
    """Seen from inside, the boundary goes once round. Vertices need no special care this way."""
    rays = polygon @ [1, 1j] - (points @ [1, 1j])[:, None]
    turn: np.ndarray = np.angle(np.roll(rays, -1, axis=1) * rays.conj()).sum(axis=1)
    return np.asarray(np.abs(turn) > np.pi)


def off_boundary(points: np.ndarray, polygon: np.ndarray) -> np.ndarray:
    clear = distances(points, np.vstack([polygon, polygon[:1]])) > 1e-3 * np.ptp(polygon)
    return points[np.flatnonzero(clear)]


def points_around(polygon: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Random points in and around the polygon, and one on each side of each edge."""
    low, span = polygon.min(axis=0), np.ptp(polygon, axis=0)
    edges = np.roll(polygon, -1, axis=0) - polygon
    middles, across = polygon + edges / 2, 0.02 * edges[:, ::-1] * [1, -1]
    scattered = low + span * rng.uniform(-0.2, 1.2, (80, 2))
    return off_boundary(np.vstack([scattered, middles + across, middles - across]), polygon)


def star(rng: np.random.Generator, vertices: int, dent: float) -> np.ndarray:
    """Every other vertex is `dent` times as far from the centre, so a dent of 1 is convex."""
    angles = (
        2 * np.pi * (rng.random() + (np.arange(vertices) + 0.4 * rng.random(vertices)) / vertices)
    )
    radii = np.where(np.arange(vertices) % 2, dent, 1)[:, None]
    outline = radii * np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray((outline + rng.uniform(-1, 1, 2)) * rng.uniform(1, 8, 2))


def s_curve(rng: np.random.Generator) -> np.ndarray:
    """Control points near the handout's. The lift makes a remembered curve miss by over 0.03,
    and leaves the fit no harder."""
    lift = rng.choice([-1, 1]) * rng.uniform(0.055, 0.07)
    return np.asarray(S_CURVE + rng.uniform(-0.015, 0.015, (4, 2)) + [0, lift])


def region(rng: np.random.Generator) -> np.ndarray:
    """A bent L that covers 40 to 60% of the unit square, with its notch in any corner."""
    while True:
        polygon = 0.5 + (ELL - 0.5 + rng.uniform(-0.04, 0.04, ELL.shape)) * rng.choice([-1, 1], 2)
        x, y = polygon.T
        if 0.4 <= abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 <= 0.6:
            return np.asarray(polygon)
