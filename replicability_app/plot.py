"""The library's objects as Plotly figures, from the same marks as the app."""

import numbers
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from replicability_app import text
from replicability_app.drawing.axes import round_ticks
from replicability_app.drawing.colors import INK, MUTED, PAPER, tint
from replicability_app.drawing.marks import Faces, Figure, Floats, Ints
from replicability_app.drawing.plotly_figure import plotly_figure
from replicability_app.drawing.space import Space
from replicability_app.figures import boards, cells, probed_cubes, tiles
from replicability_app.figures.tiles import Tiles
from replicability_app.scenes.shared.coin_scene import bias_titles, landing_of
from replicability_core import (
    RowShiftPartition,
    SecludedPartition,
    ShiftedPartition,
    coins,
    sperner,
    thresholds,
)

__all__ = ["coloring", "partition", "runs"]

_Partition: TypeAlias = SecludedPartition | RowShiftPartition | ShiftedPartition
_MAX_COLORS = 1000


def partition(
    partition: _Partition, *, point: ArrayLike | None = None, radius: float | None = None
) -> go.Figure:
    """Draw a partition's cubes in their colors, and a probe that lights those it meets.

    Parameters
    ----------
    partition : SecludedPartition, RowShiftPartition or ShiftedPartition
        With d at most 3. A `ListRounding` has one as its `partition`.
    point : (d,) array_like, optional
        The probe's center. By default, a point at which it meets the most cubes.
    radius : float, optional
        Half the probe's side: above 0, and at most 1/2. By default, the `tolerance` of a
        `SecludedPartition`, and otherwise 1/(2d).

    Returns
    -------
    plotly.graph_objects.Figure
        In 3D it has only the cubes that the probe meets, pulled apart, and so no axes.

    Examples
    --------
    >>> partition(SecludedPartition(2)).layout.title.text
    'The probe meets 3 cubes'
    """
    if not isinstance(partition, _Partition):
        raise TypeError(
            f"partition must be a partition, such as SecludedPartition, got {partition!r:.60}"
        )
    d = 2 if isinstance(partition, RowShiftPartition) else _drawable(partition.d)
    if radius is None:
        radius = partition.tolerance if isinstance(partition, SecludedPartition) else 1 / (2 * d)
    if not isinstance(radius, numbers.Real):
        raise TypeError(f"radius must be a real number, got {radius!r:.60}")
    if not 0 < radius <= 0.5:
        raise ValueError(f"radius must be above 0 and at most 1/2, got {radius}")
    point = partition.worst_point(radius) if point is None else point
    touched = _cubes(partition, point, radius)
    center = np.array(point, np.float64, ndmin=1)
    if d == 3:
        marks = _opened_wall(touched, center, radius)
    else:
        marks = _tiling(_cubes(partition, center, 2), touched, center, radius)
    return _titled(marks, f"The probe meets {text.counted(len(touched.colors), 'cube')}")


def runs(runs: coins.Simulation) -> go.Figure:
    """Draw the estimates of many runs in their cells, each in the color of its output.

    Parameters
    ----------
    runs : coins.Simulation
        From `coins.simulate`, with any rounding and d at most 3.

    Returns
    -------
    plotly.graph_objects.Figure
        Lettered rings are the outputs on the list, and red dots are runs off it. The solid box
        reaches ε₀ from the true bias, and the dashed one ε. Estimates outside the first are ringed.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> rounding = ListRounding(2, epsilon=0.1)
    >>> many = coins.simulate(rounding, coins.hardest_bias(rounding), tosses=3506, runs=200, rng=0)
    >>> runs(many).layout.title.text
    '3 outputs from 200 runs'
    """
    if not isinstance(runs, coins.Simulation):
        raise TypeError(f"runs must be a Simulation from coins.simulate, got {runs!r:.60}")
    d, landing = _drawable(runs.rounding.d), landing_of(runs)
    reach = 1.1 * max(runs.rounding.epsilon, float(np.abs(runs.estimates - runs.bias).max()))
    draw = cells.solid if d == 3 else cells.plane
    marks = draw(landing, runs.bias - reach, runs.bias + reach, bias_titles(d)).figure()
    seen, count = landing.answers.seen, len(runs.outputs)
    return _titled(marks, f"{text.counted(seen, 'output')} from {text.counted(count, 'run')}")


def coloring(
    coloring: ArrayLike | sperner.AlgorithmColoring | thresholds.TargetColoring,
) -> go.Figure:
    """Draw a coloring, and the points at which d+1 or more of its colors meet.

    Parameters
    ----------
    coloring : array_like of int, sperner.AlgorithmColoring or thresholds.TargetColoring
        In at most 3 dimensions, with at most 1,000 colors. Its boxes are drawn to fill [0, 1]^d,
        whatever window they were taken from.

    Returns
    -------
    plotly.graph_objects.Figure
        A region with room for it carries its color's number. In 3D the figure has the regions at
        the meeting point nearest the middle, pulled apart, or all regions if there is none.

    Examples
    --------
    >>> coloring([[0, 1], [2, 2]]).layout.title.text
    '3 colors, 1 meeting point'
    """
    if isinstance(coloring, sperner.AlgorithmColoring | thresholds.TargetColoring):
        coloring = coloring.coloring
    d = _drawable(np.ndim(coloring))
    values, indices = np.unique(np.asarray(coloring), return_inverse=True)
    if len(values) > _MAX_COLORS:
        raise ValueError(f"coloring must have at most {_MAX_COLORS:,} colors, got {len(values):,}")
    meetings = sperner.meeting_points(coloring)
    colors = indices.reshape(np.shape(coloring)).astype(np.int64)
    draw = _regions if d == 3 else _board
    marks = draw(colors, list(map(str, values.tolist())), meetings)
    counts = text.counted(len(values), "color"), text.counted(len(meetings), "meeting point")
    return _titled(marks, ", ".join(counts))


def _drawable(d: int) -> int:
    if d > 3:
        raise ValueError(f"d must be at most 3 for a figure, got {d:,}")
    return d


def _titled(marks: Figure, title: str) -> go.Figure:
    return plotly_figure(marks, finished=True).update_layout(title=title)


def _titles(d: int) -> list[str]:
    return [text.indexed("x", axis) for axis in range(d)]


def _cubes(partition: _Partition, point: ArrayLike, radius: float) -> Tiles:
    centers = partition.neighbors(point, radius)
    return Tiles(centers, partition.color(centers))


def _tiling(every: Tiles, touched: Tiles, center: Floats, radius: float) -> Figure:
    low, high = center - 2, center + 2
    plot = cells.flat_plot(low, high, _titles(len(center)), round_ticks)
    tiles.draw_tiles(plot, every, 0.2, tint(INK, 0.45), 1.5)
    tiles.draw_tiles(plot, touched, 0.62, INK, 2)
    tiles.draw_probe(plot, center, radius)
    tiles.draw_letters(plot, every.where(~every.among(touched)), low, high, False)
    tiles.draw_letters(plot, touched, low, high, True)
    return plot.figure()


def _opened_wall(touched: Tiles, center: Floats, radius: float) -> Figure:
    reach = 0.55 + (1 + probed_cubes.PULL) * np.abs(touched.centers - center).max()
    space = Space(center - reach, center + reach)
    probed_cubes.draw_wall(space, np.empty((0, 3)), touched, center, "apart")
    probed_cubes.draw_solid_probe(space, touched, center, radius)
    return space.figure()


def _board(colors: Ints, names: list[str], meetings: Floats) -> Figure:
    d = colors.ndim
    plot = cells.flat_plot(np.zeros(d), np.ones(d), _titles(d))
    board = boards.Board(colors.reshape(len(colors), -1))
    board.paint(plot)
    board.name(plot, names)
    plot.dots(cells.flat_boxes(meetings, 0, 0)[0], PAPER, 11, edge=INK, width=2.5)
    return plot.figure()


def _regions(colors: Ints, names: list[str], meetings: Floats) -> Figure:
    space, center, shown = Space(-0.3, 1.3), np.full(3, 0.5), np.arange(len(names))
    if len(meetings):
        center = meetings[np.abs(meetings - center).max(axis=1).argmin()]
        shown = shown[sperner.colors_in_ball(colors, center, 0.5 / max(colors.shape))]
        space.dots(center, INK, 14, edge=PAPER)
    space.boxes([0, 0, 0], [1, 1, 1], edge=MUTED)
    ranked = boards.first_colors(colors, shown)
    boards.draw_regions(space, ranked, range(len(shown)), center, apart=0.7, opacity=0.35)
    own = {text.letter(rank): names[color] for rank, color in enumerate(shown)}
    figure = space.figure()
    marks = [replace(m, name=own[m.name]) if isinstance(m, Faces) else m for m in figure.marks]
    return replace(figure, marks=marks)
