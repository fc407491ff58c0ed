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
    """A grid of targets, colored by the hypothesis that the learner gives each.

    Attributes
    ----------
    coloring : (size, ..., size) array of int
        For each target, an index into `hypotheses`.
    targets : (size, ..., size, d) array
        The grid.
    hypotheses : (k, d) array
        The different hypotheses.
    """

    coloring: Ints
    targets: Floats
    hypotheses: Floats

    def witness(self) -> "Witness":
        """Find d+1 neighboring targets with different hypotheses.

        Returns
        -------
        Witness
            The targets and their hypotheses.

        Raises
        ------
        ValueError
            If one hypothesis reaches two opposite faces of the grid.

        Notes
        -----
        *Guarantee.* In every other case they exist, by Sperner's lemma.
        """
        found = sperner.find_witness(self.coloring)
        return Witness(self.targets[tuple(found.indices.T)], self.hypotheses[found.colors])


@dataclass(frozen=True, eq=False)
class Witness(ReadOnlyArrays):
    """A place where d+1 hypotheses meet.

    Attributes
    ----------
    targets : (d+1, d) array
        Targets within one grid step of each other on every axis.
    hypotheses : (d+1, d) array
        The hypothesis of each. No two are the same.
    """

    targets: Floats
    hypotheses: Floats


def cube_corner(d: int) -> float:
    """Return the lower end α of the cube [α, 1]^d on which the lower bound is proved.

    Parameters
    ----------
    d : int
        The dimension.

    Returns
    -------
    float
        α = (d−1)/d.

    Notes
    -----
    *Guarantee.* Between thresholds on opposite faces of [α, 1]^d, the `error` is at least
    α^(d−1)/d, which is above 1/(4d) (Lemma 5.13). So no hypothesis has an error of at most
    ε ≤ 1/(8d) on both.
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
    """Color a grid of targets by what the learner makes of their exact query means.

    Parameters
    ----------
    rounding : Rounding
        Rounds the d query answers. Its `epsilon` is the query accuracy ν, not the error ε.
    size : int
        Targets along each axis. There may be at most 2^21 in all.
    low : float, optional
        The grid fills [low, 1]^d. By default this is α, from `cube_corner`.

    Returns
    -------
    TargetColoring
        The targets, their colors, and the hypothesis of each color.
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
    """Find d+1 neighboring targets in [α, 1]^d that the learner gives different hypotheses.

    Parameters
    ----------
    rounding : Rounding
        Rounds the d query answers. Its `epsilon` is the query accuracy ν, not the error ε.
    size : int
        Targets along each axis of the grid searched. There may be at most 2^21 in all.

    Returns
    -------
    Witness
        The targets and their hypotheses.

    Raises
    ------
    ValueError
        If one hypothesis reaches two opposite faces of the cube.

    Notes
    -----
    *Guarantee.* They exist if ν is at most ``query_tolerance(d, epsilon=1 / (8 * d))``
    (Theorem 5.12).

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> len(find_witness(ListRounding(2, epsilon=0.05), size=100).hypotheses)
    3
    """
    return target_coloring(rounding, size=size).witness()
