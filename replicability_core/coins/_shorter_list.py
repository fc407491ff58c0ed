"""The lower bound's range of δ is sharp: past 1/(d+1), a list of d exists."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats, ReadOnlyArrays
from replicability_core._list_rounding import ListRounding
from replicability_core.coins._algorithm import possible_outputs, sample_size
from replicability_core.coins._distribution import output_probabilities


@dataclass(frozen=True, eq=False)
class ShorterList(ReadOnlyArrays):
    """One bias's list, without its lightest output.

    Attributes
    ----------
    tosses : int
        Tosses per coin. They are the same at every bias.
    outputs : (k, d) array
        The outputs that stay, likeliest first.
    probabilities : (k,) array
        Their exact probabilities.
    removed : (1, d) or (0, d) array
        The lightest output, or none if the bias's list was short enough already.
    risk : float
        The exact probability that a run gives none of `outputs`.
    """

    tosses: int
    outputs: Floats
    probabilities: Floats
    removed: Floats
    risk: float


def shorter_list(rounding: ListRounding, bias: ArrayLike, *, delta: float) -> ShorterList:
    """Return a list of at most ``rounding.list_size - 1`` outputs, by dropping the lightest.

    Parameters
    ----------
    rounding : ListRounding
        With the default block size its `list_size` K is d+1, so at most d outputs stay.
    bias : (d,) array_like
        Each coin's chance of heads.
    delta : float
        The chance with which a run may miss the shorter list. It must be above 1/K.

    Returns
    -------
    ShorterList
        The outputs that stay, and the tosses per coin with which they keep the promise.

    Raises
    ------
    ValueError
        If `delta` is 1/K or less. Below 1/(d+1), with ε < 1/2, no algorithm has lists of d
        (Theorem 4.7).

    Notes
    -----
    *Guarantee.* At every bias, `risk` is at most δ and each output is within ε. A list of K that
    fails with probability η has an output of at most (1−η)/K. Without it, the list fails with
    probability at most η + (1−η)/K, which is δ for η = (Kδ − 1)/(K − 1). Only the list changes:
    runs still call `estimate`.

    Examples
    --------
    >>> short = shorter_list(ListRounding(1, epsilon=0.2), [0.39], delta=0.6)
    >>> short.outputs.round(2).tolist(), short.removed.round(2).tolist(), short.risk < 0.6
    ([[0.3]], [[0.5]], True)
    """
    if not isinstance(rounding, ListRounding):
        raise TypeError(f"rounding must be a ListRounding, got {rounding!r:.60}")
    size = rounding.list_size
    spare = size * _floats.as_typed(_checks.delta(delta)) - 1
    if spare <= 0:
        raise ValueError(f"delta must be above 1/{size} to drop one of {size} outputs, got {delta}")
    tosses = sample_size(rounding, delta=float(spare / (size - 1)))
    listed = possible_outputs(rounding, bias)
    chances = output_probabilities(rounding, listed, bias, tosses=tosses)
    kept, removed = np.split(np.argsort(-chances, kind="stable"), [size - 1])
    risk = max(0.0, 1 - math.fsum(chances[kept]))
    return ShorterList(tosses, listed[kept], chances[kept], listed[removed], risk)
