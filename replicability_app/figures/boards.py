"""Colorings: a painted line or board, and regions of a painted cube."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_app import text
from replicability_app.drawing.colors import ALERT, CLEAR, INK, MUTED, PAPER, Color, series, tint
from replicability_app.drawing.marks import Figure, Flat, Floats, Ints, Motion, Solid
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.cells import flat_boxes, flat_plot
from replicability_app.figures.shades import shades

Mask = NDArray[np.bool_]


def runs(mask: Mask) -> tuple[Ints, Ints]:
    """Cover a mask with runs along its last axis, and return their lower and upper corners."""
    edges = np.diff(mask.astype(np.int8), axis=-1, prepend=0, append=0)
    low, high = np.argwhere(edges == 1), np.argwhere(edges == -1)
    high[:, :-1] += 1
    return low.astype(np.int64), high.astype(np.int64)


def joined(low: Ints, high: Ints, axis: int) -> tuple[Ints, Ints]:
    """Join boxes, each one thick along an axis, that continue each other along it."""
    across = np.hstack([np.delete(low, axis, 1), np.delete(high, axis, 1)])
    order = np.lexsort([low[:, axis], *across.T])
    low, high, across = low[order], high[order], across[order]
    first = np.ones(len(low), np.bool_)
    first[1:] = (across[1:] != across[:-1]).any(axis=1) | (low[1:, axis] != high[:-1, axis])
    return low[first], high[np.roll(first, -1)]


def borders(coloring: Ints | Mask) -> Floats:
    """Return the (m, 2, d) corners of the flat pieces between boxes of different colors."""
    flats = []
    for axis in range(coloring.ndim):
        order = [axis, *(other for other in range(coloring.ndim) if other != axis)]
        turned = coloring.transpose(order)
        low, high = runs(turned[1:] != turned[:-1])
        low[:, 0] = high[:, 0]
        flats.append(np.stack([low, high], axis=1)[:, :, np.argsort(order)])
    return np.concatenate(flats).astype(np.float64)


def pieces(coloring: Ints) -> list[Ints]:
    """Return the boxes of each connected piece of one color."""
    marks = np.arange(coloring.size).reshape(coloring.shape)
    joins = [(colors[1:] == colors[:-1]) for colors in (coloring, coloring.T)]
    while True:  # each box takes the least mark among its neighbors of the same color
        before = marks.copy()
        for view, same in zip((marks, marks.T), joins, strict=True):
            np.minimum(view[1:], view[:-1], out=view[1:], where=same)
            np.minimum(view[:-1], view[1:], out=view[:-1], where=same)
        marks = marks.ravel()[marks]
        if (marks == before).all():
            return [np.argwhere(marks == mark).astype(np.int64) for mark in np.unique(marks)]


@dataclass(frozen=True)
class Board:
    """A 2D coloring that fills the box from `low` to `high`."""

    coloring: Ints
    low: Sequence[float] | Floats = (0, 0)
    high: Sequence[float] | Floats = (1, 1)

    def place(self, indices: ArrayLike) -> Floats:
        size = np.subtract(self.high, self.low) / self.coloring.shape
        return np.asarray(self.low + np.asarray(indices) * size)

    def fill(self, plot: Plot, opacity: float, colors: Sequence[Color]) -> None:
        for color in np.unique(self.coloring).tolist():
            low, high = joined(*runs(self.coloring == color), 0)
            plot.boxes(self.place(low), self.place(high), tint(colors[color], opacity))

    def paint(self, plot: Plot, opacity: float = 0.5, colors: Sequence[Color] = ()) -> None:
        self.fill(plot, opacity, colors or shades(self.coloring))
        plot.segments(self.place(borders(self.coloring)), tint(INK, 0.55), 1.5)

    def outline(self, plot: Plot, color: int, ink: Color) -> None:
        plot.segments(self.place(borders(np.pad(self.coloring == color, 1)) - 1), ink, 4)

    def name(
        self, plot: Plot, names: Sequence[str] = (), size: float = 19, *, movable: bool = False
    ) -> None:
        """Write a color's letter on each of its pieces, on the box nearest the piece's center."""
        places, letters = [], []
        for own in pieces(self.coloring):
            if len(own) > self.coloring.size / 160:
                color = int(self.coloring[tuple(own[0])])
                places.append(own[np.abs(own - own.mean(axis=0)).sum(axis=1).argmin()] + 0.5)
                letters.append(names[color] if names else text.letter(color))
        plot.labels(
            self.place(np.reshape(places, (-1, 2))), letters, size=size, bold=True, movable=movable
        )


def surface(mask: Mask) -> tuple[Ints, Ints, Ints]:
    """Return the corners of the flat pieces that bound some boxes in space, and which way each
    looks along its axis."""
    padded, flats = np.pad(mask, 1), []
    for axis, order in enumerate([(0, 1, 2), (1, 0, 2), (2, 0, 1)]):
        turned, back = padded.transpose(order)[:, 1:-1, 1:-1], np.argsort(order)
        for outward, faces in [(1, turned[:-1] > turned[1:]), (-1, turned[:-1] < turned[1:])]:
            low, high = (ends[:, back] for ends in joined(*runs(faces), 1))
            high[:, axis] = low[:, axis]
            flats.append((low, high, np.full(len(low), outward)))
    low, high, outwards = map(np.concatenate, zip(*flats, strict=True))
    return low, high, outwards


def draw_regions(
    space: Space,
    coloring: Ints,
    colors: Sequence[int],
    center: Floats,
    *,
    apart: float = 0,
    clock: str = "",
    opacity: float = 1,
) -> None:
    """Draw some colors of a painted unit cube as solids, pulled away from a center: by a share
    of the full distance, or as a clock says."""
    size = np.array(coloring.shape)
    for color in colors:
        mask = coloring == color
        if not mask.any():
            continue
        middle = (np.argwhere(mask).mean(axis=0) + 0.5) / size
        pull = 0.4 * (middle - center) / max(np.abs(middle - center).max(), 1e-9)
        lower, upper, outward = surface(mask)
        low, high = lower / size + apart * pull, upper / size + apart * pull
        motion = Motion(clock, by=pull, eased=False) if clock else None
        fill = tint(series(color), opacity)
        space.faces(low, high, outward, fill, text.letter(color), motion=motion)


def first_colors(coloring: Ints, first: ArrayLike) -> Ints:
    """Renumber colors 0, 1, … so that these come first, and get shades that never repeat."""
    order = np.concatenate([np.asarray(first), np.setdiff1d(coloring, first)])
    return np.argsort(order)[coloring].astype(np.int64)


@lru_cache(maxsize=16)
def _flat_window(
    colors: bytes, size: int, low: tuple[float, ...], high: tuple[float, ...], title: str
) -> Flat:
    plot = flat_plot(np.array(low), np.array(high), [title])
    board = Board(np.frombuffer(colors, np.int64).reshape(size, -1), [*low, 0][:2], [*high, 1][:2])
    board.paint(plot)
    board.name(plot, movable=True)
    return plot.figure()


@lru_cache(maxsize=16)
def _solid_window(
    colors: bytes, shape: tuple[int, ...], middle: tuple[float, ...], glass: bool
) -> Solid:
    coloring = np.frombuffer(colors, np.int64).reshape(shape)
    apart, opacity, margin = (0, 0.25, 0) if glass else (0.45, 1, 0.15)
    space = Space(-margin, 1 + margin)
    draw_regions(space, coloring, range(4), np.array(middle), apart=apart, opacity=opacity)
    space.boxes([0, 0, 0], [1, 1, 1], edge=MUTED)
    return space.figure()


def window_figure(
    coloring: Ints,
    low: Floats,
    high: Floats,
    center: Floats,
    dots: Floats,
    title: str,
    box: float = 0,
) -> Figure:
    """Draw a coloring of a window in one to three dimensions, with dots, and a box of this radius
    around the center. In three, only the first four colors show: pulled apart to bare a dot at
    the center, or as glass if a dot lies within them."""
    colors = np.asarray(coloring, np.int64).tobytes()
    if coloring.ndim == 3:
        middle, places = (center - low) / (high - low), (dots - low) / (high - low)
        solid = _solid_window(colors, coloring.shape, tuple(middle), bool((places != middle).any()))
        space = Space(0, 1)
        if places.size > 3:
            space.segments([[middle, place] for place in places], INK, 2)
        space.dots(places, INK, 14, edge=PAPER)
        return replace(solid, marks=[*solid.marks, *space.figure().marks])
    flat = _flat_window(colors, len(coloring), tuple(low), tuple(high), title)
    plot = flat_plot(low, high, [title])
    if box:
        plot.boxes(*flat_boxes(center, box, 0.3), CLEAR, ALERT, 3)
    plot.dots(flat_boxes(dots, 0, 0)[0], INK, 11, edge=PAPER)
    return replace(flat, marks=[*flat.marks, *plot.figure().marks])
