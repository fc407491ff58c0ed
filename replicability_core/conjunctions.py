"""Monotone conjunctions on d bits, under any distribution: a non-adaptive learner.

An example is a row of d zeros and ones. A hypothesis is the tuple of the bits that it keeps.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats
from replicability_core.queries import FiniteDistribution, NonAdaptiveLearner
from replicability_core.queries._learners import Batch, column
from replicability_core.queries._simulation import require_distribution

__all__ = ["error", "learner"]


def learner(d: int, *, epsilon: float) -> NonAdaptiveLearner[tuple[int, ...]]:
    """Ask how often a positive example lacks each bit, and keep those that are seldom lacking.

    Parameters
    ----------
    d : int
        The number of bits, and of queries.
    epsilon : float
        The error ε allowed: the probability that the hypothesis mislabels an example.

    Returns
    -------
    NonAdaptiveLearner
        Its `tolerance` is ν = ε/(2d), and its hypothesis is the tuple of the kept bits.

    Notes
    -----
    *Guarantee.* If the labels come from a conjunction, answers within ν = ε/(2d) give error ≤ ε.

    Examples
    --------
    >>> learner(3, epsilon=0.3).decode(np.array([0.02, 0.4, 0.05]))
    (0, 2)
    """
    d = _checks.dimension(d)
    nu = float(_floats.as_typed(_checks.positive("epsilon", epsilon)) / (2 * d))

    def lacking(bit: int, x: Batch, y: Batch) -> Floats:
        return np.asarray(y * (1.0 - column(x, d, bit)))

    def decode(answers: Floats) -> tuple[int, ...]:
        return tuple(np.flatnonzero(_floats.ceil(answers / nu) <= 1).tolist())

    return NonAdaptiveLearner([partial(lacking, bit) for bit in range(d)], decode, tolerance=nu)


def error(kept: Sequence[int], distribution: FiniteDistribution) -> float:
    """Return the error of a conjunction.

    Parameters
    ----------
    kept : sequence of int
        The bits that it requires to be 1, counted from 0.
    distribution : FiniteDistribution
        The labeled examples, and how likely each is.

    Returns
    -------
    float
        The exact probability that it mislabels an example.
    """
    last = require_distribution(distribution).x.shape[-1] - 1
    bits = [_checks.integer("each kept bit", bit, 0, last) for bit in kept]
    return distribution.mean(lambda x, y: x[:, bits].all(axis=1) != y)
