"""One experiment: its four numbers, its method, and the bound that ties them together."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from replicability_core import ListRounding, costs

QUANTITIES = ("d", "epsilon", "delta", "tosses")
# Those that promise a list and share nothing, the shortest list first.
LISTING = sorted(
    (name for name, method in costs.METHODS.items() if method.promise == "list"),
    key=lambda name: costs.METHODS[name].rounding(100, epsilon=1).list_size,
)
SHARING = [name for name, method in costs.METHODS.items() if method.promise in ("bits", "reals")]
METHODS = {name: name.capitalize() for name in (*LISTING, *SHARING, *costs.METHODS)}
MAX_COINS, LEAST_RISK = 100_000, 1e-100  # where `costs.solve` stops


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
        return costs.METHODS[self.method].rounding(self.d, epsilon=self.epsilon)


_solve = lru_cache(maxsize=256)(costs.solve)
_compare = lru_cache(maxsize=16)(costs.compare)


def method_name(method: str) -> str:
    return "secluded partition" if method == "secluded" else f"{method} method"
