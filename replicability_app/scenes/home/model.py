"""The same labs, unrounded, on a grid, and on the secluded partition."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_app.figures.answers import tally
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared.coin_model import (
    hardest_bias,
    landing_of,
    list_rounding,
    truth_seed,
)
from replicability_core import ListRounding, coins

LABS = 200
ROWS_FROM = 3  # from this d on, the picture has a row a lab


@dataclass(frozen=True)
class Model:
    d: int
    epsilon: float
    delta: float
    offset: tuple[float, ...] | str
    lens: tuple[float, ...] | str
    zoom: float | None
    close: bool
    seed: int
    draw: int | None

    @property
    def reach(self) -> float:
        """Half a window's width. Small cells are left to look small."""
        if self.close:
            return float(1.7 / self.n**0.5)
        if self.zoom:  # held during a drag, but never so close that the outputs leave
            return max(self.zoom, 0.62 * self.epsilon)
        return max(0.7 * self.epsilon, 0.22 * math.sqrt(self.epsilon))

    @cached_property
    def window_center(self) -> Floats:
        """Where a drag pinned it, or else the hardest bias, or else the truth: the first of
        these from which the truth is in view."""
        pinned = [] if isinstance(self.lens, str) else [np.array(self.lens)]
        choices = [*pinned, np.zeros(self.d), self.shift]
        return next(each for each in choices if np.abs(self.shift - each).max() <= self.reach)

    @cached_property
    def shift(self) -> Floats:
        if self.offset == "hardest":
            return np.zeros(self.d)
        if self.offset == "random":
            steps = np.random.default_rng(truth_seed(self.seed, self.draw)).uniform(
                -0.5, 0.5, self.d
            )
            return np.round(steps * self.epsilon, 5)
        return np.array(self.offset)

    @cached_property
    def grid(self) -> ListRounding:
        return list_rounding(self.d, self.epsilon, grid=True)

    @cached_property
    def secluded(self) -> ListRounding:
        return list_rounding(self.d, self.epsilon, grid=False)

    @cached_property
    def n(self) -> int:
        return coins.sample_size(self.secluded, delta=self.delta)

    @cached_property
    def simulations(self) -> dict[str, coins.Simulation]:
        """Each rounding's labs toss near its own hardest bias."""
        return {
            way: coins.simulate(
                rounding,
                np.clip(hardest_bias(rounding) + self.shift, 0, 1),
                tosses=self.n,
                runs=LABS,
                rng=self.seed,
            )
            for way, rounding in [("grid", self.grid), ("secluded", self.secluded)]
        }

    @cached_property
    def ways(self) -> dict[str, Landing]:
        rounded = {way: landing_of(runs) for way, runs in self.simulations.items()}
        raw = replace(rounded["grid"], answers=tally(rounded["grid"].estimates))
        return {"unrounded": raw, **rounded}
