"""The baseline: a grid shifted by shared real numbers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats
from replicability_core._rounding import Rounding
from replicability_core._tiling import Tiling


def shift_tolerance(d: int, epsilon: float, delta: float) -> Fraction:
    risk = _floats.as_typed(delta)
    return _floats.as_typed(epsilon) * risk / (d + risk)


@dataclass(frozen=True)
class RandomShiftRounding(Rounding):
    """Round to the midpoints of a shifted grid (Impagliazzo, Lei, Pitassi and Sorrell, 2022).

    The tolerance is ε₀ = εδ/(d+δ), and cells have side 2(ε−ε₀).

    Parameters
    ----------
    d : int
        The dimension.
    epsilon : float
        The distance ε promised between output and truth, whatever the shift.
    delta : float
        A bound on the chance, over the shift, that a wall cuts the ε₀-ball of a point.
    shift : (d,) array_like
        How far each axis is shifted, as a share of the side in [0, 1]. Draw it uniformly.

    Notes
    -----
    *Guarantee.* Two runs that share a uniform shift, each with the tosses that `coins.sample_size`
    gives for this same δ, differ with probability at most 3δ.

    Examples
    --------
    >>> RandomShiftRounding(1, epsilon=0.15, delta=0.5, shift=[0.25]).round([0.5]).tolist()
    [0.55]
    """

    d: int
    _: KW_ONLY
    epsilon: float
    delta: float
    shift: Sequence[float] | Floats

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", _checks.dimension(self.d))
        object.__setattr__(self, "epsilon", _checks.positive("epsilon", self.epsilon))
        object.__setattr__(self, "delta", _checks.delta(self.delta))
        shift = _checks.unit_point("shift", self.shift, self.d)
        object.__setattr__(self, "shift", tuple(shift.tolist()))

    @property
    def _exact_tolerance(self) -> Fraction:
        return shift_tolerance(self.d, self.epsilon, self.delta)

    @cached_property
    def _tiling(self) -> Tiling:
        side = 2 * (_floats.as_typed(self.epsilon) - self._exact_tolerance)
        return Tiling(self.d, side, width=1, block=1, shift=tuple(self.shift))
