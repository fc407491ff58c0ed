"""Rounding onto a short list (Lemma 3.5)."""

from dataclasses import KW_ONLY, InitVar, dataclass
from functools import cached_property

from replicability_core import _checks, _floats
from replicability_core._block_size import follows_dimension
from replicability_core._partition import SecludedPartition
from replicability_core._rounding import Rounding
from replicability_core._tiling import Tiling


@follows_dimension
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
        As for `SecludedPartition`: 1 is the plain grid, and the default is `d`.
    tight : bool, optional
        With f the block size, the paper has cells of side ε and a tolerance ε₀ of ε/(2f). The tight
        variant has 2εf/(f+1) and ε/(f+1): the same promise, from fewer samples if f > 1.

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
    _one_block: InitVar[bool] = False
    block_size: int | None = None
    tight: bool = False

    def __post_init__(self, _one_block: bool) -> None:
        object.__setattr__(self, "d", self.partition.d)
        object.__setattr__(self, "block_size", self.partition.block_size)
        object.__setattr__(self, "epsilon", _checks.positive("epsilon", self.epsilon))
        object.__setattr__(self, "tight", _checks.flag("tight", self.tight))

    @cached_property
    def partition(self) -> SecludedPartition:
        """The partition into unit cubes that this rounding scales by `side`."""
        return SecludedPartition(self.d, block_size=self.block_size)

    @cached_property
    def _tiling(self) -> Tiling:
        f = self.block_size or self.d
        tolerance = _floats.as_typed(self.epsilon) / (f + 1 if self.tight else 2 * f)
        return Tiling(self.d, 2 * tolerance, width=f, block=f)

    @property
    def list_size(self) -> int:
        """The most candidates that any point has."""
        return self.partition.degree
