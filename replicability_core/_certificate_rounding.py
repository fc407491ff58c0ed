"""Rounding with a few shared bits (Lemma 3.6)."""

import math
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats, Ints
from replicability_core._rounding import Rounding
from replicability_core._tiling import Tiling


def certificate_bits(d: int, delta: float) -> int:
    """Return the least ℓ with 2^ℓ·δ ≥ d."""
    return (math.ceil(d / _floats.as_typed(delta)) - 1).bit_length()


@dataclass(frozen=True)
class CertificateRounding(Rounding):
    """Round on a grid that a shared certificate slides along the diagonal.

    With ℓ = `bits` and ε₀ = ε/(2^ℓ+1), each coordinate goes to the nearest 2ε₀·m with
    m ≡ `certificate` (mod 2^ℓ), ties upward.

    Parameters
    ----------
    d : int
        The dimension.
    epsilon : float
        The distance ε promised between output and truth, whatever the certificate.
    delta : float
        The largest share of certificates that may be bad.
    certificate : int
        From 0 to 2^`bits` - 1. Draw it once, apart from the samples, and share it.

    Notes
    -----
    *Guarantee.* Every point has at most d ≤ δ·2^ℓ `bad_certificates`. With any other, all estimates
    within `tolerance` (ε₀) of it round to one and the same value (Lemma 3.6).

    Examples
    --------
    >>> rounding = CertificateRounding(2, epsilon=0.18, delta=0.25, certificate=6)
    >>> rounding.bits, rounding.bad_certificates([0.88, 0.44]).tolist()
    (3, [2, 7])
    >>> rounding.candidates([0.88, 0.44]).tolist()
    [[0.88, 0.56]]
    """

    d: int
    _: KW_ONLY
    epsilon: float
    delta: float
    certificate: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", _checks.dimension(self.d))
        object.__setattr__(self, "epsilon", _checks.positive("epsilon", self.epsilon))
        object.__setattr__(self, "delta", _checks.delta(self.delta))
        certificate = _checks.integer("certificate", self.certificate, 0, 2**self.bits - 1)
        object.__setattr__(self, "certificate", certificate)

    @cached_property
    def bits(self) -> int:
        """The certificate's length ℓ: the least with 2^ℓ·δ ≥ d."""
        return certificate_bits(self.d, self.delta)

    @cached_property
    def _tiling(self) -> Tiling:
        width = 2**self.bits
        unit = 2 * _floats.as_typed(self.epsilon) / (width + 1)
        return Tiling(self.d, unit, width, block=1, offset=self.certificate - width // 2)

    def bad_certificates(self, point: ArrayLike) -> Ints:
        """Return the certificates that put a wall through the point's ε₀-ball.

        Parameters
        ----------
        point : (d,) array_like
            The truth.

        Returns
        -------
        (k,) array
            Sorted, without repeats.

        Notes
        -----
        *Guarantee.* Each coordinate makes exactly one bad, so 1 ≤ k ≤ d (Lemma 3.6).
        """
        tiling = self._tiling
        _, walls = tiling.ball(_checks.point("point", point, self.d), self.tolerance)
        return np.unique((walls + tiling.width // 2) % tiling.width)

    def _hardest_point(self, near: Floats) -> Floats:
        """Put each coordinate on a wall of a certificate of its own, whichever this one is."""
        tiling = self._tiling
        first = _floats.floor(tiling.scaled("near", near) + 0.5) - self.d // 2
        first = np.maximum(np.minimum(first, _floats.ceil(tiling.scale) - self.d), 1)
        walls, taken = [], set()
        for wall in (first.astype(np.int64) + np.arange(self.d)).tolist():
            while wall % tiling.width in taken:
                wall += 1
            walls.append(wall)
            taken.add(wall % tiling.width)
        return np.minimum(tiling.position(2 * np.array(walls, np.int64), 0.0), 1)
