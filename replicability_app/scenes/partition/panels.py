"""The tiling on a plane, and which panels stand together."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, PAPER, series, tint
from replicability_app.drawing.marks import Floats
from replicability_app.drawing.plot import Plot
from replicability_app.engine.view import Handle, Panel, Table
from replicability_app.figures import probed_cubes, tiles
from replicability_app.figures.tiles import Tiles
from replicability_app.scenes.partition import solids
from replicability_app.scenes.partition.gaps import gaps_of
from replicability_core import RowShiftPartition, ShiftedPartition

if TYPE_CHECKING:
    from replicability_app.scenes.partition.scene import PartitionScene

EXTENT = 2.6  # of the widest picture, and so of the probe
PLANE = (EXTENT, 2.2)
SLICE = 1.5
MAX_LISTED = 300


def pictures(scene: "PartitionScene") -> list[Panel]:
    story = f"A probe at {text.vector(scene.center)} meets {text.counted(scene.met, 'cube')}."
    if scene.d == 3:
        space = (solids.one_color if scene.mode == "proof" else solids.wall)(scene, story)
        return [space, _slice(scene, story) if scene.sliced else _pieces(scene, story)]
    if scene.d == 2:
        return [_slice(scene, story), _pieces(scene, story)]
    rows = [
        [letter, text.vector(center, most=10)]
        for letter, center in zip(scene.touched.letters, scene.touched.centers, strict=True)
    ]
    rows = rows or [["", f"Too many to list: more than {MAX_LISTED}."]]
    table = Table(["Color", "Center"], rows)
    weight = 0.3 if scene.d == 1 else 0.8
    listing = Panel("touched", "Cubes it meets", story, table=table, weight=weight)
    magnifier = [_slice(scene, story, magnified=True)] if scene.rho < 0.06 and scene.d > 3 else []
    return [_slice(scene, story), *magnifier, listing]


def _pieces(scene: "PartitionScene", story: str) -> Panel:
    figure = probed_cubes.cut_probe(scene.touched, scene.center, scene.rho)
    finding = text.counted(scene.met, "piece")
    return Panel("pieces", "The probe, magnified", story, figure, finding=finding, weight=0.62)


def _slice(scene: "PartitionScene", story: str, magnified: bool = False) -> Panel:
    axes = list(range(scene.d)) if scene.d <= 2 else [scene.across - 1, scene.up - 1]
    here = scene.center[axes]
    reach = np.array(PLANE if scene.d == 2 else [SLICE] * len(axes))
    if (np.abs(here) > reach).any():
        reach = np.full(len(axes), EXTENT)
    low, high = (here - 4 * scene.rho, here + 4 * scene.rho) if magnified else (-reach, reach)
    every = _inside(scene, axes, low, high)
    lit = _inside(scene, axes, here - scene.rho, here + scene.rho)
    x, titles = (low[0], high[0]), [text.indexed("x", axis) for axis in axes]
    if scene.d == 1:
        plot = Plot(x, (0, 1), titles=("x", ""), y_ticks={}, framed=False)
    elif scene.d == 2:
        plot = Plot(x, (low[1], high[1]), square=True, x_ticks={}, y_ticks={}, right=4)
    else:
        plot = Plot(x, (low[1], high[1]), square=True, titles=(titles[0], titles[1]))
    if scene.mode == "proof":
        lit = every.where(every.colors == scene.color - 1)
    tiles.draw_tiles(plot, every, 0.08 if scene.mapped else 0.2, tint(INK, 0.45), 1.5)
    tiles.draw_tiles(plot, lit, 0.3 if scene.mapped else 0.62, INK, 2)
    if scene.mapped and isinstance(scene.partition, RowShiftPartition):
        with plot.layer("map"):
            tiles.draw_counts(plot, *scene.partition.count_map(low, high, scene.rho))
    tiles.draw_probe(plot, here, scene.rho)
    if scene.mode == "proof" and scene.d == 2:
        _draw_gaps(plot, scene)
    else:
        tiles.draw_letters(plot, every.where(~every.among(lit)), low, high, False)
    tiles.draw_letters(plot, lit, low, high, True)
    plot.dots([here[0], here[1] if scene.d > 1 else 0.5], INK, 6, edge=PAPER)
    if magnified:
        return Panel("magnifier", "Magnified", story, plot.figure())
    point = scene.center.tolist()
    handle = Handle("point", "Probe", point, low.tolist(), high.tolist(), 2, axes)
    title = "Drag the probe"
    if scene.d > 2:
        title = f"Slice along {' and '.join(titles)}"
    if scene.d > 2 and scene.mode != "proof":
        title += f": {len(lit.colors)} of {text.counted(scene.met, 'cube')}"
    weight = 0.8 if scene.d == 3 else 1
    return Panel("slice", title, story, plot.figure(), handle=handle, weight=weight)


def _inside(scene: "PartitionScene", axes: list[int], low: Floats, high: Floats) -> Tiles:
    """Return the cubes that meet a window of the slice through the probe's center."""
    ends = np.array([scene.center, scene.center])
    ends[:, axes] = low, high
    if isinstance(scene.partition, ShiftedPartition):
        near = scene.partition.neighbors(ends.mean(axis=0), float((high - low).max()) / 2)
        lower = (near - 0.5 - ends[:, None]).round(9)
        centers = near[((lower[1] <= 0) & (lower[0] > -1)).all(axis=1)]
    else:
        centers = scene.partition.window(*ends)
    found = scene.colored(centers)
    return Tiles(found.centers[:, axes], found.colors)


def _draw_gaps(plot: Plot, scene: "PartitionScene") -> None:
    gaps, own = gaps_of(2, scene.color - 1), scene.touched_of_color.centers
    edge = ALERT if len(own) > 1 else INK
    with plot.layer("gaps"):
        plot.boxes(own - 0.5, own + 0.5, tint(series(scene.color - 1), 0.6), edge, 4)
        plot.segments(gaps.spans, ALERT, 5)
        plot.dots(gaps.spans, ALERT, 9)
        clear = np.abs(gaps.middles - scene.center).max(axis=1) > 0.2
        named = gaps.middles[clear & (np.abs(gaps.middles) < np.array(PLANE) - 0.3).all(axis=1)]
        plot.labels(named, ["1/2"] * len(named), ALERT, 17, "top", bold=True)
