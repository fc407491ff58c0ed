"""The walls between a rounding's cells, in a window on a line or a plane."""

from typing import Protocol

import numpy as np

from replicability_app.drawing.colors import FAINT, MUTED, tint
from replicability_app.drawing.marks import Floats
from replicability_app.drawing.plot import Plot

MAX_ACROSS = 130  # more cells than this cannot be told apart


class Walled(Protocol):
    @property
    def side(self) -> float: ...
    def round(self, points: Floats, /) -> Floats: ...


def draw_walls(
    plot: Plot, rounding: Walled, low: Floats, high: Floats, width: float = 1, first: int = 0
) -> None:
    """Draw axes `first` and the next of a window whose other coordinates are fixed."""
    side, flat = rounding.side, len(low) > 1
    start, end = low[first : first + 2], high[first : first + 2]
    across = float((end - start).max() / side)
    if across > MAX_ACROSS:
        plot.boxes([*start, 0][:2], [*end, 1][:2], tint(FAINT, 0.5))
        return
    color, width = tint(MUTED, 0.6), width * min(1, (12 / across) ** 0.5)
    steps = side * np.arange(int(across) + 2)
    corner = rounding.round(low)[first : first + 2] - side / 2
    if not flat:
        plot.segments([[[x, 0], [x, 1]] for x in corner[0] + steps], color, width)
        return
    # Every row has the same walls, slid sideways.
    floors, inside = corner[1] + steps, np.tile(low, (len(steps), 1))
    inside[:, first + 1] = floors + side / 2
    slides = rounding.round(inside)[:, first] - side / 2 - corner[0]
    x, y = corner[0] + steps, 0 * steps + corner[1]
    row = np.stack([x, y, x, y + side], axis=1).reshape(-1, 2, 2)
    plot.segments(row, color, width, copies=np.column_stack([slides, steps]))
    plot.segments([[[start[0], at], [end[0], at]] for at in floors], color, width)
