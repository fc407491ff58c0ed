"""The same experiment three ways: unrounded, on a grid, on the secluded partition."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.drawing.marks import Floats
from replicability_app.engine.settings import Point
from replicability_app.engine.view import Button, Cell, Control, Key, Readout, View
from replicability_app.figures.answers import tally
from replicability_app.figures.cells import Landing
from replicability_app.scenes.home import panels
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.collapse import ROUND, Collapsing
from replicability_app.scenes.shared.lens import lens_setting
from replicability_app.scenes.shared.settings import (
    coins_setting,
    delta_setting,
    epsilon_setting,
    resized,
)
from replicability_core import ListRounding, coins

LABS = 200
LEARN = Button("learn", "Learn how it works →", goes="learn")


class HomeScene(shared.Tossing, Collapsing):
    name = "home"
    rows_from = 3

    d = coins_setting(20, marks=(2, 10))
    epsilon = epsilon_setting()
    delta = delta_setting()
    offset = Point(
        "Shift of the bias",
        -1,
        1,
        {"hardest": "Hardest", "random": "Random"},
        help="How far each method's true bias lies from its own hardest one. Drag any ring.",
    )
    lens = lens_setting(-1)

    def settled(self) -> Self:
        lens = "follow" if isinstance(self.offset, str) else resized(self.lens, self.d, 0)
        return self.replace(offset=resized(self.offset, self.d, 0), lens=lens)

    def view(self) -> View:
        grid = ListRounding(self.d, epsilon=self.epsilon, block_size=1)
        secluded = ListRounding(self.d, epsilon=self.epsilon)
        n = coins.sample_size(secluded, delta=self.delta)
        offset = self.shift
        landings, anchors = [], []
        for rounding in (grid, secluded):
            anchors.append(shared.hardest_bias(rounding))
            truth = np.clip(anchors[-1] + offset, 0, 1)
            runs = coins.simulate(rounding, truth, tosses=n, runs=LABS, rng=self.seed)
            landings.append(shared.landing_of(runs))
        raw = replace(landings[0], answers=tally(landings[0].estimates))
        ways = {"unrounded": raw, "grid": landings[0], "secluded": landings[1]}
        return View(
            panels=[
                panels.panel(self, way, landing, anchors[way == "secluded"])
                for way, landing in ways.items()
            ],
            readouts=[
                _readout("unrounded-outputs", f"from {LABS} labs", raw, None),
                _readout("grid-outputs", "on a grid", landings[0], grid.list_size),
                _readout("distinct-outputs", "on bricks", landings[1], secluded.list_size),
                Readout("tosses", "tosses per coin", n, more=True),
            ],
            verdict=self._verdict(grid.list_size, sum(each.answers.strays for each in landings)),
            key=self._key(landings[1]),
            controls=["round", "d", "epsilon", "delta"],
            more=[Control("offset", offset.tolist()), "seed"],
            opening=ROUND.name,
            hold=self.hold(),
            facts={"grid-list-size": text.count(grid.list_size)},
            buttons=[ROUND, *self.drawing_buttons(self.offset), LEARN],
            worked=[
                f"The grid's list: 2ᵈ = {text.count(grid.list_size)}. "
                f"The bricks' list: d+1 = {secluded.list_size}.",
                shared.sample_size_formula(secluded, self.delta),
            ],
            code=self._code(offset),
            results=lambda: _rows(ways),
        )

    @property
    def reach(self) -> float:
        """Half a window's width. Small cells are left to look small."""
        return self.zoom or max(0.7 * self.epsilon, 0.22 * self.epsilon**0.5)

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
            steps = np.random.default_rng(self.truth_seed).uniform(-0.5, 0.5, self.d)
            return np.round(steps * self.epsilon, 5)
        return np.array(self.offset)

    def _key(self, bricks: Landing) -> Key:
        if self.d >= self.rows_from:
            return shared.BANDS_KEY
        outside = f"{text.counted(int(bricks.outside.sum()), 'lab')} outside it"
        return [
            ("⊕", INK, "true bias: drag it"),
            ("●", MUTED, "a lab's estimate"),
            ("□", INK, "the noise planned for"),
            ("○", ALERT, outside),
        ]

    def _verdict(self, grid_size: int, strays: int) -> str:
        left = f" {text.counted(strays, 'run')} missed a list, which δ allows." if strays else ""
        if self.offset != "hardest":
            return (
                "Away from the hardest bias, a grid can do as well as bricks: "
                f"their gain is in the worst case.{left}"
            )
        if self.d == 1:
            return (
                f"With one coin, the grid and the bricks are the same: a wall has two sides.{left}"
            )
        return (
            f"Each rounding is shown at its own hardest bias. There the grid's list has "
            f"{text.count(grid_size)} answers, and the bricks' only {self.d + 1}.{left}"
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


def _readout(name: str, where: str, landing: Landing, most: int | None) -> Readout:
    answers = landing.answers
    off = int(np.count_nonzero(answers.counts[answers.listed :]))
    note = f"{off} off the list" if off else f"list of {text.count(most)} at most" if most else ""
    return Readout(name, f"{text.noun(answers.seen, 'answer')} {where}", answers.seen, note=note)


def _rows(ways: dict[str, Landing]) -> Iterator[Sequence[Cell]]:
    yield ["method", "lab", *(f"coin {i + 1}" for i in range(len(ways["grid"].truth)))]
    for way, landing in ways.items():
        for lab, answer in enumerate(landing.answers.points[landing.answers.of_run].tolist(), 1):
            yield [way, lab, *answer]
