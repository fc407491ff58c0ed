"""From any number of colors to Sperner's d+1 labels."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_core import _checks

Coloring: TypeAlias = NDArray[np.integer[Any]]
Labels: TypeAlias = NDArray[np.uint8]

MAX_DIMENSION = 8
MAX_POINTS = 2**24
MAX_MADE_POINTS = 2**21  # making a coloring takes d floats a point, and more


def checked_coloring(coloring: ArrayLike) -> Coloring:
    try:
        array = np.asarray(coloring)
    except ValueError:
        raise ValueError("coloring must be a rectangular array") from None
    if not 1 <= array.ndim <= MAX_DIMENSION:
        raise ValueError(f"coloring must have 1 to {MAX_DIMENSION} dimensions, got {array.ndim}")
    if not 1 <= array.size <= MAX_POINTS:
        raise ValueError(f"coloring must have 1 to {MAX_POINTS:,} entries, got {array.size:,}")
    if array.dtype.kind == "b":
        return array.view(np.uint8)
    if array.dtype.kind == "O" and all(isinstance(color, int) for color in array.flat):
        return array  # integers past 64 bits
    if array.dtype.kind not in "iu":
        raise ValueError(f"coloring must hold integers, got {array.dtype}")
    return array


def checked_size(d: int, size: int) -> int:
    """Check the side of a coloring that is yet to be made."""
    _checks.integer("d", d, 1, MAX_DIMENSION)
    return _checks.integer("size", size, 2, int(MAX_MADE_POINTS ** (1 / d) + 1e-6))


def spanning_colors(coloring: ArrayLike) -> list[tuple[int, int]]:
    """Return the colors that lie on two opposite faces.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        The color of each grid point, or painted box.

    Returns
    -------
    list of (int, int)
        Each color and an axis that it spans, counted from 0.
    """
    array = checked_coloring(coloring)
    return [
        (color, axis)
        for axis in range(array.ndim)
        for color in np.intersect1d(_face(array, axis, 0), _face(array, axis, -1)).tolist()
    ]


def labels(coloring: ArrayLike) -> Labels:
    """Label each color i if x_i = 0 is the first such face that it touches, or d+1 if none.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        A color that spans raises ValueError.

    Returns
    -------
    array
        The label of each entry, from 1 to d+1.

    Examples
    --------
    >>> labels([[7, 7, 8], [5, 6, 8], [5, 4, 4]]).tolist()
    [[1, 1, 1], [2, 3, 1], [2, 3, 3]]
    """
    array = checked_coloring(coloring)
    if spanning := spanning_colors(array):
        color, axis = spanning[0]
        raise ValueError(f"color {color} spans axis {axis}: it touches both opposite faces")
    d = array.ndim
    faces = [np.unique(_face(array, axis, 0)) for axis in range(d)]
    colors, first = np.unique(np.concatenate(faces), return_index=True)
    axes = np.repeat(np.arange(1, d + 1, dtype=np.uint8), list(map(len, faces)))[first]
    lowest, highest = int(array.min()), int(array.max())
    if highest - lowest <= 4 * array.size and -(2**62) < lowest <= highest < 2**62:
        table = np.full(highest - lowest + 1, d + 1, np.uint8)
        table[colors.astype(np.int64) - lowest] = axes
        return table.take(array.astype(np.int64, copy=False) - lowest)
    # Colors lie far apart, so search for them, but only once for each run of one color.
    flat = array.ravel()
    starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
    place = np.searchsorted(colors, flat[starts]).clip(max=len(colors) - 1)
    found = np.where(colors[place] == flat[starts], axes[place], np.uint8(d + 1))
    return np.repeat(found, np.diff(starts, append=flat.size)).reshape(array.shape)


def _face(array: Coloring, axis: int, end: int) -> Coloring:
    return array[(slice(None),) * axis + (end, ...)].ravel()
