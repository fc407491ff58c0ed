"""What replicability costs, and what it must cost."""

import math

from replicability_core import _checks, _floats

__all__ = ["least_bits", "least_list_size"]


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
