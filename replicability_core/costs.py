"""What replicability costs, and what it must cost."""

import math
from dataclasses import dataclass
from fractions import Fraction

from replicability_core import _checks, _floats, _hoeffding
from replicability_core._certificate_rounding import CertificateRounding
from replicability_core._list_rounding import ListRounding
from replicability_core._random_shift import shift_tolerance

__all__ = [
    "Cost",
    "compare",
    "hoeffding_bound",
    "largest_tolerance",
    "least_bits",
    "least_list_size",
    "log_volume_bound",
]


@dataclass(frozen=True)
class Cost:
    """One method's `list_size` given what it shares, shared `bits`, `tolerance` and `tosses`.

    `list_size` is None where no list is promised, and `bits` where real numbers are shared.
    """

    list_size: int | None
    bits: int | None
    tolerance: float
    tosses: int


def compare(
    d: int, *, epsilon: float, delta: float, block_size: int | None = None
) -> dict[str, Cost]:
    """Return the cost of each way to estimate d coins. Blocks have ⌊√d⌋ axes by default.

    Examples
    --------
    >>> table = compare(10, epsilon=0.1, delta=0.05)
    >>> list(table)
    ['plain', 'grid', 'blocks', 'secluded', 'tight', 'certificate', 'random shift']
    >>> table["plain"].tosses, table["secluded"].tosses, table["certificate"].tosses
    (300, 119830, 19786513)
    """
    certified = CertificateRounding(d, epsilon=epsilon, delta=delta, certificate=0)
    d, epsilon, delta = certified.d, certified.epsilon, certified.delta

    def cost(list_size: int | None, bits: int | None, tolerance: Fraction) -> Cost:
        return Cost(list_size, bits, float(tolerance), _hoeffding.sample_size(d, tolerance, delta))

    def listed(block_size: int, tight: bool = False) -> Cost:
        rounding = ListRounding(d, epsilon=epsilon, block_size=block_size, tight=tight)
        return cost(rounding.list_size, 0, rounding._exact_tolerance)

    return {
        "plain": cost(None, 0, _floats.as_typed(epsilon)),
        "grid": listed(1),
        "blocks": listed(math.isqrt(d) if block_size is None else block_size),
        "secluded": listed(d),
        "tight": listed(d, tight=True),
        "certificate": cost(1, certified.bits, certified._exact_tolerance),
        "random shift": cost(1, None, shift_tolerance(d, epsilon, delta)),
    }


def hoeffding_bound(d: int, *, tolerance: float, tosses: int) -> float:
    """Return min(1, 2d·exp(−2n·ε₀²)), which bounds the chance of leaving the ε₀-ball."""
    exponent = 2 * _checks.real("tosses", tosses, 1) * _checks.positive("tolerance", tolerance) ** 2
    return min(1.0, 2 * _checks.dimension(d) * math.exp(-exponent))


def largest_tolerance(d: int) -> float:
    """Return 1/(2√d): past it, no tiling by unit cubes keeps to d+1 (arXiv 2211.02694)."""
    return 1 / (2 * math.sqrt(_checks.dimension(d)))


def log_volume_bound(d: int, *, radius: float) -> float:
    """Return log₁₀ (1+2ρ)^d. Some ball meets that many members of any partition into members
    of volume at most 1 (arXiv 2304.04837)."""
    return _checks.dimension(d) * math.log10(1 + 2 * _checks.real("radius", radius, 0))


def least_list_size(d: int, *, delta: float) -> int:
    """Return ⌈(1−δ)(d+1)⌉.

    Notes
    -----
    *Guarantee.* For ε < 1/2 no algorithm for d coins has a shorter list (the argument of
    Theorem 4.7). It is d+1 just when δ < 1/(d+1).

    Examples
    --------
    >>> least_list_size(3, delta=0.2), least_list_size(3, delta=0.25)
    (4, 3)
    """
    return math.ceil((1 - _floats.as_typed(_checks.delta(delta))) * (_checks.dimension(d) + 1))


def least_bits(d: int, *, delta: float) -> int:
    """Return the least ℓ with 2^ℓ ≥ (1−δ)²(d+1). For ε < 1/2 no certificate is shorter."""
    size = (1 - _floats.as_typed(_checks.delta(delta))) ** 2 * (_checks.dimension(d) + 1)
    return (math.ceil(size) - 1).bit_length()
