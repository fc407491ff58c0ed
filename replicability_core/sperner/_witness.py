"""The fully labeled simplices of Kuhn's triangulation."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_core._arrays import Ints, ReadOnlyArrays
from replicability_core.sperner._labels import Coloring, Labels, checked_coloring, labels

MAX_WITNESSES = 1_000_000
_BATCH = 50_000  # simplices tried at a time


@dataclass(frozen=True, eq=False)
class Witness(ReadOnlyArrays):
    """Grid points of d+1 colors within one step of each other, from `find_witness`.

    Attributes
    ----------
    indices : (d+1, d) array
        The points.
    colors : (d+1,) array
        Their colors, all different.
    """

    indices: Ints
    colors: Coloring


def find_witness(coloring: ArrayLike) -> Witness:
    """Return d+1 differently colored points, all within one grid step of each other.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        A color that spans raises ValueError, which names it and the axis.

    Returns
    -------
    Witness
        The points and their colors.

    Notes
    -----
    *Guarantee.* They exist whenever no color spans (Lemma 3.7).

    Examples
    --------
    >>> find_witness([[7, 7, 8], [5, 6, 8], [5, 4, 4]]).colors.tolist()
    [7, 5, 6]
    """
    array = checked_coloring(coloring)
    indices = next(batch[0] for batch in _fully_labeled(labels(array)) if len(batch))
    return Witness(indices, array[tuple(indices.T)])


def all_witnesses(coloring: ArrayLike) -> Ints:
    """Return all simplices that carry all d+1 `labels`.

    Each simplex starts at a cell's low corner and adds one unit vector at a time.

    Parameters
    ----------
    coloring : d-dimensional array_like of int
        A color that spans raises ValueError.

    Returns
    -------
    (m, d+1, d) array
        The indices of their corners. More than a million simplices raise ValueError.

    Notes
    -----
    *Guarantee.* m is odd (Sperner's lemma).
    """
    batches, total = [], 0
    for batch in _fully_labeled(labels(coloring)):
        if (total := total + len(batch)) > MAX_WITNESSES:
            raise ValueError(f"too many witnesses to list: the limit is {MAX_WITNESSES:,}")
        batches.append(batch)
    return np.concatenate(batches)


def _fully_labeled(labeled: Labels) -> Iterator[Ints]:
    d, shape = labeled.ndim, labeled.shape
    bits = np.left_shift(np.uint16(1), labeled - np.uint8(1)).ravel()
    # Only a cell whose corners carry every label can hold such a simplex.
    present = bits.reshape(shape)
    for axis in range(d):
        before = (slice(None),) * axis
        present = present[(*before, slice(-1))] | present[(*before, slice(1, None))]
    cells = np.flatnonzero(present == 2 ** (d + 1) - 1)
    strides = np.array([math.prod(shape[axis + 1 :]) for axis in range(d)])
    step = max(1, _BATCH // math.factorial(d) // 8)
    for begin in range(0, len(cells), step):
        corners = np.unravel_index(cells[begin : begin + step], present.shape)
        chains = np.ravel_multi_index(corners, shape)[:, None]
        seen, free = bits[chains[:, 0]], np.ones((len(chains), d), bool)
        for _ in range(d):
            rows, axes = np.nonzero(free)
            points = chains[rows, -1] + strides[axes]
            new = (seen[rows] & bits[points]) == 0
            rows, axes, points = rows[new], axes[new], points[new]
            chains = np.column_stack([chains[rows], points])
            seen, free = seen[rows] | bits[points], free[rows] & (np.arange(d) != axes[:, None])
        yield np.stack(np.unravel_index(chains, shape), axis=-1).astype(np.int64)
