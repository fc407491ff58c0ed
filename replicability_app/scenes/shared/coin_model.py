"""The numbers that the pages which toss coins have in common."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_app.figures.answers import Answers, tally
from replicability_app.figures.bars import MAX_BARS
from replicability_app.figures.cells import Landing
from replicability_core import ListRounding, Rounding, coins


@lru_cache(maxsize=256)
def list_rounding(d: int, epsilon: float, *, grid: bool, tight: bool = False) -> ListRounding:
    """Kept, with all that it has worked out, while δ or the truth is dragged."""
    return ListRounding(d, epsilon=epsilon, block_size=1 if grid else None, tight=tight)


@lru_cache(maxsize=256)
def hardest_bias(rounding: Rounding) -> Floats:
    """Kept, since it takes a walk along every axis, and most drags leave the rounding alone."""
    bias = coins.hardest_bias(rounding)
    bias.flags.writeable = False
    return bias


def landing_of(runs: coins.Simulation) -> Landing:
    """Letter the runs' answers. A short list takes its letters from the partition's colors,
    so that a cell keeps its letter while the truth moves."""
    rounding = runs.rounding
    if isinstance(rounding, ListRounding) and rounding.list_size <= MAX_BARS:
        answers = tally(runs.outputs, *_colored_list(rounding, tuple(runs.bias.tolist())))
    else:
        answers = tally(runs.outputs, tally(runs.outputs[runs.on_list]).points)
    return Landing(rounding, runs.bias, runs.estimates, answers, ~runs.within_tolerance)


@lru_cache(maxsize=64)
def _colored_list(rounding: ListRounding, bias: tuple[float, ...]) -> tuple[Floats, list[int]]:
    listed = coins.possible_outputs(rounding, bias)
    return listed, rounding.partition.color(rounding.round(listed) / rounding.side).tolist()


def exact_shares(runs: coins.Simulation, answers: Answers, most: int | None = None) -> Floats:
    points = answers.points[:most]
    return coins.output_probabilities(runs.rounding, points, runs.bias, tosses=runs.tosses)


def truth_seed(seed: int, draw: int | None) -> list[int]:
    return [seed if draw is None else draw, 1]


@dataclass(frozen=True)
class CoinModel:
    d: int
    epsilon: float
    delta: float
    bias: tuple[float, ...] | str
    runs: int
    seed: int
    draw: int | None
    lens: tuple[float, ...] | str

    def truth_on(self, rounding: Rounding) -> Floats:
        if self.bias == "hardest":
            return hardest_bias(rounding)
        if self.bias == "riskiest":
            return coins.riskiest_bias(rounding)
        if self.bias == "random":
            return np.random.default_rng(truth_seed(self.seed, self.draw)).random(self.d)
        return np.array(self.bias)

    def truth_code(self) -> str:
        if self.bias in ("hardest", "riskiest"):
            return f"coins.{self.bias}_bias(rounding)"
        if self.bias == "random":
            return f"np.random.default_rng({truth_seed(self.seed, self.draw)}).random({self.d})"
        return str(list(self.bias))
