"""How many colors a ball holds (the neighborhood version, arXiv 2306.12593)."""

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats, Ints
from replicability_core.sperner._labels import Coloring, checked_coloring

MAX_WORK = 2**32  # entries times colors


def neighborhood_bound(d: int, radius: float) -> float:
    """Return a lower bound on the colors in the richest ball.

    Parameters
    ----------
    d : int
        The dimension, at most 1,000.
    radius : float
        The ball's, ρ.

    Returns
    -------
    float
        (1 + ρ/(1+ρ))^d.

    Notes
    -----
    *Guarantee.* If no color spans [0, 1]^d, some ball holds at least that many colors (arXiv
    2306.12593).
    """
    radius = _checks.real("radius", radius, 0)
    return float((1 + radius / (1 + radius)) ** _checks.integer("d", d, 1, 1000))


def color_counts(coloring: ArrayLike, steps: int) -> Ints:
    """Count the colors around every grid point.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        The color of each grid point, or painted box.
    steps : int
        How far to look along each axis, in grid steps.

    Returns
    -------
    array
        The number of different colors within reach of each entry.
    """
    array = checked_coloring(coloring)
    steps = _checks.integer("steps", steps, 0)
    return _window_counts(array, [min(steps, n) for n in array.shape], centered=True)


def meeting_points(coloring: ArrayLike) -> Floats:
    """Return the inner corners of painted boxes at which d+1 or more colors meet.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        The color of each grid point, or painted box.

    Returns
    -------
    (m, d) array
        Points of [0, 1]^d.

    Notes
    -----
    *Guarantee.* If no color spans, there is at least one (Lemma 3.7).
    """
    array = checked_coloring(coloring)
    counts = _window_counts(array, [1] * array.ndim, centered=False)
    return np.asarray((np.argwhere(counts > array.ndim) + 1) / array.shape)


def colors_in_ball(coloring: ArrayLike, center: ArrayLike, radius: float) -> Coloring:
    """Return the colors of the painted boxes that a closed ball meets.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        The color of each grid point, or painted box.
    center : (d,) array_like
        In [0, 1]^d.
    radius : float
        Half the ball's side, where the whole coloring has side 1.

    Returns
    -------
    (k,) array
        Sorted, without repeats.

    Examples
    --------
    >>> colors_in_ball([[7, 8], [5, 5]], [0.5, 0.5], 0.001).tolist()
    [5, 7, 8]
    """
    array = checked_coloring(coloring)
    point = _checks.unit_point("center", center, array.ndim)
    radius = min(_checks.real("radius", radius, 0), 1)
    window = []
    for x, n in zip(point, array.shape, strict=True):
        first, last = np.clip(_floats.ball(x * n, radius * n), 0, n - 1).astype(int)
        window.append(slice(first, last + 1))
    return np.unique(array[tuple(window)])


def richest_ball(coloring: ArrayLike, radius: float) -> Floats:
    """Find a ball that holds the most colors.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        The color of each grid point, or painted box.
    radius : float
        Half the ball's side, where the whole coloring has side 1.

    Returns
    -------
    (d,) array
        Its center, in [0, 1]^d.

    Notes
    -----
    *Guarantee.* If no color spans and the radius is positive, it holds at least d+1, and at
    least `neighborhood_bound`.
    """
    array = checked_coloring(coloring)
    radius = min(_checks.real("radius", radius, 0), 1)
    reaches = [min(int(_floats.ceil(2 * radius * n)), n - 1) for n in array.shape]
    counts = _window_counts(array, reaches, centered=False)
    first = np.array(np.unravel_index(counts.argmax(), counts.shape))
    return np.asarray((first + (np.array(reaches) + 1) / 2) / array.shape)


def _window_counts(array: Coloring, reaches: list[int], *, centered: bool) -> Ints:
    """Count the colors in every window: ± reach around each entry, or reach + 1 entries long."""
    colors, index = np.unique(array, return_inverse=True)
    if array.size * len(colors) > MAX_WORK:
        raise ValueError(
            f"too much to count: {array.size:,} entries of {len(colors):,} colors, "
            f"and their product is limited to {MAX_WORK:,}"
        )
    word, bit = np.divmod(index.reshape(array.shape), 64)
    counts = np.zeros((), np.int64)
    for which in range(-(-len(colors) // 64)):  # a set of 64 colors is one integer
        sets = (word == which).astype(np.uint64) << bit.astype(np.uint64)
        for axis, reach in enumerate(reaches):
            sets = sets.swapaxes(0, axis)
            if centered:
                sets = np.pad(sets, [(reach, reach)] + [(0, 0)] * (array.ndim - 1))
            length, covered = reach * (1 + centered) + 1, 1
            while covered < length:
                step = min(covered, length - covered)
                sets, covered = sets[:-step] | sets[step:], covered + step
            sets = sets.swapaxes(0, axis)
        counts = counts + np.bitwise_count(sets)
    return counts
