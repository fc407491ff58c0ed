"""One experiment: its four numbers, its method, and the bound that ties them together."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from replicability_core import ListRounding, costs

QUANTITIES = ("d", "epsilon", "delta", "tosses")
METHODS = {
    "secluded": "Secluded",
    "tight": "Tight",
    "blocks": "Blocks",
    "grid": "Grid",
    "certificate": "Certificate",
    "random shift": "Random shift",
    "plain": "Plain",
}
LISTING = ("secluded", "tight", "blocks", "grid")  # they promise a list, and share nothing
MAX_COINS = 100_000


@dataclass(frozen=True)
class Experiment:
    d: int
    epsilon: float
    delta: float
    tosses: int
    method: str
    bound: str

    def given(self, unknown: str) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != unknown}

    def solved(self, unknown: str) -> Any:
        """Return the best value of one quantity, given the rest, or None."""
        return _solve(**self.given(unknown))

    def but(self, **values: Any) -> Self:
        return replace(self, **values)

    @property
    def cost(self) -> costs.Cost:
        return _compare(self.d, epsilon=self.epsilon, delta=self.delta)[self.method]

    @property
    def rounding(self) -> ListRounding:
        """That of a listing method."""
        size = {"grid": 1, "blocks": math.isqrt(self.d)}.get(self.method)
        tight = self.method == "tight"
        return ListRounding(self.d, epsilon=self.epsilon, block_size=size, tight=tight)


_solve = lru_cache(maxsize=256)(costs.solve)
_compare = lru_cache(maxsize=16)(costs.compare)


def method_name(method: str) -> str:
    return "secluded partition" if method == "secluded" else f"{method} method"
