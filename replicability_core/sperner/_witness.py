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
    """The (d+1, d) `indices` of grid points, and their d+1 different `colors`."""

    indices: Ints
    colors: Coloring


def find_witness(coloring: ArrayLike) -> Witness:
    """Return d+1 differently colored points, all within one grid step of each other.

    Notes
    -----
    *Guarantee.* They exist whenever no color spans. A spanning color raises ValueError,
    which names it and the axis.

    Examples
    --------
    >>> find_witness([[7, 7, 8], [5, 6, 8], [5, 4, 4]]).colors.tolist()
    [7, 5, 6]
    """
    array = checked_coloring(coloring)
    indices = next(batch[0] for batch in _fully_labeled(labels(array)) if len(batch))
    return Witness(indices, array[tuple(indices.T)])


def all_witnesses(coloring: ArrayLike) -> Ints:
    """Return the (m, d+1, d) indices of all simplices that carry all d+1 `labels`.

    Each simplex starts at a cell's low corner and adds one unit vector at a time.

    Notes
    -----
    *Guarantee.* m is odd. More than a million raise ValueError.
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
