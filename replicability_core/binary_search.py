"""A threshold on {0, …, 2^d − 1}, under any distribution: an adaptive learner.

Threshold t labels x with 1 just when x ≤ t.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from replicability_core import _checks
from replicability_core._arrays import Floats
from replicability_core.queries import AdaptiveLearner, FiniteDistribution, Query
from replicability_core.queries._learners import Batch
from replicability_core.queries._simulation import require_distribution

__all__ = ["error", "learner"]


def learner(d: int, *, epsilon: float) -> AdaptiveLearner[int]:
    """Halve the range d times, asking each time for the positive mass in its upper half and above.

    Parameters
    ----------
    d : int
        The number of queries, from 1 to 62. There are 2^d points.
    epsilon : float
        The error ε allowed: the probability that the hypothesis mislabels an example.

    Returns
    -------
    AdaptiveLearner
        Its `tolerance` is ν = ε/2, and its hypothesis is a threshold.

    Notes
    -----
    *Guarantee.* If the labels come from a threshold, answers within ν = ε/2 give error ≤ ε.

    Examples
    --------
    >>> uniform = FiniteDistribution(range(8), np.arange(8) <= 5, [1 / 8] * 8)
    >>> learner(3, epsilon=0.1).run(uniform.mean)
    5
    """
    d = _checks.integer("d", d, 1, 62)
    nu = _checks.positive("epsilon", epsilon) / 2

    def positive_from(middle: int, x: Batch, y: Batch) -> Floats:
        if x.ndim != 1:
            raise ValueError(f"x must have shape (n,), got {x.shape}")
        if (wrong := ~((x >= 0) & (x < 2**d) & (x == x // 1))).any():
            raise ValueError(f"x must hold whole numbers from 0 to {2**d - 1}, got {x[wrong][0]}")
        return np.asarray(y * (x >= middle))

    def run(ask: Callable[[Query], float]) -> int:
        low, high = 0, 2**d - 1
        while low < high:
            middle = (low + high + 1) // 2
            if ask(partial(positive_from, middle)) > nu:
                low = middle
            else:
                high = middle - 1
        return low

    return AdaptiveLearner(run, d=d, tolerance=nu)


def error(threshold: int, distribution: FiniteDistribution) -> float:
    """Return the error of a threshold.

    Parameters
    ----------
    threshold : int
        The last point that it labels 1.
    distribution : FiniteDistribution
        The labeled examples, and how likely each is.

    Returns
    -------
    float
        The exact probability that it mislabels an example.
    """
    last = _checks.integer("threshold", threshold, 0)
    return require_distribution(distribution).mean(lambda x, y: (x <= last) != y)
