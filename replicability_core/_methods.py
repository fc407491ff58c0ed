"""What each way to estimate d coins promises and needs, exactly, with no rounding built."""

import math
from fractions import Fraction

from replicability_core import _floats, _hoeffding, _sharp
from replicability_core._random_shift import shift_tolerance

NAMES = ("plain", "grid", "blocks", "secluded", "tight", "certificate", "random shift")


def checked(method: object) -> str:
    if not isinstance(method, str) or method not in NAMES:
        raise ValueError(f"method must be one of {', '.join(NAMES)}, got {method!r:.40}")
    return method


def block_size(method: str, d: int) -> int:
    return {"grid": 1, "blocks": math.isqrt(d)}.get(method, d)


def certificate_bits(d: int, delta: float) -> int:
    """Return the least ℓ with 2^ℓ·δ ≥ d."""
    return (math.ceil(d / _floats.as_typed(delta)) - 1).bit_length()


def divisor(method: str, d: int) -> int:
    """Return ε/ε₀, for a method that shares nothing."""
    return {"plain": 1, "tight": d + 1}.get(method, 2 * block_size(method, d))


def tolerance(method: str, d: int, epsilon: float, delta: float) -> Fraction:
    if method == "random shift":
        return shift_tolerance(d, epsilon, delta)
    if method == "certificate":
        return _floats.as_typed(epsilon) / ((1 << certificate_bits(d, delta)) + 1)
    return _floats.as_typed(epsilon) / divisor(method, d)


def tosses(method: str, sharp: bool, d: int, epsilon: float, delta: float) -> int:
    count = _sharp.sample_size if sharp else _hoeffding.sample_size
    return count(d, tolerance(method, d, epsilon, delta), delta)
