"""The numbers of the lower bound: a tie of d+1 outputs, and what a list of d would need there."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from replicability_app.scenes.lower_bound.algorithm import Algorithm, Rivals
from replicability_core import coins, costs

_algorithm = lru_cache(maxsize=32)(Algorithm)
_rivals = lru_cache(maxsize=32)(Algorithm.rivals)


@dataclass(frozen=True)
class Model:
    part: str
    d: int
    gap: float
    delta: float
    epsilon: float
    ahead: bool

    @cached_property
    def algorithm(self) -> Algorithm:
        return _algorithm(self.d, self.epsilon)

    @property
    def rivals(self) -> Rivals:
        return _rivals(self.algorithm, self.gap)

    @property
    def threshold(self) -> float:
        """The risk below which no list of d exists, and above which one does."""
        return 1 / (self.d + 1)

    @property
    def needed(self) -> float:
        """The probability that a list of d would need at the meeting point."""
        return (self.d + 1) * (1 - self.delta) / self.d

    @property
    def least_bits(self) -> int:
        return costs.least_bits(self.d, delta=self.delta)

    @cached_property
    def shorter(self) -> coins.ShorterList | None:
        if self.delta <= self.threshold:
            return None
        rounding, tie = self.algorithm.rounding, self.algorithm.tie
        return coins.shorter_list(rounding, tie.bias, delta=self.delta)
