"""The tiling, flat and in space."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK, PAPER, tint
from replicability_app.drawing.marks import Floats
from replicability_app.drawing.plot import Plot
from replicability_app.engine.view import (
    Handle,
    Panel,
    Table,
)
from replicability_app.figures import tiles
from replicability_app.figures.tiles import Tiles
from replicability_core import RowShiftPartition

if TYPE_CHECKING:
    from replicability_app.scenes.partition.scene import PartitionScene


EXTENT = 1.5


MAX_LISTED = 300


def pictures(scene: "PartitionScene", touched: Tiles, met: int) -> list[Panel]:
    story = f"A probe at {text.vector(scene.center)} meets {text.counted(met, 'cube')}."
    if scene.d == 3:
        around = scene.partition.window(scene.center - 0.7, scene.center + 0.7)
        figure = tiles.cubes(around, touched, scene.center, scene.rho, "apart")
        space = Panel("space", "The cubes it meets (drag to turn)", story, figure, weight=1.4)
        return [space, _slice(scene, story)]
    rows = [
        [letter, text.vector(center, most=10)]
        for letter, center in zip(touched.letters, touched.centers, strict=True)
    ]
    rows = rows or [["", f"Too many to list: more than {MAX_LISTED}."]]
    table = Table(["Color", "Center"], rows)
    weight = 0.3 if scene.d <= 2 else 0.8
    listing = Panel("touched", "Cubes it meets", story, table=table, weight=weight)
    magnifier = [_slice(scene, story, magnified=True)] if scene.rho < 0.06 and scene.d > 3 else []
    return [_slice(scene, story), *magnifier, listing]


def _slice(scene: "PartitionScene", story: str, magnified: bool = False) -> Panel:
    axes = list(range(scene.d)) if scene.d <= 2 else [scene.across - 1, scene.up - 1]
    here = scene.center[axes]
    reach = np.array([2.6, EXTENT] if scene.d == 2 else [EXTENT] * len(axes))
    low, high = (here - 4 * scene.rho, here + 4 * scene.rho) if magnified else (-reach, reach)

    def inside(lower: Floats, upper: Floats) -> Tiles:
        corners = np.array([scene.center, scene.center])
        corners[:, axes] = lower, upper
        found = scene.colored(scene.partition.window(*corners))
        return Tiles(found.centers[:, axes], found.colors)

    every = inside(low, high)
    lit = inside(here - scene.rho, here + scene.rho)
    dark = ~(every.centers[:, None] == lit.centers).all(axis=2).any(axis=1)
    x, titles = (low[0], high[0]), [text.indexed("x", axis) for axis in axes]
    if scene.d == 1:
        plot = Plot(x, (0, 1), titles=("x", ""), y_ticks={}, framed=False)
    else:
        plot = Plot(x, (low[1], high[1]), square=True, titles=(titles[0], titles[1]))
    mapped = scene.map and isinstance(scene.partition, RowShiftPartition)
    tiles.draw_tiles(plot, every, 0.08 if mapped else 0.2, tint(INK, 0.45), 1.5)
    tiles.draw_tiles(plot, lit, 0.3 if mapped else 0.62, INK, 2)
    if mapped and isinstance(scene.partition, RowShiftPartition):
        tiles.draw_counts(plot, *scene.partition.count_map(low, high, scene.rho))
    tiles.draw_probe(plot, here, scene.rho)
    tiles.draw_letters(plot, Tiles(every.centers[dark], every.colors[dark]), low, high, False)
    tiles.draw_letters(plot, lit, low, high, True)
    plot.dots([here[0], here[1] if scene.d > 1 else 0.5], INK, 6, edge=PAPER)
    if magnified:
        return Panel("magnifier", "Magnified", story, plot.figure())
    limits = [EXTENT] * len(axes)
    handle = Handle("point", "Probe", scene.center.tolist(), [-EXTENT] * 2, limits, 2, axes)
    title = "Drag the probe"
    if scene.d > 2:
        title = f"Slice along {' and '.join(titles)}: {len(lit.colors)} of the cubes show"
    return Panel("slice", title, story, plot.figure(), handle=handle)
