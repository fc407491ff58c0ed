"""The tiling itself, and a probe that counts the cubes it meets."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.figures import tiles
from replicability_app.figures.palette import INK, PAPER, tint
from replicability_app.figures.plot import Floats, Plot
from replicability_app.figures.tiles import Tiles
from replicability_app.scenes.scene import Scene, resized
from replicability_app.scenes.view import (
    Button,
    Cell,
    Control,
    Handle,
    Panel,
    Readout,
    Table,
    View,
)
from replicability_app.settings import Auto, Integer, Point, Real, Switch
from replicability_core import RowShiftPartition, SecludedPartition

EXTENT = 1.5
MAX_LISTED = 300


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
    apart = Real("Pull apart", 0, 1, 0.4, step=0.02)
    point = Point("Probe center", -EXTENT, EXTENT, {"worst": "Worst"})
    map = Switch("Map the count at every point", False)
    across = Integer("Slice: axis across", 1, 50, 1)
    up = Integer("Slice: axis up", 1, 50, 2)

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

    def _colored(self, centers: Floats) -> Tiles:
        colors = self.partition.color(centers)
        order = np.argsort(colors, kind="stable")
        return Tiles(centers[order], colors[order])

    def view(self) -> View:
        partition, rho, d = self.partition, self.rho, self.d
        worst = _most_cubes(partition, rho)
        met = worst if self.point == "worst" else partition.count(self.center, rho)
        worst = max(met, worst)
        listed = partition.neighbors(self.center, rho) if met <= MAX_LISTED else np.empty((0, d))
        touched = self._colored(listed)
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
            panels=self._panels(touched, met),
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
            buttons=[Button("Go to the worst point", {"set": {"point": "worst"}})],
            worked=[
                f"With d = {d}: at most d+1 = {d + 1} cubes, up to radius "
                f"1/(2d) = {text.number(limit, 4)}. The probe has radius {text.number(rho, 4)}."
            ],
            code=self._code(),
            results=lambda: _rows(touched, d),
        )

    def _panels(self, touched: Tiles, met: int) -> list[Panel]:
        story = f"A probe at {text.vector(self.center)} meets {text.counted(met, 'cube')}."
        if self.d == 3:
            around = self.partition.window(self.center - 0.7, self.center + 0.7)
            figure = tiles.cubes(around, touched, self.center, self.rho, self.apart)
            space = Panel("space", "The cubes it meets (drag to turn)", story, figure, weight=1.4)
            return [space, self._slice(story)]
        rows = [
            [letter, text.vector(center, most=10)]
            for letter, center in zip(touched.letters, touched.centers, strict=True)
        ]
        rows = rows or [["", f"Too many to list: more than {MAX_LISTED}."]]
        table = Table(["Color", "Center"], rows)
        weight = 0.3 if self.d <= 2 else 0.8
        listing = Panel("touched", "Cubes it meets", story, table=table, weight=weight)
        magnifier = [self._slice(story, magnified=True)] if self.rho < 0.06 and self.d > 3 else []
        return [self._slice(story), *magnifier, listing]

    def _slice(self, story: str, magnified: bool = False) -> Panel:
        axes = list(range(self.d)) if self.d <= 2 else [self.across - 1, self.up - 1]
        here = self.center[axes]
        reach = np.array([2.6, EXTENT] if self.d == 2 else [EXTENT] * len(axes))
        low, high = (here - 4 * self.rho, here + 4 * self.rho) if magnified else (-reach, reach)

        def inside(lower: Floats, upper: Floats) -> Tiles:
            corners = np.array([self.center, self.center])
            corners[:, axes] = lower, upper
            found = self._colored(self.partition.window(*corners))
            return Tiles(found.centers[:, axes], found.colors)

        every = inside(low, high)
        lit = inside(here - self.rho, here + self.rho)
        dark = ~(every.centers[:, None] == lit.centers).all(axis=2).any(axis=1)
        x, titles = (low[0], high[0]), [text.indexed("x", axis) for axis in axes]
        if self.d == 1:
            plot = Plot(x, (0, 1), titles=("x", ""), y_ticks={}, framed=False)
        else:
            plot = Plot(x, (low[1], high[1]), square=True, titles=(titles[0], titles[1]))
        mapped = self.map and isinstance(self.partition, RowShiftPartition)
        tiles.draw_tiles(plot, every, 0.08 if mapped else 0.2, tint(INK, 0.45), 1.5)
        tiles.draw_tiles(plot, lit, 0.3 if mapped else 0.62, INK, 2)
        if mapped and isinstance(self.partition, RowShiftPartition):
            tiles.draw_counts(plot, *self.partition.count_map(low, high, self.rho))
        tiles.draw_probe(plot, here, self.rho)
        tiles.draw_letters(plot, Tiles(every.centers[dark], every.colors[dark]), low, high, False)
        tiles.draw_letters(plot, lit, low, high, True)
        plot.dots([here[0], here[1] if self.d > 1 else 0.5], INK, 6, edge=PAPER)
        if magnified:
            return Panel("magnifier", "Magnified", story, plot.figure())
        limits = [EXTENT] * len(axes)
        handle = Handle("point", "Probe", self.center.tolist(), [-EXTENT] * 2, limits, 2, axes)
        title = "Drag the probe"
        if self.d > 2:
            title = f"Slice along {' and '.join(titles)}: {len(lit.colors)} of the cubes show"
        return Panel("slice", title, story, plot.figure(), handle=handle)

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
