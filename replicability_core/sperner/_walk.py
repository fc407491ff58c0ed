"""The proof in two dimensions: walk from door to door."""

import numpy as np
from numpy.typing import ArrayLike

from replicability_core._arrays import Ints
from replicability_core.sperner._labels import checked_coloring, labels


def door_walks(coloring: ArrayLike) -> list[Ints]:
    """Walk from door to door, to a triangle with all three `labels`.

    A *door* is an edge labeled 1 and 2. The side x₂ = 0 has an odd number of them, and no other
    side has any. They are entered from left to right. A triangle without all three labels has a
    second door, so a walk goes on until it finds one with all three or leaves the board.

    Parameters
    ----------
    coloring : 2D array_like of int
        A color that spans raises ValueError.

    Returns
    -------
    list of (steps, 3, 2) array
        For each walk, the indices of the corners of the triangles that it passes.

    Notes
    -----
    *Guarantee.* The last walk ends in a triangle with all three labels, and all before it leave the
    board.

    Examples
    --------
    >>> door_walks([[7, 7, 8], [5, 6, 8], [5, 4, 4]])[-1][-1].tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    array = checked_coloring(coloring)
    if array.ndim != 2:
        raise ValueError(f"the walk needs a coloring with 2 dimensions, got {array.ndim}")
    label = labels(array)
    walks: list[Ints] = []
    used = set()
    for i in np.flatnonzero(label[:-1, 0] != label[1:, 0]).tolist():
        if i in used:
            continue
        door, ahead = [(i, 0), (i + 1, 0)], (i + 1, 1)
        triangles = []
        while ahead[1] >= 0:
            triangles.append([*door, ahead])
            if label[ahead] == 3:
                return [*walks, np.array(triangles)]
            kept, left = door if label[door[1]] == label[ahead] else door[::-1]
            door = [kept, ahead]
            # Two triangles that share an edge make a parallelogram.
            ahead = (kept[0] + ahead[0] - left[0], kept[1] + ahead[1] - left[1])
        used.add(min(door)[0])
        walks.append(np.array(triangles))
    raise AssertionError("walks that leave pair up the doors, whose number is odd")
