"""The tiling itself, and a probe that counts the cubes it meets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, Self, TypeAlias

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, FAINT, INK
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import (
    Auto,
    Camera,
    Choice,
    Clock,
    Integer,
    Point,
    Real,
    Switch,
)
from replicability_app.engine.view import Cell, Key, Readout, View
from replicability_app.figures import tiles
from replicability_app.figures.tiles import Tiles
from replicability_app.scenes.partition import controls, panels, verdicts
from replicability_app.scenes.partition.gaps import gaps_of
from replicability_app.scenes.partition.panels import EXTENT, MAX_LISTED
from replicability_app.scenes.partition.shifts import (
    GRID,
    LAYERS,
    SECLUDED,
    Shifts,
    built,
    safe_radius,
    written,
)
from replicability_app.scenes.shared.settings import resized
from replicability_core import RowShiftPartition, SecludedPartition, ShiftedPartition

Partition: TypeAlias = SecludedPartition | RowShiftPartition | ShiftedPartition

DIMENSIONS = {"proof": (2, 3), "challenge": (3,)}  # in which each can be shown


def _count(partition: Partition, point: Floats, radius: float) -> int:
    if isinstance(partition, ShiftedPartition):
        return len(partition.neighbors(point, radius))
    return partition.count(point, radius)


@lru_cache(maxsize=256)
def _worst(partition: Partition, radius: float) -> tuple[Floats, int]:
    point = partition.worst_point(radius)
    if isinstance(partition, ShiftedPartition):
        return point, partition.worst_count(radius)
    return point, partition.count(point, radius)


class PartitionScene(Scene):
    name = "partition"
    unstated: ClassVar[Mapping[str, str]] = {"sliced": "1"}

    d = Integer("Dimension, d", 1, 50, 2, marks=(2, 10, 50))
    radius = Auto(
        Real("Probe radius, ρ", 0.005, 0.5, 0.25, step=0.005, help="Half the probe's side."),
        "limit",
    )
    shift = Real("Row shift, s", 0, 1, 0.5, step=0.01, help="How far each row is slid.")
    shifts = Shifts()
    build = Real("Build", 0, LAYERS, LAYERS, step=0.01, help="Slides the rows, then the layers.")
    mode = Choice("View", {"explore": "Explore", "proof": "Proof", "challenge": "Challenge"})
    color = Integer("Color", 1, 4, 1, help="The color whose cubes the proof looks at.")
    apart = Clock("Peel apart", 0.4, step=0.02)
    point = Point("Probe center", -EXTENT, EXTENT, {"worst": "Worst"})
    map = Switch("Map the count at every point", False)
    sliced = Switch("Show a slice", False)
    across = Integer("Slice: axis across", 1, 50, 1)
    up = Integer("Slice: axis up", 1, 50, 2)
    camera = Camera()

    def settled(self) -> Self:
        across, up = (min(axis, max(self.d, 2)) for axis in (self.across, self.up))
        if across == up:
            across = up - 1 or 2
        return self.replace(
            point=resized(self.point, self.d, 0),
            across=across,
            up=up,
            mode=self.mode if self.d in DIMENSIONS.get(self.mode, ()) else "explore",
            color=min(self.color, self.d + 1),
        )

    @property
    def chosen(self) -> tuple[float, ...]:
        """The shifts of space. The challenge starts from the grid."""
        if isinstance(self.shifts, str):
            return GRID if self.mode == "challenge" else SECLUDED
        return self.shifts

    @cached_property
    def slid(self) -> tuple[float, ...]:
        """The shifts that are drawn."""
        if self.mode == "explore":
            return built(self.chosen, self.build)
        return SECLUDED if self.mode == "proof" else self.chosen

    @cached_property
    def partition(self) -> Partition:
        if self.d == 2 and self.mode != "proof":
            return RowShiftPartition(self.shift)
        if self.d == 3 and self.slid != SECLUDED:
            return ShiftedPartition(self.slid)
        return SecludedPartition(self.d)

    @property
    def rho(self) -> float:
        return self.radius or 1 / (2 * self.d)

    @property
    def mapped(self) -> bool:
        return self.map and isinstance(self.partition, RowShiftPartition)

    @cached_property
    def center(self) -> Floats:
        """For the proof, the worst place is in a gap."""
        if not isinstance(self.point, str):
            return np.array(self.point)
        if self.mode == "proof":
            return gaps_of(self.d, self.color - 1).attempt(self.rho)
        return _worst(self.partition, self.rho)[0]

    @cached_property
    def met(self) -> int:
        if self.point == "worst" and self.d > 3:  # counting is slow there, and has been done
            return _worst(self.partition, self.rho)[1]
        return _count(self.partition, self.center, self.rho)

    @property
    def worst(self) -> int:
        return max(self.met, _worst(self.partition, self.rho)[1])

    @cached_property
    def touched(self) -> Tiles:
        if self.met > MAX_LISTED:
            return self.colored(np.empty((0, self.d)))
        return self.colored(self.partition.neighbors(self.center, self.rho))

    @property
    def touched_of_color(self) -> Tiles:
        return self.touched.where(self.touched.colors == self.color - 1)

    def colored(self, centers: Floats) -> Tiles:
        colors = self.partition.color(centers)
        return Tiles(centers, colors).where(np.argsort(colors, kind="stable"))

    def view(self) -> View:
        shown, more = controls.controls(self)
        pictures = panels.pictures(self)
        return View(
            panels=pictures,
            readouts=self._readouts(),
            verdict=verdicts.verdict(self),
            warning=self.worst > self.d + 1,
            key=self._key(ringed=pictures[0].handle is not None),
            controls=shown,
            more=more,
            buttons=controls.buttons(self),
            worked=self._worked(),
            code=self._code(),
            results=lambda: _rows(self.touched, self.d),
        )

    def _readouts(self) -> list[Readout]:
        d, met, worst = self.d, self.met, self.worst
        proof, challenge = self.mode == "proof", self.mode == "challenge"
        found = "" if d <= 5 or self.rho <= 1 / (2 * d) else " found"
        meets = f"{'cube' if met == 1 else 'cubes'} that the probe meets"
        readouts = [
            Readout("cubes-met", meets, met, alert=met > d + 1),
            Readout(
                "most-cubes", f"at the worst point{found}", worst, alert=worst > d + 1, more=proof
            ),
            Readout("degree", "colors (d+1)" if proof else "the goal (d+1)", d + 1, more=challenge),
            Readout("grid-cubes", "the grid's worst, 2ᵈ", 2**d, more=True),
        ]
        if proof:
            own, label = len(self.touched_of_color.colors), text.letter(self.color - 1)
            readouts.insert(1, Readout("color-met", f"of color {label}", own, alert=own > 1))
        if challenge:
            safe = safe_radius(self.slid)
            label = "safe radius (keeps to 4)"
            readouts.append(Readout("safe-radius", label, safe, verdicts.written_radius(safe)))
        return readouts

    def _key(self, ringed: bool) -> Key:
        if self.mode == "proof":
            return [("□", INK, "probe"), ("━", ALERT, "the narrowest gap within one color")]
        if self.d == 3:
            ring = [("○", INK, "the probe, inside the wall: drag it")] if ringed else []
            return [
                *ring,
                ("A", INK, "a cube that the probe meets"),
                ("■", FAINT, "one that it does not"),
            ]
        counts = tiles.COUNT_COLORS.items() if self.mapped else ()
        return [
            ("□", INK, "probe"),
            ("A", INK, "a cube's color; the probe lights those it meets"),
            *(("■", color, f"meets {count}") for count, color in counts),
        ]

    def _worked(self) -> list[str]:
        d, probe = self.d, f"The probe has radius {text.number(self.rho, 4)}."
        if isinstance(self.partition, ShiftedPartition):
            return [f"The shifts are {', '.join(map(written, self.slid))}. {probe}"]
        return [
            f"With d = {d}, the secluded partition keeps to d+1 = {d + 1} cubes up to radius "
            f"1/(2d) = {text.number(1 / (2 * d), 4)}. {probe}"
        ]

    def _code(self) -> str:
        partition, rho = self.partition, self.rho
        kind, count = type(partition).__name__, f"partition.count(point, {rho})"
        argument = str(self.shift if isinstance(partition, RowShiftPartition) else self.d)
        if isinstance(partition, ShiftedPartition):
            argument = f"[{', '.join(map(written, self.slid))}]"
            count = f"len(partition.neighbors(point, {rho}))"
        searched = self.point == "worst" and self.mode != "proof"
        return f"""\
from replicability_core import {kind}

partition = {kind}({argument})
point = {f"partition.worst_point({rho})" if searched else self.center.tolist()}
print("cubes-met", {count})"""


def _rows(touched: Tiles, d: int) -> Iterator[Sequence[Cell]]:
    yield ["color", *(f"x{axis + 1}" for axis in range(d))]
    for letter, center in zip(touched.letters, touched.centers.tolist(), strict=True):
        yield [letter, *center]
