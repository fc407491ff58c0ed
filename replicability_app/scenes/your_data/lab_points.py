"""Each lab's frequencies, as a named point on the partition."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from replicability_app.drawing.colors import ALERT, CLEAR, tint
from replicability_app.drawing.marks import Figure, Floats, Side
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.answers import Answers, distinct_rows
from replicability_app.figures.cells import flat_boxes, flat_plot, scattered
from replicability_app.figures.walls import draw_walls
from replicability_core import Rounding

MAX_NAMED = 24
RING = 18
_CORNERS: dict[Side, tuple[int, int]] = {
    "bottom right": (0, 1),
    "bottom left": (1, 1),
    "top right": (0, 0),
    "top left": (1, 0),
}


class Gap(NamedTuple):
    """Along this axis, the cells of two labs do not touch."""

    axis: int
    below: int
    above: int


class PlacedLabs(NamedTuple):
    rounding: Rounding
    points: Floats
    answers: Answers
    centers: Floats  # of the answers' cells
    gap: Gap | None = None


def window_around(points: Floats, side: float) -> tuple[Floats, Floats]:
    """Return a cube that holds the points, and enough beyond them to show walls."""
    reach = max(0.62 * np.ptp(points, axis=0).max(), 0.75 * min(side, 0.9))
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return middle - reach, middle + reach


def flat(
    labs: PlacedLabs, names: Sequence[str], axes: list[int], titles: Sequence[str], frame: Floats
) -> Figure:
    """Draw one coin or two. Only the last two have walls that no other coin moves, so for any
    other pair each lab's cell is outlined instead."""
    rounding, points, answers, _, gap = labs
    low, high = window_around(frame[:, axes], rounding.side)
    plot = flat_plot(low, high, titles)
    rest, walled = points[0, :-2], axes[0] >= rounding.d - 2
    if walled:
        draw_walls(plot, rounding, np.append(rest, low), np.append(rest, high), 1.5, len(rest))
    places = scattered(points[:, axes])
    centers = labs.centers[:, axes]
    for color, own in answers.groups:
        cells = flat_boxes(centers[own], rounding.side / 2, 1.1)
        plot.boxes(*cells, tint(color, 0.13), CLEAR if walled else color)
    for color, own in answers.groups:
        plot.dots(places[own[answers.of_run]], tint(color, 0.85), 10)
    origin, size = np.append(low, 0)[:2], np.append(high - low, 1)[:2]
    ringed = [gap.below, gap.above] if gap else []
    if gap:
        _mark_gap(plot, places, gap, axes.index(gap.axis), origin + 0.04 * size)
    if walled:
        _letter_cells(plot, places, centers, answers.letters, rounding.side, low, high)
    else:  # the cells overlap in the picture, so each letter stands by one of its labs
        first = np.unique(answers.of_run, return_index=True)[1][:MAX_NAMED]
        letters = answers.letters[:MAX_NAMED]
        plot.labels(places[first], letters, size=20, side="top", bold=True, movable=True)
    # Ringed labs come first, so it is another name that gives way on a small screen.
    named = sorted(range(len(names)), key=lambda i: i not in ringed)[:MAX_NAMED]
    plot.labels(places[named], [names[i] for i in named], side="right", movable=True)
    return plot.figure()


def _mark_gap(sketch: Plot | Space, places: Floats, gap: Gap, axis: int, edge: Floats) -> None:
    """Ring the two labs, and measure between them on a line along `axis`, through `edge`."""
    ends = places[[gap.below, gap.above]]
    feet = np.where(np.arange(len(edge)) == axis, ends, edge)
    with sketch.layer("gap"):
        sketch.line(feet, ALERT, 4)
        sketch.segments(np.stack([ends, feet], axis=1), tint(ALERT, 0.6), 1, "dash")
        sketch.dots(ends, CLEAR, RING, edge=ALERT, width=2.5)


def _letter_cells(
    plot: Plot,
    dots: Floats,
    centers: Floats,
    letters: Sequence[str],
    side: float,
    low: Floats,
    high: Floats,
) -> None:
    """Letter each cell in its emptiest corner. Answers that differ only in a coin that is not
    drawn share a cell."""
    cells, index = distinct_rows(centers)
    if side < (high - low)[0] / 12:
        return
    lower, upper = np.clip(flat_boxes(cells, side / 2), [*low, 0][:2], [*high, 1][:2])
    corners = np.where(np.array([*_CORNERS.values()])[:, None], upper, lower)
    emptiest = np.abs(corners[:, :, None] - dots).max(axis=3).min(axis=2).argmax(axis=0)
    words = np.array([" ".join(np.array(letters)[index == i][:3]) for i in range(len(cells))])
    for corner, position in enumerate(_CORNERS):
        own = emptiest == corner
        plot.labels(corners[corner, own], words[own].tolist(), size=20, side=position, bold=True)


def solid(labs: PlacedLabs, titles: Sequence[str], frame: Floats) -> Figure:
    rounding, points, answers, centers, gap = labs
    low, high = window_around(frame, rounding.side)
    space = Space(low, high, titles)
    inset = (high - low) / 200
    lower, upper = (
        np.clip(centers + sign * rounding.side / 2, low + inset, high - inset) for sign in (-1, 1)
    )
    for color, own in answers.groups:
        space.boxes(lower[own], upper[own], tint(color, 0.08), color, 1.5)
        space.dots(points[own[answers.of_run]], color, 10)
    if gap:
        _mark_gap(space, points, gap, gap.axis, low + inset)
    space.labels(
        ((lower + upper) / 2)[:MAX_NAMED],
        answers.letters[:MAX_NAMED],
        size=18,
        bold=True,
        movable=True,
    )
    return space.figure()
