"""Unit cubes in their colors, with a probe that lights the ones it meets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, PAPER, Color, series, tint
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.figures.cells import flat_boxes

COUNT_COLORS = {2: tint(INK, 0.1), 3: tint(INK, 0.36), 4: tint(ALERT, 0.9)}


@dataclass(frozen=True)
class Tiles:
    centers: Floats
    colors: Ints

    @property
    def letters(self) -> list[str]:
        return [text.letter(color) for color in self.colors.tolist()]

    def where(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Tiles":
        return Tiles(self.centers[chosen], self.colors[chosen])

    def among(self, others: "Tiles") -> NDArray[np.bool_]:
        """Say of each tile whether it is one of the others."""
        apart = np.abs(self.centers[:, None] - others.centers).max(axis=2)
        return np.asarray((apart < 0.5).any(axis=1))


def draw_tiles(plot: Plot, tiles: Tiles, opacity: float, edge: Color, width: float) -> None:
    shades = list(map(series, tiles.colors.tolist()))
    low, high = flat_boxes(tiles.centers, 0.5, 0.36)
    for shade in sorted(set(shades)):
        own = [i for i, each in enumerate(shades) if each == shade]
        plot.boxes(low.take(own, 0), high.take(own, 0), tint(shade, opacity), edge, width)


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
    letters = list(map(text.letter, tiles.colors[roomy].tolist()))
    plot.labels(places, letters, tint(INK, 1 if lit else 0.6), 26 if lit else 16, bold=lit)
