"""The exact probability that two runs agree."""

import numpy as np
from numpy.typing import ArrayLike

from replicability_core._arrays import Floats, merge
from replicability_core._rounding import Rounding
from replicability_core._tiling import MAX_CELLS, MAX_COORDINATES, Tiling
from replicability_core.coins import _binomial
from replicability_core.coins._algorithm import checked_bias, reachable
from replicability_core.coins._distribution import likely_cells


def agreement_probability(rounding: Rounding, bias: ArrayLike, *, tosses: ArrayLike) -> Floats:
    """Return the exact probability that two independent runs give the same output.

    No output is written out, so this works for the grid's 2^d outputs too. More than 200,000 likely
    cells on one axis raise ValueError.

    Parameters
    ----------
    rounding : Rounding
        How the frequencies are rounded.
    bias : (d,) array_like
        Each coin's probability of heads.
    tosses : int or array_like
        Per coin: one number, or many.

    Returns
    -------
    float or array
        Σp² over all outputs, in the shape of `tosses`.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> agreement_probability(ListRounding(1, epsilon=0.5), [0.5], tosses=[1, 2]).tolist()
    [0.5, 0.375]
    """
    truth, counts = checked_bias(rounding, bias), _binomial.toss_counts(tosses)
    reachable(rounding)
    found = [_agreement(rounding._tiling, truth, int(n)) for n in counts.flat]
    return np.reshape(found, counts.shape)[()]


def _agreement(tiling: Tiling, bias: Floats, n: int) -> float:
    states, steps, corners, left = tiling.start(), [], [], MAX_COORDINATES
    for axis in tiling.axes:
        allowance = min(MAX_CELLS, left) // len(states) + 1
        parents, found, following = likely_cells(tiling, axis, states, n, bias[axis], allowance)
        if np.bincount(parents).max() >= allowance:
            raise ValueError(
                f"too many likely cells: the limit is {MAX_CELLS:,} on one axis, "
                f"and {MAX_COORDINATES:,} on all"
            )
        states, merged = merge(following)  # these have the same future
        steps.append((parents, merged))
        corners.append(found)
        left -= len(found)
    squares = np.ones(1)
    chances = _binomial.masses_by_axis(tiling, corners, np.array([float(n)]), bias)
    for (parents, merged), (_, inside, _) in zip(steps, chances, strict=True):
        squares = np.bincount(merged, squares[parents] * inside[:, 0] ** 2).astype(np.float64)
    return min(1.0, float(squares.sum()))
