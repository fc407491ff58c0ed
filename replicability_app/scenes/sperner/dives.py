"""A probe in a painted square or cube, magnified so that it always fills the picture."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import CLEAR, INK, PAPER, Color, tint
from replicability_app.drawing.marks import Flat, Floats, Ints, Motion, Solid
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.boards import Board, Mask, joined, runs, surface

# In radii of the probe:
MARGIN = 1.15  # from the middle of the flat picture to its edge
PULL = 1.1  # how far a piece moves out
SLIVER = 0.04  # the thickness given to a color that only touches the probe


def cut(coloring: Ints, center: Floats, radius: float) -> tuple[Ints, list[Floats]]:
    """Return the painted boxes that a closed probe meets, and their walls along each axis, in
    radii from its center."""
    size = len(coloring)
    first = np.floor((center - radius) * size + 1e-12).astype(np.int64)
    last = np.floor((center + radius) * size + 1e-12).astype(np.int64)
    first, end = np.clip(first, 0, size - 1), np.clip(last, 0, size - 1) + 1
    walls = []
    for start, stop, middle in zip(first, end, center, strict=True):
        at = np.clip((np.arange(start, stop + 1) / size - middle) / radius, -1, 1)
        at[0], at[-1] = min(at[0], at[1] - SLIVER), max(at[-1], at[-2] + SLIVER)
        walls.append(at)
    return coloring[tuple(map(slice, first, end))], walls


def graph_paper(center: Floats, radius: float, reach: float) -> Iterator[tuple[Floats, float]]:
    """Yield lines that are fixed on the unit square, in radii from the center, with an opacity.

    Close to a corner a coloring looks the same at every scale, so these alone show the zoom:
    they spread, and finer ones fade in between them.
    """
    depth = math.log(0.2 / radius, 5) + 1.3
    low, high = np.maximum(-center / radius, -reach), np.minimum((1 - center) / radius, reach)
    for level, opacity in [(math.floor(depth), 1), (math.floor(depth) + 1, depth % 1)]:
        step = 0.2**level
        lines = []
        for axis in (0, 1):
            first, last = (center[axis] + radius * np.array([low[axis], high[axis]])) / step
            at = (np.arange(math.ceil(first), math.floor(last) + 1) * step - center[axis]) / radius
            ends = np.tile([low, high], (len(at), 1, 1))
            ends[:, :, axis] = at[:, None]
            lines.append(ends)
        yield np.concatenate(lines), round(opacity, 2)


def flat_dive(
    coloring: Ints, shades: Sequence[Color], center: Floats, radius: float, meetings: Floats
) -> Flat:
    limits = (-MARGIN, MARGIN)
    plot = Plot(limits, limits, square=True, x_ticks={}, y_ticks={}, framed=False)
    Board(coloring, -center / radius, (1 - center) / radius).paint(plot, 0.62, shades)
    for lines, opacity in graph_paper(center, radius, MARGIN):
        plot.segments(lines, tint(PAPER, 0.6 * opacity), 1.2)
    plot.dots((meetings - center) / radius, PAPER, 15, edge=INK, width=3)
    plot.boxes(  # a veil over what lies outside the probe
        [[-2, -2], [-2, 1], [-2, -1], [1, -1]], [[2, -1], [2, 2], [-1, 1], [2, 1]], tint(PAPER, 0.6)
    )
    plot.boxes([-1, -1], [1, 1], CLEAR, INK, 4)
    part, walls = cut(coloring, center, radius)
    colors = np.unique(part).tolist()
    places = [_roomiest(part == color, walls) for color in colors]
    plot.labels(
        places,
        list(map(text.letter, colors)),
        size=30 - min(len(colors), 12),
        bold=True,
        movable=True,
    )
    return plot.figure()


def solid_dive(
    coloring: Ints, shades: Sequence[Color], center: Floats, radius: float, clock: str
) -> Solid:
    """Draw the probe cut into its colors, which a clock pulls apart."""
    reach = 1 + 0.7 * PULL
    space = Space(-reach, reach)
    part, walls = cut(coloring, center, radius)
    for lines, opacity in graph_paper(center[:2], radius, reach):
        floor = np.pad(lines, [(0, 0), (0, 0), (0, 1)], constant_values=-reach)
        space.segments(floor, tint(INK, 0.3 * opacity), 1)
    for color, lower, upper, outward in _pieces(part.tobytes(), part.shape):
        low, high = _placed(lower, walls), _placed(upper, walls)
        middle = _middle(part == color, walls)
        pull = PULL * middle / max(np.abs(middle).max(), 0.5)
        motion = Motion(clock, by=pull, eased=False)
        space.faces(low, high, outward, shades[color], text.letter(color), motion=motion)
    space.boxes([at[0] for at in walls], [at[-1] for at in walls], edge=INK, width=2)
    space.dots([0, 0, 0], PAPER, 13, edge=INK, width=3)
    return space.figure()


@lru_cache(maxsize=32)
def _pieces(boxes: bytes, shape: tuple[int, ...]) -> list[tuple[int, Ints, Ints, Ints]]:
    part = np.frombuffer(boxes, np.int64).reshape(shape)
    return [(color, *surface(part == color)) for color in np.unique(part).tolist()]


def _placed(indices: Ints, walls: Sequence[Floats]) -> Floats:
    return np.column_stack([at[indices[:, axis]] for axis, at in enumerate(walls)])


def _middle(mask: Mask, walls: Sequence[Floats]) -> Floats:
    """Return the center of mass of some boxes."""
    indices = np.argwhere(mask)
    low, high = _placed(indices, walls), _placed(indices + 1, walls)
    return np.asarray(np.average(low + high, 0, (high - low).prod(axis=1)) / 2)


def _roomiest(mask: Mask, walls: Sequence[Floats]) -> Floats:
    """Return a place for a color's letter: near its center of mass, yet clear of its borders."""
    inner = mask[:-2, 1:-1] & mask[2:, 1:-1] & mask[1:-1, :-2] & mask[1:-1, 2:]
    if len(indices := np.argwhere(inner & mask[1:-1, 1:-1]) + 1):
        best = indices[[np.abs(indices - indices.mean(axis=0)).sum(axis=1).argmin()]]
        return (_placed(best, walls) + _placed(best + 1, walls)).ravel() / 2
    low, high = (_placed(ends, walls) for ends in joined(*runs(mask), 0))
    return np.asarray((low + high)[(high - low).min(axis=1).argmax()] / 2)
