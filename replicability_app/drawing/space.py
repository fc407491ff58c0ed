"""Drawing in space. The browser projects it, and turns it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from replicability_app.drawing.axes import axis, share_ticks
from replicability_app.drawing.colors import Color
from replicability_app.drawing.marks import Faces, Ints, Motion, Solid
from replicability_app.drawing.sketch import Sketch, corners


class Space(Sketch[Faces]):
    """The box from `low` to `high` fills the panel. With `titles` it is drawn, with axes of
    shares."""

    def __init__(self, low: ArrayLike, high: ArrayLike, titles: Sequence[str] = ()) -> None:
        ranges = np.column_stack([np.broadcast_to(low, 3), np.broadcast_to(high, 3)]).tolist()
        x, y, z = (
            axis(limits, titles[i], share_ticks(limits)) if titles else axis(limits, "", {})
            for i, limits in enumerate(ranges)
        )
        super().__init__((x, y, z))
        self._figure = Solid((x, y, z), self._marks, framed=bool(titles))

    def figure(self) -> Solid:
        return self._figure

    def faces(
        self,
        low: ArrayLike,
        high: ArrayLike,
        outward: Ints,
        fill: Color,
        name: str = "",
        *,
        motion: Motion | None = None,
    ) -> None:
        """Draw one solid from the (m, 3) corners of its flat pieces."""
        self._add(Faces(self._flat(corners(low, high)), outward, fill, name), motion)
