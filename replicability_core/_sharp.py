"""A sharper count of the tosses that keep d independent coins within a tolerance.

Zubkov and Serov (2013) bound binomial tails by normal ones. With Pinsker's inequality, each tail
beyond ε₀ is at most 1 − Φ(2√n·(ε₀ − 1/n)), at every bias.
"""

import math
from fractions import Fraction
from statistics import NormalDist

from replicability_core import _hoeffding

MARGIN = 1 + 1e-14  # covers the rounding of the quantile and the root


def is_chosen(bound: object) -> bool:
    if not isinstance(bound, str) or bound not in ("hoeffding", "sharp"):
        raise ValueError(f'bound must be "hoeffding" or "sharp", got {bound!r:.40}')
    return bound == "sharp"


def sample_size(d: int, tolerance: Fraction, delta: float) -> int:
    """Return ⌈((z + √(z² + 16ε₀)) / (4ε₀))²⌉, or Hoeffding's count if that is smaller."""
    z = quantile(d, delta)
    root = Fraction(MARGIN * (z + math.sqrt(z * z + 16 * tolerance))) / (4 * tolerance)
    return min(math.ceil(root**2), _hoeffding.sample_size(d, tolerance, delta))


def tolerance(d: int, samples: int, delta: float) -> float:
    """Return the tolerance that so many tosses reach: the inverse of `sample_size`."""
    sharp = quantile(d, delta) / (2 * math.sqrt(samples)) + 1 / samples
    return min(sharp, _hoeffding.tolerance(d, samples, delta))


def quantile(d: int, delta: float) -> float:
    """Return z, such that d coins that each stray with probability 2Φ(−z) all stay with 1 − δ."""
    each = -math.expm1(math.log1p(-delta) / d)
    return -NormalDist().inv_cdf(each / 2)
