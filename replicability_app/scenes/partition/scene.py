"""The tiling itself, and a probe that counts the cubes it meets."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Camera, Clock, Integer, Point, Real, Switch
from replicability_app.engine.view import (
    Button,
    Cell,
    Control,
    Readout,
    View,
)
from replicability_app.figures import tiles
from replicability_app.figures.tiles import Tiles
from replicability_app.scenes.partition import panels
from replicability_app.scenes.partition.panels import EXTENT, MAX_LISTED
from replicability_app.scenes.shared.settings import resized
from replicability_core import RowShiftPartition, SecludedPartition


@lru_cache(maxsize=256)
def _most_cubes(partition: SecludedPartition | RowShiftPartition, radius: float) -> int:
    return partition.count(partition.worst_point(radius), radius)


class PartitionScene(Scene):
    name = "partition"

    d = Integer("Dimension, d", 1, 50, 2, marks=(2, 10, 50))
    radius = Auto(
        Real("Probe radius, ρ", 0.005, 0.5, 0.25, step=0.005, help="Half the probe's side."),
        "limit",
    )
    shift = Real("Row shift, s", 0, 1, 0.5, step=0.01, help="How far each row is slid.")
    apart = Clock("Pull apart", 0.4, step=0.02)
    point = Point("Probe center", -EXTENT, EXTENT, {"worst": "Worst"})
    map = Switch("Map the count at every point", False)
    across = Integer("Slice: axis across", 1, 50, 1)
    up = Integer("Slice: axis up", 1, 50, 2)
    camera = Camera()

    def settled(self) -> Self:
        across, up = (min(axis, max(self.d, 2)) for axis in (self.across, self.up))
        if across == up:
            across = up - 1 or 2
        return self.replace(point=resized(self.point, self.d, 0), across=across, up=up)

    @cached_property
    def partition(self) -> SecludedPartition | RowShiftPartition:
        return RowShiftPartition(self.shift) if self.d == 2 else SecludedPartition(self.d)

    @property
    def rho(self) -> float:
        return self.radius or 1 / (2 * self.d)

    @cached_property
    def center(self) -> Floats:
        if isinstance(self.point, str):
            return self.partition.worst_point(self.rho)
        return np.array(self.point)

    def colored(self, centers: Floats) -> Tiles:
        colors = self.partition.color(centers)
        order = np.argsort(colors, kind="stable")
        return Tiles(centers[order], colors[order])

    def view(self) -> View:
        partition, rho, d = self.partition, self.rho, self.d
        worst = _most_cubes(partition, rho)
        met = worst if self.point == "worst" else partition.count(self.center, rho)
        worst = max(met, worst)
        listed = partition.neighbors(self.center, rho) if met <= MAX_LISTED else np.empty((0, d))
        touched = self.colored(listed)
        limit = 1 / (2 * d)
        radius = Control("radius", rho, marks=[("1/(2d)", limit, "limit")])
        point = Control("point", self.center.tolist(), sliders=d == 3)
        shift = Control("shift", marks=[("grid", 0, "0"), ("bricks", 0.5, "0.5")])
        axes = [Control("across", high=d), Control("up", high=d)]
        own: dict[int, list[Control | str]] = {1: [point], 2: [shift, "map"], 3: ["apart"]}
        more: dict[int, list[Control]] = {1: [], 2: [point], 3: [point, *axes]}
        certain = d <= 5 or rho <= limit
        counts = tiles.COUNT_COLORS.items() if self.map and d == 2 else ()
        return View(
            panels=panels.pictures(self, touched, met),
            readouts=[
                Readout("cubes-met", "cubes that the probe meets", met, alert=met > d + 1),
                Readout(
                    "most-cubes",
                    "at the worst point" + ("" if certain else " found"),
                    worst,
                    alert=worst > d + 1,
                ),
                Readout("degree", "promised (d+1)", d + 1),
                Readout("grid-cubes", "the grid's worst, 2ᵈ", 2**d),
            ],
            verdict=self._verdict(worst),
            warning=worst > d + 1,
            key=[
                ("□", INK, "probe"),
                ("A", INK, "a cube's color; the probe lights those it meets"),
                *(("■", color, f"meets {count}") for count, color in counts),
            ],
            controls=["d", radius, *own.get(d, [point])],
            more=more.get(d, axes),
            buttons=[Button("worst", "Go to the worst point", {"set": {"point": "worst"}})],
            worked=[
                f"With d = {d}: at most d+1 = {d + 1} cubes, up to radius "
                f"1/(2d) = {text.number(limit, 4)}. The probe has radius {text.number(rho, 4)}."
            ],
            code=self._code(),
            results=lambda: _rows(touched, d),
        )

    def _verdict(self, worst: int) -> str:
        limit = text.number(1 / (2 * self.d))
        if worst <= self.d + 1:
            return (
                f"Wherever it goes, a probe of this radius meets at most d+1 = {self.d + 1} cubes."
            )
        if self.d == 2 and self.shift in (0, 1):
            return "Four squares meet at each crossing, however small the probe. Slide the rows."
        if self.d == 2 and self.rho <= 0.25:
            return (
                "Each crossing has opened into two T-junctions, but this probe can still cover "
                f"both. This shift keeps to 3 up to radius {text.number(self.partition.tolerance)}."
            )
        return (
            f"The guarantee does not apply past radius 1/(2d) = {limit}: "
            f"some probes now meet {text.count(worst)} cubes."
        )

    def _code(self) -> str:
        kind = type(self.partition).__name__
        worst = f"partition.worst_point({self.rho})"
        return f"""\
from replicability_core import {kind}

partition = {kind}({self.shift if self.d == 2 else self.d})
point = {worst if isinstance(self.point, str) else list(self.point)}
print("cubes-met", partition.count(point, {self.rho}))"""


def _rows(touched: Tiles, d: int) -> Iterator[Sequence[Cell]]:
    yield ["color", *(f"x{axis + 1}" for axis in range(d))]
    for letter, center in zip(touched.letters, touched.centers.tolist(), strict=True):
        yield [letter, *center]
