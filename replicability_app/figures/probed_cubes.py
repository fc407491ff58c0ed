"""Unit cubes in space, and a probe cut into the pieces that they own."""

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import FAINT, INK, MUTED, series, tint
from replicability_app.drawing.marks import Figure, Floats, Motion
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.sketch import corners
from replicability_app.drawing.space import Space
from replicability_app.figures.tiles import Tiles

PULL = 0.5  # how much farther from the probe the cubes end, as a share of their distance
PEELED = 0.35  # the time by which the cubes that it does not meet are gone
CLEARED = 0.4  # and by which the others have turned to glass
THINNEST = 0.04  # of a piece, in radii: one that is only a face must still show
SPREAD = 0.7  # of the pieces, as PULL is of the cubes


def draw_wall(space: Space, others: Floats, touched: Tiles, point: Floats, clock: str) -> None:
    """Draw a solid wall. The clock peels the `others` off, and opens the rest around the probe."""

    def pulled(centers: Floats, share: float) -> Floats:
        moved = centers + share * (centers - point)
        return corners(moved - 0.5, moved + 0.5)

    peeling = Motion(clock, pulled(others, 0.8), during=(0, PEELED), opacity=(1, 0))
    space.boxes(others - 0.5, others + 0.5, FAINT, MUTED, motion=peeling)
    for center, color in zip(touched.centers, touched.colors.tolist(), strict=True):
        low, high, shade, names = center - 0.5, center + 0.5, series(color), [text.letter(color)]
        parting = Motion(clock, pulled(center, PULL), eased=False)
        cleared = pulled(center, PULL * CLEARED)
        clearing = Motion(clock, cleared, during=(0, CLEARED), opacity=(1, 0), eased=False)
        space.boxes(low, high, tint(shade, 0.2), shade, 2, names=names, motion=parting)
        space.boxes(low, high, shade, INK, names=names, motion=clearing)


def draw_solid_probe(space: Space, touched: Tiles, point: Floats, radius: float) -> None:
    """Draw the probe in its place, with each piece in its cube's color."""
    low, high = _pieces(touched, point, radius)
    for lower, upper, color in zip(low, high, touched.colors.tolist(), strict=True):
        space.boxes(point + radius * lower, point + radius * upper, series(color), INK)
    space.boxes(point - radius, point + radius, edge=INK, width=2)


def cut_probe(touched: Tiles, point: Floats, radius: float) -> Figure:
    """Magnify a probe in the plane or in space, and part its pieces."""
    low, high = _pieces(touched, point, radius)
    if len(point) == 2:
        apart = 0.1 * (low + high) / 2
        plot = Plot((-1.2, 1.2), (-1.2, 1.2), square=True, x_ticks={}, y_ticks={}, framed=False)
        for lower, upper, color in zip(low + apart, high + apart, touched.colors, strict=True):
            plot.boxes(lower, upper, tint(series(int(color)), 0.7), INK, 2)
        plot.labels((low + high) / 2 + apart, touched.letters, INK, 30, bold=True)
        return plot.figure()
    apart = SPREAD * (low + high) / 2
    space = Space([-1.5, -1.5, -1.3], [1.5, 1.5, 1.3])
    for lower, upper, color in zip(low + apart, high + apart, touched.colors.tolist(), strict=True):
        space.boxes(lower, upper, series(color), INK, 1.5, names=[text.letter(color)])
    return space.figure()


def _pieces(touched: Tiles, point: Floats, radius: float) -> tuple[Floats, Floats]:
    """Return the corners of each cube's part of the probe, which runs from -1 to 1."""
    low = np.clip((touched.centers - 0.5 - point) / radius, -1, 1)
    high = np.clip((touched.centers + 0.5 - point) / radius, -1, 1)
    lacking = np.maximum(THINNEST - (high - low), 0)
    return low - lacking * (low < 0), high + lacking * (low >= 0)
