"""The three ways in which a run can fail, each with its exact probability."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _floats, _labeled
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays, merge
from replicability_core._rounding import Rounding
from replicability_core.coins import _binomial
from replicability_core.coins._algorithm import checked_bias, list_range, reachable

_MAX_BRANCHES = 4_000_000


@dataclass(frozen=True, eq=False)
class FailureProbabilities(ReadOnlyArrays):
    """Three nested events, from `failure_probabilities`.

    Each probability has the shape of `tosses`, and is computed when first read.

    Attributes
    ----------
    rounding, bias, tosses
        As given to that function.
    """

    rounding: Rounding
    bias: Floats
    tosses: Floats

    @cached_property
    def outside_tolerance(self) -> Floats:
        """The probability that some frequency is further than ε₀ from its bias."""
        n, p, tolerance = self.tosses[..., None], self.bias, self.rounding.tolerance
        magnitude = n * (p + tolerance)
        below, _ = _binomial.tails(_floats.ceil(n * (p - tolerance), magnitude), n, p)
        _, above = _binomial.tails(_floats.floor(magnitude) + 1, n, p)
        with np.errstate(divide="ignore"):
            inside = np.log1p(-np.minimum(below + above, 1)).sum(axis=-1)
        return _shaped(0.0 - np.expm1(inside), self.tosses)

    @cached_property
    def off_list(self) -> Floats:
        """The probability that the output is not among the `possible_outputs` of the bias."""
        return self._leaving(*list_range(self.rounding, self.bias))

    @cached_property
    def inaccurate(self) -> Floats:
        """The probability that the output, once clipped, is further than ε from the bias."""
        tiling = self.rounding._tiling
        lowest, highest = reachable(self.rounding)
        truth, reach = tiling.scaled("bias", self.bias), self.rounding.epsilon * tiling.scale
        magnitude = np.abs(truth) + reach
        # A cell's center is near enough just when the cell meets this range of fine cells.
        low = _floats.ceil(truth - reach + tiling.width / 2 - 1, magnitude)
        high = _floats.floor(truth + reach - tiling.width / 2, magnitude)
        clipped = self.rounding.epsilon + _floats.slack(1.0)
        return self._leaving(
            np.where(self.bias <= clipped, lowest, low).astype(np.int64),
            np.where(1 - self.bias <= clipped, highest, high).astype(np.int64),
        )

    def _leaving(self, low: Ints, high: Ints) -> Floats:
        """Add up the mass that misses the cells of a box, merging branches in one state."""
        tiling, n = self.rounding._tiling, self.tosses.ravel()
        tiling.require_walkable(_MAX_BRANCHES)
        states, steps, corners = tiling.start(), [], []
        for axis in tiling.axes:
            first, counts = tiling.span(states, low[axis], high[axis])
            parents, found, following = tiling.branch(axis, states, first, counts)
            states, merged = merge(following)
            steps.append((parents, counts.cumsum() - 1, counts, merged, len(states)))
            corners.append(found)
        masses, lost = np.ones((1, len(n))), np.zeros(len(n))
        chances = _binomial.masses_by_axis(tiling, corners, n, self.bias)
        for (parents, last, counts, merged, size), (below, inside, above) in zip(
            steps, chances, strict=True
        ):
            lost += (masses * (below[last - counts + 1] + above[last])).sum(axis=0)
            kept, masses = masses[parents] * inside, np.zeros((size, len(n)))
            np.add.at(masses, merged, kept)
        return _shaped(np.minimum(lost, 1), self.tosses)


def _shaped(values: Floats, tosses: Floats) -> Floats:
    result = np.array(values).reshape(tosses.shape)
    result.flags.writeable = False
    return result[()]


def failure_probabilities(
    rounding: Rounding, bias: ArrayLike, *, tosses: ArrayLike
) -> FailureProbabilities:
    """Return the exact probabilities of the three ways in which a run can fail.

    No list is written out, so this works for the grid's 2^d outputs too.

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
    FailureProbabilities
        Of an output further than ε from the bias (`inaccurate`), of one off the list (`off_list`),
        and of frequencies further than ε₀ (`outside_tolerance`).

    Notes
    -----
    *Guarantee.* ``inaccurate ≤ off_list ≤ outside_tolerance``, and from `sample_size` tosses
    on, the last is at most δ.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> failing = failure_probabilities(ListRounding(1, epsilon=0.2), [0.6], tosses=10)
    >>> [round(float(p), 3) for p in (failing.off_list, failing.outside_tolerance)]
    [0.222, 0.334]
    """
    truth = checked_bias(rounding, bias)
    _labeled.require_name_order("bias", bias)
    reachable(rounding)
    return FailureProbabilities(rounding, truth, _binomial.toss_counts(tosses).copy())
