"""Unit cubes in their colors, with a probe that lights the ones it meets."""

from dataclasses import dataclass

import numpy as np

from replicability_app import text
from replicability_app.figures.cells import flat_boxes
from replicability_app.figures.palette import ALERT, FAINT, INK, PAPER, series, tint
from replicability_app.figures.plot import Figure, Floats, Ints, Plot
from replicability_app.figures.space import Space

COUNT_COLORS = {2: tint(INK, 0.1), 3: tint(INK, 0.36), 4: tint(ALERT, 0.9)}


@dataclass(frozen=True)
class Tiles:
    centers: Floats
    colors: Ints

    @property
    def letters(self) -> list[str]:
        return [text.letter(color) for color in self.colors.tolist()]


def draw_tiles(plot: Plot, tiles: Tiles, opacity: float, edge: str, width: float) -> None:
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


def cubes(around: Floats, touched: Tiles, point: Floats, radius: float, apart: float) -> Figure:
    """Draw the touched cubes solid and the others as wires, all pulled away from the point."""
    reach = 2 + 1.5 * apart
    space = Space(point - reach, point + reach, ["", "", ""], ticks=False, zoom=1.65)
    ghosts = around + apart * (around - point)
    space.wires(ghosts - 0.5, ghosts + 0.5, FAINT, 1.5)
    moved = touched.centers + apart * (touched.centers - point)
    for color in np.unique(touched.colors):
        own = moved[touched.colors == color]
        space.solids(own - 0.5, own + 0.5, series(color))
    space.wires(moved - 0.5, moved + 0.5, INK, 2)
    space.solids(point - radius, point + radius, INK)
    if len(moved) <= 4:  # among more, a hidden cube's letter would land on another
        space.labels(moved, touched.letters)
    return space.figure()
