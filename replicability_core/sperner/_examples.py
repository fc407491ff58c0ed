"""Colorings to start from. In none of them does a color span."""

import numpy as np

from replicability_core import _checks, _scipy
from replicability_core._arrays import Floats, Ints, Seed
from replicability_core._partition import SecludedPartition
from replicability_core.sperner._labels import checked_size, spanning_colors

KINDS = ("grid", "secluded", "voronoi", "wavy")


def example_coloring(kind: str, d: int, *, size: int, rng: Seed = None) -> Ints:
    """Return a coloring in which no color spans.

    Parameters
    ----------
    kind : {"grid", "secluded", "voronoi", "wavy"}
        The last two are random. If a color spans in every try, the result is the grid.
    d : int
        The dimension, from 1 to 8.
    size : int
        The boxes along each axis: at least 2, and at most 2^21 in all.
    rng : int or numpy.random.Generator, optional
        A seed, or the generator to draw from.

    Returns
    -------
    (size, ..., size) array
        Colors count from 0.
    """
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {', '.join(KINDS)}, got {kind!r:.40}")
    shape = (checked_size(d, size),) * d
    points = (np.indices(shape).reshape(d, -1).T + 0.5) / size
    generator, pieces = _checks.generator(rng), 3 if d <= 2 else 2
    # A random coloring may span, so try ever tamer ones. The grid never does.
    for wildness in np.linspace(1, 0, 12):
        if kind == "voronoi":
            keys = _voronoi(points, pieces, wildness, generator)
        elif kind == "grid":
            keys = np.floor(points * pieces)
        else:
            bent = points + wildness * _waves(points, generator) if kind == "wavy" else points
            keys = SecludedPartition(d).center((bent - 0.5) * (pieces - 0.5) + 0.5 * (pieces % 2))
        coloring = _numbered(keys).reshape(shape)
        if not spanning_colors(coloring):
            return coloring
    return _numbered(np.floor(points * pieces)).reshape(shape)


def _numbered(keys: Floats) -> Ints:
    numbers = np.zeros(len(keys), np.int64)
    for column in keys.T[::-1]:
        values, index = np.unique(column, return_inverse=True)
        numbers = np.unique(numbers * len(values) + index, return_inverse=True)[1].astype(np.int64)
    return numbers


def _voronoi(points: Floats, pieces: int, jitter: float, rng: np.random.Generator) -> Floats:
    d = points.shape[1]
    sites = np.indices((pieces,) * d).reshape(d, -1).T + 0.5
    sites += jitter * rng.uniform(-0.45, 0.45, sites.shape)
    return _scipy.nearest(sites / pieces, points).astype(np.float64)[:, None]


def _waves(points: Floats, rng: np.random.Generator) -> Floats:
    d = points.shape[1]
    total = np.zeros(points.shape)
    for frequency, height in [(7, 0.07), (15, 0.03)]:
        directions = rng.normal(size=(d, d)) * (1 - 0.7 * np.eye(d))
        directions *= frequency / np.linalg.norm(directions, axis=0)
        total += height * np.sin(points @ directions + rng.uniform(0, 2 * np.pi, d))
    return total
