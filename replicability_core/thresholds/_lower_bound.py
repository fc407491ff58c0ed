"""Why no threshold learner has a list of d (Theorem 5.12)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, sperner
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays
from replicability_core._rounding import Rounding, require_rounding
from replicability_core.sperner._labels import checked_size
from replicability_core.thresholds._learning import decode, query_means


@dataclass(frozen=True, eq=False)
class TargetColoring(ReadOnlyArrays):
    """A `coloring` of a grid of (..., d) `targets`, whose entries index the `hypotheses`."""

    coloring: Ints
    targets: Floats
    hypotheses: Floats

    def witness(self) -> "Witness":
        """Return d+1 neighboring targets with different hypotheses. They exist unless a
        hypothesis spans the grid, which raises ValueError."""
        found = sperner.find_witness(self.coloring)
        return Witness(self.targets[tuple(found.indices.T)], self.hypotheses[found.colors])


@dataclass(frozen=True, eq=False)
class Witness(ReadOnlyArrays):
    """The (d+1, d) `targets` within one grid step, and their d+1 different `hypotheses`."""

    targets: Floats
    hypotheses: Floats


def cube_corner(d: int) -> float:
    """Return α = (d−1)/d.

    Notes
    -----
    *Guarantee.* Thresholds on opposite faces of [α, 1]^d differ in error by more than 1/(4d)
    (Lemma 5.13). So no hypothesis is within ε ≤ 1/(8d) of both.
    """
    return 1 - 1 / _checks.dimension(d)


def opposite_pair(threshold: ArrayLike) -> Floats:
    """Return two thresholds that are as far apart as opposite faces of [α, 1]^d.

    Parameters
    ----------
    threshold : (d,) array
        The second of them. Its first coordinate is raised to 1/d if it is less.

    Returns
    -------
    (2, d) array
        They differ by 1/d in the first coordinate alone.

    Notes
    -----
    *Guarantee.* If both lie in that cube, their `error` is above 1/(4d) (Claim 5.14). Outside it
    the error can be 0.
    """
    d = _checks.dimension(_checks.numeric("threshold", threshold).size)
    pair = np.tile(_checks.unit_point("threshold", threshold, d), (2, 1))
    pair[:, 0] = max(pair[0, 0], 1 / d) - np.array([1 / d, 0])
    return pair


def target_coloring(rounding: Rounding, *, size: int, low: float | None = None) -> TargetColoring:
    """Color size^d targets in [low, 1]^d by what the learner makes of their exact means.

    `low` is α by default. There may be at most 2^21 targets.
    """
    d = require_rounding(rounding).d
    size = checked_size(d, size)
    axis = np.linspace(cube_corner(d) if low is None else _checks.real("low", low, 0, 1), 1, size)
    targets = np.stack(np.meshgrid(*[axis] * d, indexing="ij"), axis=-1)
    learned = decode(rounding.round(query_means(targets))).reshape(-1, d)
    order = np.lexsort(learned.T)
    new = np.concatenate([[True], np.diff(learned[order], axis=0).any(axis=1)])
    colors = np.empty(len(learned), np.int64)
    colors[order] = np.cumsum(new) - 1
    return TargetColoring(colors.reshape(targets.shape[:-1]), targets, learned[order][new])


def find_witness(rounding: Rounding, *, size: int) -> Witness:
    """Return d+1 neighboring targets in [α, 1]^d that the learner gives different hypotheses.

    Notes
    -----
    *Guarantee.* They exist if the rounding's epsilon is at most
    ``query_tolerance(d, epsilon=1 / (8 * d))``. With a coarser one a hypothesis may span the
    cube, which raises ValueError.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> len(find_witness(ListRounding(2, epsilon=0.05), size=100).hypotheses)
    3
    """
    return target_coloring(rounding, size=size).witness()
