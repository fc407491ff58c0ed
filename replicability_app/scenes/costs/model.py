"""What each method costs, and the exact chances that the bound leaves room for."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_core import ListRounding, coins, costs

MAX_EXACT_D = 10


@lru_cache(maxsize=256)
def compared(d: int, epsilon: float, delta: float, block: int | None) -> dict[str, costs.Cost]:
    return costs.compare(d, epsilon=epsilon, delta=delta, block_size=block and min(block, d))


@lru_cache(maxsize=32)
def exact_failures(d: int, epsilon: float) -> tuple[Floats, dict[str, Floats]]:
    rounding = ListRounding(d, epsilon=epsilon)
    most = 2 * coins.sample_size(rounding, delta=0.001)
    # Two digits each, so that the verdict quotes a size that was really worked out.
    sizes = np.unique(
        [float(f"{n:.2g}") for n in np.geomspace(max(1, most / 1000), most, 48).round()]
    )
    hardest = coins.hardest_bias(rounding)
    at_hardest = coins.failure_probabilities(rounding, hardest, tosses=sizes)
    at_corner = coins.failure_probabilities(rounding, coins.riskiest_bias(rounding), tosses=sizes)
    bound = [costs.hoeffding_bound(d, tolerance=rounding.tolerance, tosses=int(n)) for n in sizes]
    return sizes, {
        "Hoeffding's bound": np.array(bound),
        "outside the ε₀-box, hardest bias": at_hardest.outside_tolerance,
        "off the list, bias near a corner": at_corner.off_list,
        "off the list, hardest bias": at_hardest.off_list,
    }


@dataclass(frozen=True)
class Model:
    show: str
    d: int
    epsilon: float
    delta: float
    block: int | None
    others: bool
    method: str

    @property
    def summed_up(self) -> str:
        """The method that the readouts and the sentence are about."""
        return self.method if self.show == "table" else "secluded"

    @property
    def drawn_d(self) -> int:
        """The d that the view is about. The setting keeps its value for the other views."""
        return min(self.d, MAX_EXACT_D) if self.show == "failure" else self.d

    def block_at(self, d: int) -> int:
        return min(self.block, d) if self.block else math.isqrt(d)

    @property
    def f(self) -> int:
        return self.block_at(self.d)
