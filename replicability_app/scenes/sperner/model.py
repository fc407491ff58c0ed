"""A coloring, and the colors that a probe holds on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_app.scenes.shared import painting
from replicability_app.scenes.sperner import colorings
from replicability_app.scenes.sperner.colorings import Coloring
from replicability_core import sperner


@dataclass(frozen=True)
class Probe:
    coloring: Coloring
    center: Floats
    radius: float

    @cached_property
    def colors(self) -> list[int]:
        return list(sperner.colors_in_ball(self.coloring.colors, self.center, self.radius).tolist())


@dataclass(frozen=True)
class Model:
    d: int
    coloring: str
    radius: float
    point: tuple[float, ...] | str
    proof: bool
    walk: float
    seed: int
    board: str
    scratch: str

    @cached_property
    def shown(self) -> Coloring:
        boards = {"painted": self.board, "scratch": self.scratch, **painting.PUZZLES}
        if self.coloring in boards:
            return colorings.painted(boards[self.coloring])
        return colorings.example(self.coloring, self.d, self.seed)

    @property
    def steps(self) -> int:
        return self.shown.walk.steps if self.shown.walk else 0

    @property
    def proving(self) -> bool:
        return self.d == 2 and (self.proof or self.walk > 0)

    @cached_property
    def richest(self) -> Probe:
        return Probe(self.shown, sperner.richest_ball(self.shown.colors, self.radius), self.radius)

    @cached_property
    def probe(self) -> Probe:
        if self.point == "richest":
            return self.richest
        center = self.shown.witness if self.point == "witness" else np.array(self.point)
        return Probe(self.shown, center, self.radius)

    @property
    def meeting(self) -> bool:
        """Whether the probe's center is a meeting point."""
        return bool((np.abs(self.shown.meetings - self.probe.center).max(axis=1) < 1e-9).any())
