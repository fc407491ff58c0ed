"""The shared walk, on cubes whose rows and layers are slid by any whole numbers of fine cells."""

from dataclasses import dataclass

import numpy as np

from replicability_core._arrays import Floats, Ints
from replicability_core._tiling import Tiling


@dataclass(frozen=True)
class LatticeTiling(Tiling):
    """A state holds how far the walls are slid on each axis that is still to be decided, as digits
    in base `width`. The next axis has the last digit, so its walls are at `state + width·n`."""

    columns: tuple[tuple[int, ...], ...] = ()  # the step to the next cube along each axis

    def advance(self, axis: int, states: Ints, n: Ints) -> Ints:
        width, columns = self.width, np.array(self.columns, np.int64)
        digits = states[:, None] // width ** np.arange(axis, 0, -1, dtype=np.int64) % width
        cubes = (n + states // width) % width**axis  # the slides repeat after so many
        slides = digits + cubes[:, None] * columns[axis, :axis]
        for later in reversed(range(axis)):  # a whole cube's slide on one axis is a step along it
            slides -= slides[:, later, None] // width * np.array(self.columns[later][:axis])
        return np.asarray(slides @ width ** np.arange(axis - 1, -1, -1, dtype=np.int64))

    def _corners(self, fine: Floats) -> Floats:
        states = np.zeros(fine.shape[1], np.int64)
        for axis in self.axes:
            n = (fine[axis].astype(np.int64) - states) // self.width
            fine[axis] = states + self.width * n
            states = self.advance(axis, states, n)
        return fine
