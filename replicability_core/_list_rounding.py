"""Rounding onto a short list (Lemma 3.5)."""

from dataclasses import KW_ONLY, InitVar, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from replicability_core import _checks, _floats
from replicability_core._lattice_tiling import LatticeTiling
from replicability_core._partition import SecludedPartition
from replicability_core._rounding import Rounding
from replicability_core._shifted_partition import ShiftedPartition
from replicability_core._tiling import Tiling

_MAX_DENOMINATOR = 1000


@dataclass(frozen=True)
class ListRounding(Rounding):
    """Round to the centers of a scaled secluded partition.

    Parameters
    ----------
    d : int
        The dimension.
    epsilon : float
        The distance ε promised between output and truth.
    block_size : int, optional
        As for `SecludedPartition`: 1 is the plain grid, and None, the default, means `d`.
    tight : bool, optional
        With f the block size, the paper has cells of side ε and a tolerance ε₀ of ε/(2f). The tight
        variant has 2εf/(f+1) and ε/(f+1): the same promise, from fewer samples if f > 1.
    partition : ShiftedPartition or SecludedPartition, optional
        The unit cubes that it scales by `side`; by default the secluded ones. Shifts must be
        fractions with a common denominator of at most 1,000. Their `safe_radius` ρ gives a
        tolerance of ρ times the side, and the tight side is ε/(1/2 + ρ).

    Notes
    -----
    *Guarantee.* All estimates within `tolerance` (ε₀) of x round to at most `list_size` values,
    each within `epsilon` of x. By default `list_size` is d+1 (Lemma 3.5).

    Examples
    --------
    >>> rounding = ListRounding(2, epsilon=0.2)
    >>> rounding.round([0.6, 0.6]).tolist()
    [0.6, 0.7]
    >>> rounding.candidates([0.6, 0.6]).tolist()
    [[0.5, 0.5], [0.6, 0.7], [0.7, 0.5]]
    """

    d: int
    _: KW_ONLY
    epsilon: float
    block_size: int | None = None
    tight: bool = False
    if TYPE_CHECKING:
        partition: SecludedPartition | ShiftedPartition = cast("Any", None)
    else:  # no field, so that `dataclasses.asdict` gives plain numbers
        partition: InitVar[object] = None
    # The partition again, if `d` and `block_size` say all about it. `dataclasses.replace` passes
    # both on, and a new `d` must not be held to it.
    _derived: InitVar[object] = None

    def __post_init__(self, given: object, derived: object) -> None:  # type: ignore[override]
        given = None if given is derived else given
        partition = _checked(given, self.d, self.block_size)
        object.__setattr__(self, "partition", partition)
        object.__setattr__(
            self, "_derived", partition if isinstance(partition, SecludedPartition) else None
        )
        object.__setattr__(self, "d", partition.d)
        object.__setattr__(self, "block_size", getattr(partition, "block_size", None))
        object.__setattr__(self, "epsilon", _checks.positive("epsilon", self.epsilon))
        object.__setattr__(self, "tight", _checks.flag("tight", self.tight))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ListRounding) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[object, ...]:
        return self.epsilon, self.tight, self.partition

    def __repr__(self) -> str:
        shifted = isinstance(self.partition, ShiftedPartition)
        return (
            f"ListRounding(d={self.d}, epsilon={self.epsilon!r}, block_size={self.block_size}, "
            f"tight={self.tight}{f', partition={self.partition!r}' * shifted})"
        )

    @cached_property
    def _radius(self) -> Fraction:
        """The tolerance of the unit cubes."""
        if isinstance(self.partition, SecludedPartition):
            return Fraction(1, 2 * (self.block_size or self.d))
        steps = 2 * self.partition._unit
        return Fraction(round(self.partition.safe_radius * steps), steps)

    @cached_property
    def _exact_tolerance(self) -> Fraction:
        reach = self._radius + Fraction(1, 2) if self.tight else 1
        return _floats.as_typed(self.epsilon) * self._radius / reach

    @cached_property
    def _tiling(self) -> Tiling:
        side, f = self._exact_tolerance / self._radius, self.block_size or self.d
        if isinstance(self.partition, SecludedPartition):
            return Tiling(self.d, side / f, width=f, block=f)
        width, columns = self.partition._unit, tuple(self.partition._columns)
        return LatticeTiling(self.d, side / width, width, f, columns=columns)

    @property
    def list_size(self) -> int:
        """The most candidates that any point has."""
        if isinstance(self.partition, SecludedPartition):
            return self.partition.degree
        return self.partition.worst_count(self.partition.safe_radius)


def _checked(
    partition: object, d: int, block_size: int | None
) -> SecludedPartition | ShiftedPartition:
    if partition is None:
        return SecludedPartition(d, block_size=block_size)
    if not isinstance(partition, SecludedPartition | ShiftedPartition):
        raise TypeError(f"partition must be a ShiftedPartition, got {partition!r:.60}")
    if partition.d != _checks.dimension(d):
        raise ValueError(f"partition must have d = {d}, got one with d = {partition.d}")
    if block_size not in (None, getattr(partition, "block_size", None) or d):
        raise ValueError("block_size chooses a partition, so give it or partition, and not both")
    if isinstance(partition, ShiftedPartition):
        if partition._unit > _MAX_DENOMINATOR:
            raise ValueError(
                f"shifts must be simple fractions, such as 2/3, with a common denominator of at "
                f"most {_MAX_DENOMINATOR:,}, got {list(partition.shifts)}"
            )
        if not partition.safe_radius:
            crowd = partition.worst_count(0.25 / partition._unit)
            raise ValueError(
                f"these shifts are safe at no radius: {crowd} cubes "
                f"touch at one point, which is more than d+1 = {d + 1}"
            )
    return partition
