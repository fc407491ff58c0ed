"""Sperner's lemma as a game: color the square or the cube, and try to keep d+1 colors apart."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, SERIES
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import (
    Auto,
    Camera,
    Choice,
    Clock,
    Integer,
    Point,
    Real,
    Swatches,
)
from replicability_app.engine.view import (
    Button,
    Cell,
    Control,
    Heading,
    Play,
    Readout,
    View,
)
from replicability_app.figures.boards import first_colors
from replicability_app.scenes.shared.settings import resized, seed_setting
from replicability_app.scenes.sperner import painting, panels
from replicability_app.scenes.sperner.panels import SIDES
from replicability_core import ListRounding, sperner

SIZES = {2: painting.SIDE, 3: 20}
ALGORITHM_EPSILON, ALGORITHM_TOSSES = 0.45, 12


@lru_cache(maxsize=64)
def _example(kind: str, d: int, seed: int) -> Ints:
    if kind == "algorithm":
        rounding = ListRounding(d, epsilon=ALGORITHM_EPSILON)
        return sperner.algorithm_coloring(rounding, tosses=ALGORITHM_TOSSES, size=SIZES[d]).coloring
    return sperner.example_coloring(kind, d, size=SIZES[d], rng=seed)


class SpernerScene(Scene):
    name = "sperner"

    d = Integer("Dimension, d", 2, 3, 2, marks=(2, 3))
    coloring = Choice(
        "Coloring",
        {
            "wavy": "Wavy",
            "grid": "Grid",
            "secluded": "Bricks",
            "voronoi": "Voronoi",
            "algorithm": "Coin algorithm",
            "painted": "Yours",
        },
    )
    brush = Swatches("Paint with", {text.letter(i): color for i, color in enumerate(SERIES)})
    width = Choice("Brush", {"3": "Medium", "1": "Fine", "7": "Broad"})
    radius = Real("Radius, ρ", 0.005, 0.5, 0.06, step=0.005)
    point = Point("Center", 0, 1, {"witness": "Witness", "richest": "Richest"})
    walk = Integer("Steps of the walk", 0, 2 * painting.SIDE**2, 0)
    apart = Clock("Pull apart", 0.5, step=0.02)
    slice = Auto(Real("Slice at x₃", 0, 1, 0.5, step=0.01), "center")
    seed = seed_setting()
    board = painting.PaintedBoard("Board", painting.BLANK)
    camera = Camera()

    def settled(self) -> Self:
        flat_only = self.coloring == "painted" and self.d == 3
        scene = self.replace(
            coloring="wavy" if flat_only else self.coloring, point=resized(self.point, self.d, 0.5)
        )
        return scene.replace(walk=scene.steps) if self.walk and self.walk > scene.steps else scene

    def act(self, action: str, argument: Any) -> Self:
        if action != "paint" or self.d != 2:
            return super().act(action, argument)
        painted = painting.stroked(
            self.colors, argument, ord(self.brush) - ord("A"), int(self.width)
        )
        if (painted == self.colors).all():
            return self
        return self.replace(coloring="painted", board=painting.encode(painted), walk=0)

    @cached_property
    def colors(self) -> Ints:
        if self.coloring == "painted":
            return painting.decode(self.board)
        colors = _example(self.coloring, self.d, self.seed)
        if self.d == 2:
            return colors
        return first_colors(colors, sperner.find_witness(colors).colors)

    @cached_property
    def spanning(self) -> list[tuple[int, int]]:
        return sperner.spanning_colors(self.colors)

    @cached_property
    def walks(self) -> list[Ints]:
        return sperner.door_walks(self.colors) if self.d == 2 and not self.spanning else []

    @property
    def steps(self) -> int:
        return sum(map(len, self.walks))

    @cached_property
    def witness(self) -> Floats:
        """The corner at which the proof's d+1 boxes meet. A spanning board may have none."""
        if self.spanning:
            return np.full(self.d, 0.5)
        indices = self.walks[-1][-1] if self.walks else sperner.find_witness(self.colors).indices
        return np.asarray((indices.min(axis=0) + 1) / len(self.colors))

    def view(self) -> View:
        richest = sperner.richest_ball(self.colors, self.radius)
        named = {"witness": self.witness, "richest": richest}
        center = named[self.point] if isinstance(self.point, str) else np.array(self.point)
        inside = sperner.colors_in_ball(self.colors, center, self.radius).tolist()
        most = len(sperner.colors_in_ball(self.colors, richest, self.radius))
        meetings = sperner.meeting_points(self.colors)
        bound = sperner.neighborhood_bound(self.d, self.radius)
        letters = ", ".join(map(text.letter, inside))
        story = f"The neighborhood at {text.vector(center)} holds the colors {letters}."
        point = Control("point", center.tolist(), sliders=self.d == 3)
        to_witness = Button("witness", "Go to the witness", {"set": {"point": "witness"}})
        height = float(center[-1]) if self.slice is None else self.slice
        flat = self.d == 2
        return View(
            panels=(
                [panels.painted(self, center, meetings, story), panels.proof(self)]
                if flat
                else [
                    panels.cube(self, center, height, story),
                    panels.sliced(self, center, height, story),
                ]
            ),
            readouts=[
                Readout("colors-in-neighborhood", "colors in the neighborhood", len(inside)),
                Readout("meeting-points", f"points where {self.d + 1} or more meet", len(meetings)),
                Readout("richest", "in the richest neighborhood", most),
                Readout(
                    "bound",
                    "no bound: a color spans" if self.spanning else "bound: (1 + ρ/(1+ρ))ᵈ",
                    bound,
                    "–" if self.spanning else "",
                ),
            ],
            verdict=self._verdict(len(meetings)),
            warning=bool(self.spanning),
            heading=None
            if flat
            else Heading(
                "In a cube, four colors must meet",
                "The same rule: no color may touch two opposite faces. Pull the four regions "
                "apart, move the slice, and shrink the neighborhood onto the point where "
                "they meet.",
            ),
            key=[("□", INK, "neighborhood")]
            + flat
            * [
                ("○", INK, "three colors meet"),
                ("/", INK, "door"),
                ("◆", ALERT, "way in"),
                ("1 2 3", INK, "touches left; else bottom; else neither"),
            ],
            controls=(
                ["d", "coloring", "brush", "radius"]
                if flat
                else ["d", "apart", Control("slice", height), "radius"]
            ),
            more=(
                ["width", Control("walk", high=self.steps), point, "seed"]
                if flat
                else ["coloring", point, "seed"]
            ),
            buttons=[*self._board_buttons(), to_witness] if flat else [to_witness],
            worked=[
                f"At ρ = {self.radius:g} the bound is (1 + {self.radius:g}/{1 + self.radius:g})"
                f"{text.raised(self.d)} = {bound:.3f}, and the lemma itself gives "
                f"d+1 = {self.d + 1}. The richest neighborhood here holds {most}.",
            ],
            code=self._code(center),
            results=lambda: _rows(self.colors),
        )

    def _board_buttons(self) -> list[Button]:
        other_brush = {"brush": "B"} if self.brush == "A" else {}  # a blank board is all A
        return [
            Button("undo", "Undo", undo=["board", "coloring"]),
            Button(
                "clear",
                "Clear",
                {"set": {"coloring": "painted", "board": painting.BLANK, **other_brush}},
            ),
            Button("step", "Step", {"add": {"walk": 1}}),
            Button("walk", "Play the walk", play=Play("walk", 0, self.steps, 0.14 * self.steps, 1)),
        ]

    def _verdict(self, meetings: int) -> str:
        if not np.ptp(self.colors):
            return (
                "One color alone touches every side, which breaks the rule. Paint others over it."
            )
        if self.spanning:
            color, axis = self.spanning[0]
            return (
                f"Color {text.letter(color)} breaks the rule: it touches opposite sides, the "
                f"{SIDES[axis]}. The lemma does not apply. Paint over it at one of them."
            )
        if self.walks and self.walk == self.steps:
            return (
                "The walk is stuck, in a triangle with labels 1, 2 and 3: three colors meet there."
            )
        if self.walk:
            left = int((np.cumsum(list(map(len, self.walks))) <= self.walk).sum())
            return "A triangle with only 1s and 2s has a second door, so the walk goes on." + (
                " One left the board, using up two doors; their number is odd, so another remains."
                * bool(left)
            )
        return (
            f"No color touches opposite sides, and {self.d + 1} colors meet at "
            f"{text.counted(meetings, 'point')}. Every coloring that keeps the rule has "
            "one or more."
        )

    def _code(self, center: Floats) -> str:
        size = SIZES[self.d]
        if self.coloring == "painted":
            rows = "".join(
                f'    "{"".join(map(text.letter, row))}",\n' for row in self.colors.T[::-1]
            )
            source = (
                f"rows = [\n{rows}]\ncoloring = np.array([list(map(ord, r)) for r in rows[::-1]]).T"
            )
        elif self.coloring == "algorithm":
            source = (
                f"rounding = ListRounding({self.d}, epsilon={ALGORITHM_EPSILON})\ncoloring = "
                f"sperner.algorithm_coloring(rounding, tosses={ALGORITHM_TOSSES}, "
                f"size={size}).coloring"
            )
        else:
            arguments = f'"{self.coloring}", {self.d}, size={size}, rng={self.seed}'
            source = f"coloring = sperner.example_coloring({arguments})"
        return f"""\
import numpy as np
from replicability_core import ListRounding, sperner

{source}
inside = sperner.colors_in_ball(coloring, {center.tolist()}, {self.radius})
print("colors-in-neighborhood", len(inside))
print("meeting-points", len(sperner.meeting_points(coloring)))"""


def _rows(colors: Ints) -> Iterator[Sequence[Cell]]:
    yield [*(f"i{axis + 1}" for axis in range(colors.ndim)), "color"]
    for index, color in np.ndenumerate(colors):
        yield [*index, text.letter(int(color))]
