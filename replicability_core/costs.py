"""What replicability costs, and what it must cost."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from replicability_core import _checks, _floats, _hoeffding
from replicability_core._certificate_rounding import CertificateRounding
from replicability_core._list_rounding import ListRounding
from replicability_core._random_shift import shift_tolerance
from replicability_core._solve import solve
from replicability_core._sweep import sweep

__all__ = [
    "Cost",
    "compare",
    "hoeffding_bound",
    "largest_tolerance",
    "least_bits",
    "least_list_size",
    "log_volume_bound",
    "solve",
    "sweep",
]


@dataclass(frozen=True)
class Cost:
    """What one method promises and needs.

    Attributes
    ----------
    list_size : int or None
        The most outputs on a list, given a good certificate or shift if the method shares one. None
        where no list is promised.
    bits : int or None
        The random bits shared. None where real numbers are shared.
    tolerance : float
        The accuracy ε₀ that the frequencies need.
    tosses : int
        Per coin, by Hoeffding's bound: enough for this method, and not a lower bound.
    """

    list_size: int | None
    bits: int | None
    tolerance: float
    tosses: int

    def __repr__(self) -> str:
        """Python refuses to write an integer of more than 4,300 digits, such as 2¹⁴³⁰⁰."""
        size = self.list_size
        written = f"{Decimal(size):.6e}" if size and size > 10**100 else size
        rest = f"bits={self.bits}, tolerance={self.tolerance!r}, tosses={self.tosses}"
        return f"Cost(list_size={written}, {rest})"


def compare(
    d: int, *, epsilon: float, delta: float, block_size: int | None = None
) -> dict[str, Cost]:
    """Return the cost of each way to estimate d coins.

    Parameters
    ----------
    d : int
        The number of coins.
    epsilon : float
        The distance ε promised between output and bias.
    delta : float
        The chance that a sample may fail. It also bounds the share of bad certificates or shifts.
    block_size : int, optional
        For the "blocks" method. The default is ⌊√d⌋.

    Returns
    -------
    dict of str to Cost
        By the method's name.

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
    """Bound the chance that the frequencies leave the ε₀-ball of the bias.

    Parameters
    ----------
    d : int
        The number of coins.
    tolerance : float
        The accuracy ε₀ that the frequencies need.
    tosses : int
        Per coin.

    Returns
    -------
    float
        min(1, 2d·exp(−2n·ε₀²)).

    Notes
    -----
    *Guarantee.* The bound holds at every bias (Hoeffding's inequality and a union bound).
    """
    exponent = 2 * _checks.real("tosses", tosses, 1) * _checks.positive("tolerance", tolerance) ** 2
    return min(1.0, 2 * _checks.dimension(d) * math.exp(-exponent))


def largest_tolerance(d: int) -> float:
    """Return a limit on the radius ρ at which unit cubes can keep to d+1.

    Parameters
    ----------
    d : int
        The dimension.

    Returns
    -------
    float
        1/(2√d), in cube sides.

    Notes
    -----
    *Guarantee.* Past it, in every tiling by unit cubes some ball meets more than d+1 (arXiv
    2211.02694). It is an upper bound: `SecludedPartition` reaches 1/(2d).
    """
    return 1 / (2 * math.sqrt(_checks.dimension(d)))


def log_volume_bound(d: int, *, radius: float) -> float:
    """Return the logarithm of a lower bound on the members of a partition that some ball meets.

    Parameters
    ----------
    d : int
        The dimension.
    radius : float
        The ball's, ρ.

    Returns
    -------
    float
        log₁₀ (1+2ρ)^d.

    Notes
    -----
    *Guarantee.* In any partition into members of volume at most 1, some ball meets at least
    (1+2ρ)^d of them (arXiv 2304.04837).
    """
    return _checks.dimension(d) * math.log10(1 + 2 * _checks.real("radius", radius, 0))


def least_list_size(d: int, *, delta: float) -> int:
    """Return a lower bound on the list size of any algorithm for d coins.

    Parameters
    ----------
    d : int
        The number of coins.
    delta : float
        The chance that a run may leave its list.

    Returns
    -------
    int
        ⌈(1−δ)(d+1)⌉, which is d+1 just when δ < 1/(d+1).

    Notes
    -----
    *Guarantee.* No algorithm whose list is within a distance ε < 1/2 of the bias has a shorter one
    (the argument of Theorem 4.7).

    Examples
    --------
    >>> least_list_size(3, delta=0.2), least_list_size(3, delta=0.25)
    (4, 3)
    """
    return math.ceil((1 - _floats.as_typed(_checks.delta(delta))) * (_checks.dimension(d) + 1))


def least_bits(d: int, *, delta: float) -> int:
    """Return a lower bound on the certificate length of any algorithm for d coins.

    Parameters
    ----------
    d : int
        The number of coins.
    delta : float
        Both the share of bad certificates, and the chance that a run with a good one may fail.

    Returns
    -------
    int
        The least ℓ with 2^ℓ ≥ (1−δ)²(d+1).

    Notes
    -----
    *Guarantee.* No algorithm whose answer is within a distance ε < 1/2 of the bias has a shorter
    certificate (the argument of Theorem 4.7).
    """
    size = (1 - _floats.as_typed(_checks.delta(delta))) ** 2 * (_checks.dimension(d) + 1)
    return (math.ceil(size) - 1).bit_length()
