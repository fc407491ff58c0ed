"""The walls between a rounding's cells, in a window on a line or a plane."""

from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from replicability_app.drawing.colors import FAINT, MUTED, tint
from replicability_app.drawing.marks import Floats
from replicability_app.drawing.plot import Plot

MAX_ACROSS = 130  # more cells than this cannot be told apart


class Walled(Protocol):
    @property
    def side(self) -> float: ...
    def round(self, points: Floats, /) -> Floats: ...
    def __hash__(self) -> int: ...


def draw_walls(
    plot: Plot, rounding: Walled, low: Floats, high: Floats, width: float = 1, first: int = 0
) -> None:
    """Draw axes `first` and the next of a window whose other coordinates are fixed."""
    side = rounding.side
    start, end = low[first : first + 2], high[first : first + 2]
    across = float((end - start).max() / side)
    if across > MAX_ACROSS:
        plot.boxes([*start, 0][:2], [*end, 1][:2], tint(FAINT, 0.5))
        return
    color, width = tint(MUTED, 0.6), width * min(1, (12 / across) ** 0.5)
    for lines, copies in _walls(rounding, tuple(low.tolist()), float(end[0]), int(across), first):
        plot.segments(lines, color, width, copies=copies)


@lru_cache(maxsize=32)
def _walls(
    rounding: Walled, low: tuple[float, ...], right: float, across: int, first: int
) -> list[tuple[ArrayLike, ArrayLike | None]]:
    """Return lines, and the offsets at which they repeat. Kept while the window stands still."""
    side = rounding.side
    steps = [side * step for step in range(across + 2)]
    x, *rest = (rounding.round(np.array(low))[first : first + 2] - side / 2).tolist()
    if not rest:
        return [([[[x + step, 0], [x + step, 1]] for step in steps], None)]
    # Every row has the same walls, slid sideways.
    y, inside = rest[0], np.array([low] * len(steps))
    inside[:, first + 1] = [y + step + side / 2 for step in steps]
    slides = rounding.round(inside)[:, first] - side / 2 - x
    row = np.array([[[x + step, y], [x + step, y + side]] for step in steps])
    floors = np.array([[[low[first], y + step], [right, y + step]] for step in steps])
    return [(row, np.array([slides, steps]).T), (floors, None)]
