"""The two slow things on this page. Visitors with the same settings share a job."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_app.engine.slices import Job
from replicability_app.scenes.plan.experiment import LISTING, Experiment
from replicability_app.scenes.plan.grid import Grid
from replicability_app.scenes.shared.planning import USELESS_EPSILON
from replicability_core import ListRounding, coins

MAX_RISK_COINS = 50
MAX_SEARCH_COINS = 6
MAX_SEARCH_TOSSES = 10**8  # by the sharp bound
_MAX_RISK_TOSSES = 10**10
_LEAST_RISK_EPSILON = 1e-6
_KEPT = 256  # more than a class has screens


@lru_cache(maxsize=_KEPT)
def risks(grid: Grid) -> Job[Floats]:
    """Fill in each cell's exact chance of leaving the list. The others are NaN."""
    found = np.full(grid.shape, math.nan)

    def steps() -> Iterator[tuple[float, Floats]]:
        known: dict[tuple[int, float, int], float] = {}  # δ has no part in it
        for cell, plan in enumerate(grid.plans()):
            if (key := (plan.d, plan.epsilon, plan.tosses)) not in known:
                known[key] = _risk(plan)
            found.flat[cell] = known[key]
            yield (cell + 1) / found.size, found

    return Job(steps(), found)


def _risk(plan: Experiment) -> float:
    large = plan.d > MAX_RISK_COINS or plan.tosses > _MAX_RISK_TOSSES
    if large or plan.epsilon < _LEAST_RISK_EPSILON:
        return math.nan
    rounding = plan.rounding
    bias = coins.riskiest_bias(rounding)
    return float(coins.failure_probabilities(rounding, bias, tosses=plan.tosses).off_list)


def search(plan: Experiment) -> Job[int] | str:
    """Return the search for the tosses that really suffice, or where there is none."""
    if plan.method not in LISTING:
        return "for this method"
    if plan.d > MAX_SEARCH_COINS:
        return f"past {MAX_SEARCH_COINS} coins"
    if plan.epsilon > USELESS_EPSILON:
        return f"past ε = {USELESS_EPSILON}"
    if plan.delta < 1e-6:
        return "below δ = 10⁻⁶"
    if plan.but(bound="sharp").solved("tosses") > MAX_SEARCH_TOSSES:
        return "past 10⁸ tosses"
    return _search(plan.rounding, plan.delta)


@lru_cache(maxsize=_KEPT)
def _search(rounding: ListRounding, delta: float) -> Job[int]:
    def steps() -> Iterator[tuple[float, int]]:
        for state in coins.search_tosses(rounding, delta=delta):
            yield state.progress, state.tosses

    return Job(steps(), 1)
