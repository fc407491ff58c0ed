"""Unit cubes in their colors, with a probe that lights the ones it meets."""

from dataclasses import dataclass

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, FAINT, INK, PAPER, Color, series, tint
from replicability_app.drawing.marks import Figure, Floats, Ints, Motion
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.sketch import corners
from replicability_app.drawing.space import Space
from replicability_app.figures.cells import flat_boxes

COUNT_COLORS = {2: tint(INK, 0.1), 3: tint(INK, 0.36), 4: tint(ALERT, 0.9)}


@dataclass(frozen=True)
class Tiles:
    centers: Floats
    colors: Ints

    @property
    def letters(self) -> list[str]:
        return [text.letter(color) for color in self.colors.tolist()]


def draw_tiles(plot: Plot, tiles: Tiles, opacity: float, edge: Color, width: float) -> None:
    shades = np.array(list(map(series, tiles.colors.tolist())))
    for shade in np.unique(shades).tolist():
        boxes = flat_boxes(tiles.centers[shades == shade], 0.5, 0.36)
        plot.boxes(*boxes, tint(shade, opacity), edge, width)


def draw_counts(plot: Plot, boxes: Floats, counts: Ints) -> None:
    for count, color in COUNT_COLORS.items():
        plot.boxes(boxes[counts == count, 0], boxes[counts == count, 1], color)


def draw_probe(plot: Plot, point: Floats, radius: float) -> None:
    plot.boxes(*flat_boxes(point, radius, 0.56), tint(PAPER, 0.3), INK, 3)


def draw_letters(plot: Plot, tiles: Tiles, low: Floats, high: Floats, lit: bool) -> None:
    """Letter each tile in the middle of its visible part, if there is room."""
    lower, upper = np.maximum(tiles.centers - 0.5, low), np.minimum(tiles.centers + 0.5, high)
    roomy = ((upper - lower) >= (high - low) / 11).all(axis=1)
    places = flat_boxes((lower + upper)[roomy] / 2, 0, 0.7)[1]  # on a line, above the probe
    letters = np.array(tiles.letters, dtype=str)[roomy].tolist()
    plot.labels(places, letters, tint(INK, 1 if lit else 0.6), 26 if lit else 16, bold=lit)


def cubes(around: Floats, touched: Tiles, point: Floats, radius: float, clock: str) -> Figure:
    """Draw the touched cubes solid and the others as wires. The clock pulls them from the point."""

    def pulled(centers: Floats) -> Motion:
        return Motion(
            clock, corners(2 * centers - point - 0.5, 2 * centers - point + 0.5), eased=False
        )

    space = Space(point - 1.5, point + 1.5)
    space.boxes(around - 0.5, around + 0.5, edge=FAINT, motion=pulled(around))
    for color in np.unique(touched.colors).tolist():
        own = touched.centers[touched.colors == color]
        names = [text.letter(color)] * len(own)
        space.boxes(own - 0.5, own + 0.5, series(color), INK, names=names, motion=pulled(own))
    space.boxes(point - radius, point + radius, INK)
    return space.figure()
