"""The same experiment three ways: unrounded, on a grid, on the secluded partition."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Point
from replicability_app.engine.view import Cell, Control, Readout, View
from replicability_app.figures.answers import tally
from replicability_app.figures.cells import Landing
from replicability_app.scenes.home import panels
from replicability_app.scenes.home.panels import LABS
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.settings import (
    coins_setting,
    delta_setting,
    epsilon_setting,
    resized,
    seed_setting,
)
from replicability_core import ListRounding, coins


class HomeScene(Scene):
    name = "home"

    d = coins_setting(20, marks=(2, 10))
    epsilon = epsilon_setting()
    delta = delta_setting()
    offset = Point(
        "Bias offset",
        -1,
        1,
        {"hardest": "Hardest", "random": "Random"},
        help="How far each method's true bias lies from its own hardest one. Drag any ring.",
    )
    seed = seed_setting()

    def settled(self) -> Self:
        return self.replace(offset=resized(self.offset, self.d, 0))

    def view(self) -> View:
        grid = ListRounding(self.d, epsilon=self.epsilon, block_size=1)
        secluded = ListRounding(self.d, epsilon=self.epsilon)
        n = coins.sample_size(secluded, delta=self.delta)
        offset = self._offset()
        landings, anchors = [], []
        for rounding in (grid, secluded):
            anchors.append(coins.hardest_bias(rounding))
            truth = np.clip(anchors[-1] + offset, 0, 1)
            runs = coins.simulate(rounding, truth, tosses=n, runs=LABS, rng=self.seed)
            landings.append(shared.landing_of(runs))
        raw = Landing(grid, landings[0].truth, landings[0].estimates, tally(landings[0].estimates))
        ways = {"unrounded": raw, "grid": landings[0], "secluded": landings[1]}
        seen = {way: landing.answers.seen for way, landing in ways.items()}
        return View(
            panels=[
                panels.panel(self, way, landing, anchors[way == "secluded"], offset)
                for way, landing in ways.items()
            ],
            readouts=[
                Readout("unrounded-outputs", f"answers from {LABS} labs", seen["unrounded"]),
                Readout(
                    "grid-outputs",
                    "on the grid",
                    seen["grid"],
                    note=f"{text.count(grid.list_size)} possible",
                ),
                Readout(
                    "distinct-outputs",
                    "secluded",
                    seen["secluded"],
                    note=f"{secluded.list_size} possible",
                ),
                Readout("tosses", "tosses per coin, for all", n),
            ],
            verdict=self._verdict(grid.list_size, sum(each.answers.strays for each in landings)),
            key=shared.CLOUD_KEY[:3] if self.d <= 2 else shared.BANDS_KEY,
            controls=["d", "epsilon", "delta", Control("offset", offset.tolist())],
            more=["seed"],
            facts={"grid-list-size": text.count(grid.list_size)},
            buttons=[shared.NEW_DATA],
            worked=[
                f"The grid's list: 2ᵈ = {text.count(grid.list_size)}. "
                f"The secluded partition's: d+1 = {secluded.list_size}.",
                shared.sample_size_formula(secluded, self.delta),
            ],
            code=self._code(offset),
            results=lambda: _rows(ways),
        )

    def _offset(self) -> Floats:
        if self.offset == "hardest":
            return np.zeros(self.d)
        if self.offset == "random":
            steps = np.random.default_rng([self.seed, 1]).uniform(-0.5, 0.5, self.d)
            return np.round(steps * self.epsilon, 5)
        return np.array(self.offset)

    def _verdict(self, grid_size: int, strays: int) -> str:
        left = f" {text.counted(strays, 'run')} left a list, as δ allows." if strays else ""
        if self.offset != "hardest":
            return (
                "Away from the hardest bias, both roundings can do better: "
                f"the bricks' gain is in the worst case.{left}"
            )
        if self.d == 1:
            return f"With one coin the grid is the secluded partition: a wall has two sides.{left}"
        return (
            f"Each rounding is at its own hardest bias. There the grid can give "
            f"{text.count(grid_size)} answers, and the shifted cubes only {self.d + 1}.{left}"
        )

    def _code(self, offset: Floats) -> str:
        return f"""\
import numpy as np
from replicability_core import ListRounding, coins

grid = ListRounding({self.d}, epsilon={self.epsilon}, block_size=1)
secluded = ListRounding({self.d}, epsilon={self.epsilon})
n = coins.sample_size(secluded, delta={self.delta})
print("tosses", n)
for name, rounding in [("grid-outputs", grid), ("distinct-outputs", secluded)]:
    bias = np.clip(coins.hardest_bias(rounding) + {offset.tolist() if offset.any() else 0}, 0, 1)
    runs = coins.simulate(rounding, bias, tosses=n, runs={LABS}, rng={self.seed})
    print(name, len(np.unique(runs.outputs, axis=0)))"""


def _rows(ways: dict[str, Landing]) -> Iterator[Sequence[Cell]]:
    yield ["method", "lab", *(f"coin {i + 1}" for i in range(len(ways["grid"].truth)))]
    for way, landing in ways.items():
        for lab, answer in enumerate(landing.answers.points[landing.answers.of_run].tolist(), 1):
            yield [way, lab, *answer]
