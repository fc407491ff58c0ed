"""Drawing on a plane."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from replicability_app.drawing.axes import Ticks, axis
from replicability_app.drawing.colors import CLEAR, FAINT, INK, SERIES, Color
from replicability_app.drawing.marks import (
    HEAT_LEVELS,
    Dash,
    Flat,
    Floats,
    Heat,
    Ints,
    Motion,
    Paths,
)
from replicability_app.drawing.sketch import Sketch


class Plot(Sketch[Heat]):
    def __init__(
        self,
        x: Sequence[float],
        y: Sequence[float],
        *,
        square: bool = False,
        titles: tuple[str, str] = ("", ""),
        x_ticks: Ticks = None,
        y_ticks: Ticks = None,
        framed: bool = True,
        grid: bool = False,
        right: float = 14,
        core: float = 0,
    ) -> None:
        axes = axis(x, titles[0], x_ticks), axis(y, titles[1], y_ticks)
        super().__init__(axes)
        least = 4 if y_ticks is None else 0  # so that the plot area keeps still as ticks change
        left = 10 + 8 * max([least, *(len(label) for _, label in axes[1].ticks)])
        self._figure = Flat(axes, self._marks, square, framed, (left, right), core=core)
        if grid:
            self.segments([[[x[0], at], [x[1], at]] for at, _ in axes[1].ticks], FAINT, 1)

    def figure(self) -> Flat:
        return self._figure

    def curve(
        self, x: ArrayLike, y: ArrayLike, color: Color = INK, width: float = 3, dash: Dash = "solid"
    ) -> None:
        self.line(np.column_stack(np.broadcast_arrays(x, y)), color, width, dash)

    def polygons(
        self,
        outlines: ArrayLike,
        fill: Color = CLEAR,
        edge: Color = CLEAR,
        width: float = 1,
        dash: Dash = "solid",
        *,
        motion: Motion | None = None,
    ) -> None:
        """Draw (m, vertices, 2) closed shapes."""
        shapes = np.asarray(outlines, dtype=np.float64)
        if shapes.size:
            self._add(
                Paths(self._flat(shapes), fill, edge, width, dash, shapes.shape[1], True), motion
            )

    def heat(
        self, values: Floats, settled: Floats | None = None, *, motion: Motion | None = None
    ) -> None:
        """Shade cell (row i, column j), centered on (j + 1, i + 1), by a value from -1 to 1."""
        rows, columns = values.shape
        box = self._flat([0.5, 0.5, columns + 0.5, rows + 0.5])
        after = None if settled is None else _levels(settled)
        if rows:
            self._add(Heat(box, columns, _levels(values), after, SERIES[0], SERIES[5]), motion)


def _levels(values: Floats) -> Ints:
    return np.rint(np.clip(values, -1, 1) * HEAT_LEVELS).astype(np.int64).ravel()
