"""The exact distribution of the algorithm's output."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats, _labeled
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays, spread
from replicability_core._rounding import Rounding, require_rounding
from replicability_core._tiling import MAX_COORDINATES, Tiling, retrace
from replicability_core.coins import _binomial
from replicability_core.coins._algorithm import checked_bias, reachable

_NEGLIGIBLE = 1e-19
_DEFAULT_COORDINATES = 2_000_000


@dataclass(frozen=True, eq=False)
class OutputDistribution(ReadOnlyArrays):
    """The law of one run's output, from `output_distribution`.

    Attributes
    ----------
    rounding, bias, tosses
        As given to that function.
    outputs : (k, d) array
        The likeliest first.
    probabilities : (k,) array
        Of each output.
    dropped : float
        The probability of all other outputs together.
    """

    rounding: Rounding
    bias: Floats
    tosses: int
    outputs: Floats
    probabilities: Floats
    dropped: float


def output_distribution(
    rounding: Rounding, bias: ArrayLike, *, tosses: int, max_outputs: int | None = None
) -> OutputDistribution:
    """Return the probability of each output, as a product of binomial interval probabilities.

    Parameters
    ----------
    rounding : Rounding
        How the frequencies are rounded.
    bias : (d,) array_like
        Each coin's probability of heads.
    tosses : int
        Per coin.
    max_outputs : int, optional
        A distribution that is too wide keeps, axis by axis, this many of its heaviest branches. The
        default is the larger of 2 million / d and 2(d+1), up to the limit of 200,000 outputs and 20
        million coordinates.

    Returns
    -------
    OutputDistribution
        The outputs, their probabilities, and the mass dropped.

    Notes
    -----
    *Guarantee.* Every probability given is exact, and `dropped` is the mass of all outputs
    that are not given. Head counts on a wall go where `estimate` sends them.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> exact = output_distribution(ListRounding(1, epsilon=0.5), [0.5], tosses=2)
    >>> exact.outputs.tolist()[0], exact.probabilities.tolist()
    ([0.75], [0.5, 0.25, 0.25])
    """
    truth = checked_bias(rounding, bias)
    _labeled.require_name_order("bias", bias)
    n = _binomial.toss_count(tosses)
    tiling = rounding._tiling
    reachable(rounding)
    if max_outputs is None:
        max_outputs = min(
            max(_DEFAULT_COORDINATES // tiling.d, 2 * (tiling.d + 1)), tiling.max_cells
        )
    limit = _checks.integer("max_outputs", max_outputs, 1, tiling.max_cells)

    states, masses, trail = tiling.start(), np.ones(1), []
    for axis in tiling.axes:
        # The branch of rank i cannot place much more than limit / i cells among the heaviest.
        allowance = np.maximum(3, 2 * limit // np.arange(1, len(states) + 1))
        parents, corners, states = likely_cells(tiling, axis, states, n, truth[axis], allowance)
        masses = masses[parents] * _binomial.cell_masses(tiling, axis, corners, n, truth[axis])
        keep = np.argsort(-masses, kind="stable")[:limit]
        keep = keep[masses[keep] >= _NEGLIGIBLE * masses[keep[0]]]
        states, masses = states[keep], masses[keep]
        trail.append((parents[keep], corners[keep]))
    # Clipping merges nothing: of two cells that frequencies reach, at most one sticks out a side.
    outputs = np.clip(tiling.centers(retrace(trail)), 0, 1)
    return OutputDistribution(rounding, truth, n, outputs, masses, max(0.0, 1 - math.fsum(masses)))


def output_probabilities(
    rounding: Rounding, outputs: ArrayLike, biases: ArrayLike, *, tosses: int
) -> Floats:
    """Return the exact probability of each of some outputs at each of some biases.

    Parameters
    ----------
    rounding : Rounding
        How the frequencies are rounded.
    outputs : (k, d) array_like
        A point that is no output has probability 0.
    biases : (..., d) array_like
        In [0, 1]^d.
    tosses : int
        Per coin.

    Returns
    -------
    (..., k) array
        Of at most 20 million entries.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> path = [[0.0], [0.5], [1.0]]
    >>> output_probabilities(ListRounding(1, epsilon=0.5), [[0.25]], path, tosses=2).tolist()
    [[1.0], [0.25], [0.0]]
    """
    tiling = require_rounding(rounding)._tiling
    n = _binomial.toss_count(tosses)
    reachable(rounding)
    _labeled.require_name_order("outputs", outputs)
    _labeled.require_name_order("biases", biases)
    points = _checks.points("outputs", outputs, tiling.d).reshape(-1, tiling.d)
    truths = _checks.in_unit_interval("biases", _checks.points("biases", biases, tiling.d))
    flat = truths.reshape(-1, tiling.d)
    if len(points) * len(flat) > MAX_COORDINATES:
        raise ValueError(
            f"too many probabilities: {len(points):,} outputs at {len(flat):,} biases, "
            f"and the limit is {MAX_COORDINATES:,} in all"
        )
    corners = tiling.corners("outputs", points)
    genuine = np.abs(np.clip(tiling.centers(corners), 0, 1) - points) <= _floats.slack(1.0)
    masses = np.outer(genuine.all(axis=1), np.ones(len(flat)))
    if len(flat) == 1:
        by_axis = _binomial.masses_by_axis(
            tiling, list(corners.T[::-1]), np.array([float(n)]), flat[0]
        )
        masses *= np.prod([inside for _, inside, _ in by_axis], axis=0)
    else:
        for axis in tiling.axes:
            values, index = np.unique(flat[:, axis], return_inverse=True)
            masses *= _binomial.cell_masses(tiling, axis, corners[:, axis], n, values)[:, index]
    return masses.T.reshape(*truths.shape[:-1], len(points))


def likely_cells(
    tiling: Tiling, axis: int, states: Ints, n: int, p: Floats, allowance: Ints | int
) -> tuple[Ints, Ints, Ints]:
    """Branch into the cells that the frequency can fall in: at most `allowance` about the mean."""
    fewest, most = _binomial.likely_heads(n, p)
    mean = np.floor(n * p + p).clip(0, n)
    if n * tiling.width < tiling.scale:
        # Cells are narrower than one head, so most are empty: go by head counts instead.
        counts = np.minimum(np.full(len(states), int(most - fewest + 1), np.int64), allowance)
        parents, ranks = spread(counts)
        heads = np.clip(mean - counts // 2, fewest, most - counts + 1)[parents] + ranks
        fine = _binomial.fine_cell(tiling, axis, heads, n).astype(np.int64)
        _, corners, following = tiling.branch(
            axis, states[parents], *tiling.span(states[parents], fine, fine)
        )
        new = (ranks == 0) | (np.diff(corners, prepend=0) != 0)
        return parents[new], corners[new], following[new]
    low, middle, high = _binomial.fine_cell(tiling, axis, np.array([fewest, mean, most]), n)
    first, available = tiling.span(states, int(low), int(high))
    counts = np.minimum(available, allowance)
    central = (int(middle) - states) // tiling.width - counts // 2
    return tiling.branch(axis, states, np.clip(central, first, first + available - counts), counts)
