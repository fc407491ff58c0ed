"""A colored square or cube, with all that follows from its colors alone."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import Color
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.figures.boards import first_colors
from replicability_app.figures.shades import shades
from replicability_app.scenes.shared import painting
from replicability_app.scenes.sperner.doors import Walk
from replicability_core import ListRounding, sperner

SIZES = {2: painting.SIDE, 3: 20}
ALGORITHM_EPSILON, ALGORITHM_TOSSES = 0.45, 12


@dataclass(frozen=True, eq=False)
class Coloring:
    colors: Ints
    source: str  # Python that makes it, as `coloring`

    @cached_property
    def shades(self) -> list[Color]:
        """On a square the brush's colors keep their shades; in a cube, the four that meet."""
        return shades(self.colors) if self.colors.ndim == 2 else shades(self.colors, fixed=4)

    @cached_property
    def spanning(self) -> list[tuple[int, int]]:
        return sperner.spanning_colors(self.colors)

    @cached_property
    def meetings(self) -> Floats:
        return sperner.meeting_points(self.colors)

    @cached_property
    def walk(self) -> Walk | None:
        """Only a square that keeps the rule has one."""
        if self.colors.ndim != 2 or self.spanning:
            return None
        return Walk(sperner.labels(self.colors).astype(np.int64), sperner.door_walks(self.colors))

    @cached_property
    def witness(self) -> Floats:
        """The meeting point that the proof finds. Where the rule is broken, the middle."""
        if self.spanning:
            return np.full(self.colors.ndim, 0.5)
        boxes = self.walk.legs[-1][-1] if self.walk else sperner.find_witness(self.colors).indices
        return np.asarray((boxes.min(axis=0) + 1) / len(self.colors))


@lru_cache(maxsize=32)
def example(kind: str, d: int, seed: int) -> Coloring:
    size = SIZES[d]
    if kind == "algorithm":
        rounding = ListRounding(d, epsilon=ALGORITHM_EPSILON)
        colors = sperner.algorithm_coloring(rounding, tosses=ALGORITHM_TOSSES, size=size).coloring
        source = (
            f"rounding = ListRounding({d}, epsilon={ALGORITHM_EPSILON})\ncoloring = "
            f"sperner.algorithm_coloring(rounding, tosses={ALGORITHM_TOSSES}, size={size}).coloring"
        )
    else:
        colors = sperner.example_coloring(kind, d, size=size, rng=seed)
        source = f'coloring = sperner.example_coloring("{kind}", {d}, size={size}, rng={seed})'
    if d == 3:
        colors = first_colors(colors, sperner.find_witness(colors).colors)
    return Coloring(colors, source)


@lru_cache(maxsize=32)
def painted(board: str) -> Coloring:
    colors = painting.decode(board)
    letters = (colors.T[::-1] + ord(text.letter(0))).astype(np.uint8)
    rows = "".join(f'    "{row.tobytes().decode()}",\n' for row in letters)
    source = f"rows = [\n{rows}]\ncoloring = np.array([list(map(ord, r)) for r in rows[::-1]]).T"
    return Coloring(colors, source)
