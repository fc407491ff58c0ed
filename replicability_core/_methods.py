"""The one table of the ways to estimate d coins. Every cost follows from it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Literal

from replicability_core import _checks, _floats, _hoeffding, _sharp
from replicability_core._certificate_rounding import certificate_bits
from replicability_core._list_rounding import ListRounding


@dataclass(frozen=True)
class Method:
    """One way to estimate d coins, from `METHODS`.

    Attributes
    ----------
    promise : {"nothing", "list", "bits", "reals"}
        What labs can count on: nothing, a list, or one output if they share bits or real numbers.
    """

    promise: Literal["nothing", "list", "bits", "reals"]
    # ε/ε₀, from d, the block size f, δ and the bits. It takes fractions, or arrays of floats.
    _divisor: Callable[..., Any] = field(repr=False)
    _block: Callable[[int], int] = field(default=lambda d: d, repr=False)
    _tight: bool = field(default=False, repr=False)

    def block_size(self, d: int) -> int | None:
        """Return how many coins it rounds together.

        Parameters
        ----------
        d : int
            The number of coins.

        Returns
        -------
        int or None
            As for `ListRounding`. None unless the method promises a list.
        """
        return self._block(_checks.dimension(d)) if self.promise == "list" else None

    def rounding(self, d: int, *, epsilon: float) -> ListRounding:
        """Return the rounding of a method that promises a list.

        Parameters
        ----------
        d, epsilon
            As for `ListRounding`.

        Returns
        -------
        ListRounding
            Any other method raises ValueError.
        """
        if self.promise != "list":
            raise ValueError("only a method that promises a list has a rounding from d and epsilon")
        return ListRounding(d, epsilon=epsilon, block_size=self.block_size(d), tight=self._tight)

    def _bits(self, d: int, delta: float) -> int:
        return certificate_bits(d, delta) if self.promise == "bits" else 0

    def _tolerance(self, d: int, epsilon: float, delta: float) -> Fraction:
        f, bits = self._block(d), self._bits(d, delta)
        divisor = self._divisor(d=d, f=f, delta=_floats.as_typed(delta), bits=bits)
        return Fraction(_floats.as_typed(epsilon) / divisor)

    def _tosses(self, sharp: bool, d: int, epsilon: float, delta: float) -> int:
        count = _sharp.sample_size if sharp else _hoeffding.sample_size
        return count(d, self._tolerance(d, epsilon, delta), delta)


METHODS: Mapping[str, Method] = MappingProxyType(
    {
        "plain": Method("nothing", lambda **_: 1),
        "grid": Method("list", lambda f, **_: 2 * f, lambda d: 1),
        "blocks": Method("list", lambda f, **_: 2 * f, math.isqrt),
        "secluded": Method("list", lambda f, **_: 2 * f),
        "tight": Method("list", lambda f, **_: f + 1, _tight=True),
        "certificate": Method("bits", lambda bits, **_: 2**bits + 1),
        "random shift": Method("reals", lambda d, delta, **_: (d + delta) / delta),
    }
)


def named(method: object) -> Method:
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, got {method!r:.40}")
    return METHODS[method]
