"""How the output distribution moves with the bias: continuously (Lemma 4.8)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _labeled
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays
from replicability_core._rounding import Rounding, require_rounding
from replicability_core.coins import _binomial
from replicability_core.coins._distribution import OutputDistribution, output_probabilities

_FIRST_SAMPLES = 65
_REFINEMENTS = 5
_STEEP = 0.06  # an interval is refined while some probability changes by more than this


@dataclass(frozen=True, eq=False)
class PathProbabilities(ReadOnlyArrays):
    """Output probabilities along a segment of biases, from `path_probabilities`.

    Attributes
    ----------
    biases : (m, d) array
        In order along the segment.
    outputs : (k, d) array
        Among them is every output that is not negligible somewhere on it.
    probabilities : (m, k) array
        Of each output at each bias.
    switches : array
        The indices of the biases at which the likeliest output changes.
    """

    biases: Floats
    outputs: Floats
    probabilities: Floats
    switches: Ints


def outputs_near(rounding: Rounding, low: Floats, high: Floats, tosses: int) -> Floats:
    """Return every output that is not negligible at some bias in a box."""
    n = _binomial.toss_count(tosses)
    fewest, most = _binomial.likely_heads(n, low)[0], _binomial.likely_heads(n, high)[1]
    return np.clip(rounding.window(fewest / n, most / n), 0, 1)


def path_probabilities(
    rounding: Rounding, start: ArrayLike, end: ArrayLike, *, tosses: int
) -> PathProbabilities:
    """Return exact output probabilities along a segment, sampled densely where they move fast.

    Parameters
    ----------
    rounding : Rounding
        How the frequencies are rounded.
    start, end : (d,) array_like
        The biases at the segment's ends, in [0, 1]^d.
    tosses : int
        Per coin.

    Returns
    -------
    PathProbabilities
        The biases sampled, and each output's probability at each.

    Notes
    -----
    *Guarantee.* Where the likeliest output changes, two outputs tie, so neither has more
    than 1/2. No number of tosses lifts that dip.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> path = path_probabilities(ListRounding(1, epsilon=0.2), [0.3], [0.5], tosses=10**6)
    >>> path.probabilities[path.switches].max(axis=1).round(4).tolist()
    [0.5]
    """
    d = require_rounding(rounding).d
    _labeled.require_name_order("start", start)
    end = _labeled.aligned("end", end, "start", start)
    a, b = _checks.unit_point("start", start, d), _checks.unit_point("end", end, d)
    outputs = outputs_near(rounding, np.minimum(a, b), np.maximum(a, b), tosses)
    times, table = np.empty(0), np.empty((0, len(outputs)))

    def biases(at: Floats) -> Floats:
        return np.clip(a + at[:, None] * (b - a), 0, 1)

    def sample(more: Floats) -> None:
        nonlocal times, table
        rows = output_probabilities(rounding, outputs, biases(more), tosses=tosses)
        times, order = np.unique(np.concatenate([times, more]), return_index=True)
        table = np.concatenate([table, rows])[order]

    sample(np.linspace(0, 1, _FIRST_SAMPLES))
    for _ in range(_REFINEMENTS):
        steep = np.flatnonzero(np.abs(np.diff(table, axis=0)).max(axis=1) > _STEEP)
        if not len(steep):
            break
        sample(np.linspace(times[steep], times[steep + 1], 9)[1:-1].ravel())
    for _ in range(12):  # the secant method, on the gap between the two rivals
        best = table.argmax(axis=1)
        i = np.flatnonzero(np.diff(best))
        lead, lag = (table[j, best[i]] - table[j, best[i + 1]] for j in (i, i + 1))
        ties = times[i] + (times[i + 1] - times[i]) * lead / (lead - lag)
        sample(ties)
        if np.minimum(lead, -lag).max(initial=0) < 1e-6:
            break
    return PathProbabilities(biases(times), outputs, table, np.searchsorted(times, ties))


def unsure_share(
    rounding: Rounding, path: PathProbabilities, *, tosses: int, level: float
) -> float:
    """Return the share of a path on which no output has probability `level` or more.

    Parameters
    ----------
    rounding, tosses
        Those that the path was computed with.
    path : PathProbabilities
        From `path_probabilities`.
    level : float
        From 1/2 to 1.

    Returns
    -------
    float
        The share, to about four decimals: the ends of each stretch are interpolated.
    """
    level = _checks.real("level", level, 0.5, 1)
    gaps = path.probabilities.max(axis=1) - level
    lengths = np.abs(np.diff(path.biases, axis=0)).max(axis=1) + 1e-300
    below = 1.0 * (gaps[1:] < 0)
    # Look closer wherever the curve crosses the level, or comes near enough to cross unseen.
    near = np.flatnonzero((gaps[:-1] * gaps[1:] <= 0) | (np.abs(gaps[:-1]) < 0.01))
    closer = np.linspace(path.biases[near], path.biases[near + 1], 9)
    fine = output_probabilities(rounding, path.outputs, closer, tosses=tosses).max(axis=2) - level
    low, high = np.sort([fine[:-1], fine[1:]], axis=0)
    below[near] = np.clip(-low / np.maximum(high - low, 1e-300), 0, 1).mean(axis=0)
    return float(np.average(below, weights=lengths))


def total_variation(first: OutputDistribution, second: OutputDistribution) -> float:
    """Return the total variation distance of two output distributions.

    Parameters
    ----------
    first, second : OutputDistribution
        Of the same d.

    Returns
    -------
    float
        Exact, but for at most the mean of their masses `dropped`.
    """
    for name, value in {"first": first, "second": second}.items():
        if not isinstance(value, OutputDistribution):
            raise TypeError(f"{name} must be an OutputDistribution, got {value!r:.60}")
    if first.rounding.d != second.rounding.d:
        raise ValueError(f"both need one d, got {first.rounding.d} and {second.rounding.d}")
    _, index = np.unique(np.vstack([first.outputs, second.outputs]), axis=0, return_inverse=True)
    gaps = np.bincount(index.ravel(), np.concatenate([first.probabilities, -second.probabilities]))
    return min(1.0, float(np.abs(gaps).sum()) / 2)


def total_variation_bound(first: ArrayLike, second: ArrayLike, *, tosses: int) -> float:
    """Bound how well any algorithm can tell two biases apart.

    Parameters
    ----------
    first, second : (d,) array_like
        The biases a and b, in [0, 1]^d.
    tosses : int
        Per coin.

    Returns
    -------
    float
        n·d·‖a − b‖∞. It may exceed 1, and then says nothing.

    Notes
    -----
    *Guarantee.* No algorithm that tosses each coin n times has output distributions at a and b that
    are further apart than this, in total variation (Lemma 4.8).
    """
    d = _checks.dimension(_checks.numeric("first", first).size)
    second = _labeled.aligned("second", second, "first", first)
    gap = _checks.unit_point("first", first, d) - _checks.unit_point("second", second, d)
    return _binomial.toss_count(tosses) * d * float(np.abs(gap).max())
