"""Sperner's lemma as a game: color the square or the cube, and try to keep d+1 colors apart."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import SERIES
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
    Switch,
)
from replicability_app.engine.view import Button, Cell, Control, Panel, Play, Readout, View
from replicability_app.scenes.shared.settings import resized, seed_setting
from replicability_app.scenes.sperner import colorings, painting, panels, words
from replicability_app.scenes.sperner.colorings import Coloring
from replicability_core import sperner

EXAMPLES = {
    "wavy": "Wavy",
    "grid": "Grid",
    "secluded": "Bricks",
    "voronoi": "Voronoi",
    "algorithm": "Coin algorithm",
}
FLAT_ONLY = {
    "painted": "Yours",
    "scratch": "Scratch copy",
    **{name: name.capitalize() for name in painting.PUZZLES},
}
BOARD_SETTINGS = ("d", "coloring", "seed", "board", "scratch")
DIVE_FROM = {2: 0.5, 3: 0.25}
DIVE_SECONDS, STEP_SECONDS, WALK_SECONDS = 6, 0.3, 15


class SpernerScene(Scene):
    name = "sperner"

    d = Integer("Dimension, d", 2, 3, 2, marks=(2, 3))
    coloring = Choice("Coloring", EXAMPLES | FLAT_ONLY)
    brush = Swatches("Paint with", {text.letter(i): color for i, color in enumerate(SERIES)})
    tool = Choice("A drag on the board", {"paint": "Paints", "probe": "Moves the probe"})
    width = Choice("Brush", {"3": "Medium", "1": "Fine", "7": "Broad"})
    radius = Real("Probe's radius, ρ", 0.005, 0.5, 0.06, step=0.005, log=True)
    point = Point("Probe's center", 0, 1, {"witness": "Meeting point", "richest": "Richest"})
    proof = Switch("Show the proof", False)
    walk = Real("Steps of the walk", 0, 2 * painting.SIDE**2, 0)  # it glides between whole ones
    apart = Clock("Pull apart", 0.5, step=0.02)
    slice = Auto(Real("Slice at x₃", 0, 1, 0.5, step=0.01), "center")
    seed = seed_setting()
    board = painting.PaintedBoard("Board", painting.BLANK)
    scratch = painting.PaintedBoard("Scratch copy", painting.BLANK)
    camera = Camera()

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> Self:
        """A stored link that says nothing of the proof shows it. This is not left to `unstated`,
        which would also show it under a lecture's open question."""
        return cls(proof="v" in texts)

    def replace(self, **values: Any) -> Self:
        """Unless told otherwise, a new board starts a new walk, a walk shows the proof, a probe
        that is sent to a named point takes the slice along, and a color is picked to paint."""
        if any(values.get(name, self.values[name]) != self.values[name] for name in BOARD_SETTINGS):
            values.setdefault("walk", 0)
        if self.walk or values.get("walk"):
            values.setdefault("proof", True)
        if "brush" in values:
            values.setdefault("tool", "paint")
        if isinstance(values.get("point"), str):
            values.setdefault("slice", None)
        return super().replace(**values)

    def settled(self) -> Self:
        if self.d == 3 and self.coloring in FLAT_ONLY:
            return self.replace(coloring="wavy").settled()
        if (point := resized(self.point, self.d, 0.5)) != self.point:
            return self.replace(point=point).settled()
        return self.replace(walk=self.steps) if self.walk and self.walk > self.steps else self

    @cached_property
    def shown(self) -> Coloring:
        boards = {"painted": self.board, "scratch": self.scratch, **painting.PUZZLES}
        if self.coloring in boards:
            return colorings.painted(boards[self.coloring])
        return colorings.example(self.coloring, self.d, self.seed)

    @property
    def steps(self) -> int:
        return self.shown.walk.steps if self.shown.walk else 0

    @property
    def proving(self) -> bool:
        return self.d == 2 and (self.proof or self.walk > 0)

    def act(self, action: str, argument: Any) -> Self:
        match action, self.d:
            case "meet", _:
                return self._at_meeting_point()
            case "paint", 2:
                before, color = self.shown.colors, ord(self.brush) - ord("A")
                after = painting.stroked(before, argument, color, int(self.width))
                return self if (after == before).all() else self._showing(painting.encode(after))
            case "clear", 2:  # a blank board is all A, so the brush must be another color
                brush = "B" if self.brush == "A" else self.brush
                return self._showing(painting.BLANK).replace(brush=brush)
            case "keep", 2 if self.coloring == "scratch":
                return self.replace(coloring="painted", board=self.scratch, scratch=self.board)
            case (("step" | "walk"), 2):
                if self.shown.spanning:
                    raise ValueError(f"the walk needs the rule, but {words.breach(self.shown)}")
                if action == "step" and self.walk == self.steps:
                    raise ValueError("the walk is stuck, and has no further step")
                return self.replace(walk=int(self.walk) + 1) if action == "step" else self
        return super().act(action, argument)

    def _showing(self, board: str) -> Self:
        """Show a changed board. A changed example becomes a person's own only if they have none."""
        own = self.coloring == "painted" or (
            self.coloring != "scratch" and self.board == painting.BLANK
        )
        if own:
            return self.replace(coloring="painted", board=board)
        return self.replace(coloring="scratch", scratch=board)

    def _at_meeting_point(self) -> Self:
        if not self.shown.spanning:
            return self.replace(point="witness")
        if not len(self.shown.meetings):
            raise ValueError(
                f"this board has no meeting point. It breaks the rule: {words.breach(self.shown)}"
            )
        return self.replace(point=tuple(self.shown.meetings[0].tolist()))

    def view(self) -> View:
        shown = self.shown
        richest = panels.Probe(shown, sperner.richest_ball(shown.colors, self.radius), self.radius)
        named = {"witness": shown.witness, "richest": richest.center}
        center = named[self.point] if isinstance(self.point, str) else np.array(self.point)
        probe = panels.Probe(shown, center, self.radius)
        meeting = bool((np.abs(shown.meetings - center).max(axis=1) < 1e-9).any())
        bound = sperner.neighborhood_bound(self.d, self.radius)
        height = float(center[-1]) if self.slice is None else self.slice
        controls = self._controls(center, height)
        return View(
            panels=self._panels(probe, height),
            readouts=[
                Readout(
                    "meeting-points",
                    "meeting point" if len(shown.meetings) == 1 else "meeting points",
                    len(shown.meetings),
                    note=f"{self.d + 1} or more colors",
                ),
                Readout(
                    "colors-in-neighborhood",
                    f"{'color' if len(probe.colors) == 1 else 'colors'} in the probe",
                    len(probe.colors),
                    note=f"its width is 2ρ = {text.number(2 * self.radius)}",
                ),
                Readout("richest", "in the richest probe", len(richest.colors), more=True),
                Readout(
                    "bound",
                    "no bound: the rule is broken" if shown.spanning else "bound: (1 + ρ/(1+ρ))ᵈ",
                    bound,
                    "–" if shown.spanning else "",
                    more=True,
                ),
            ],
            verdict=self._verdict(probe, meeting),
            warning=bool(shown.spanning),
            heading=words.CUBE if self.d == 3 else words.PROOF if self.proving else None,
            key=(
                words.CUBE_KEY
                if self.d == 3
                else words.PROOF_KEY
                if self.proving and shown.walk
                else words.BOARD_KEY
            ),
            controls=controls[:4],
            more=controls[4:],
            buttons=self._buttons(meeting),
            worked=[
                f"At ρ = {self.radius:g} the bound is (1 + {self.radius:g}/{1 + self.radius:g})"
                f"{text.raised(self.d)} = {bound:.3f}, and the lemma itself gives "
                f"d+1 = {self.d + 1}, if the rule is kept. The richest probe here holds "
                f"{text.counted(len(richest.colors), 'color')}.",
            ],
            code=self._code(center),
            results=lambda: _rows(shown.colors),
        )

    def _panels(self, probe: panels.Probe, height: float) -> list[Panel]:
        if self.d == 3:
            return [panels.cube(probe, height), panels.inside(probe), panels.sliced(probe, height)]
        names = {"painted": "Your board", "scratch": "A scratch copy (yours is safe)"}
        time = self.walk if self.proving else None
        name = names.get(self.coloring, "An example")
        # A phone shows one panel: the board, until there is a walk or a dive to watch.
        main = not self.proving and (
            self.tool == "probe" or self.radius == type(self).radius.default
        )
        return [
            panels.board(probe, name, time, painting=self.tool == "paint", main=main),
            panels.proof(self.shown, self.walk) if self.proving else panels.inside(probe),
        ]

    def _controls(self, center: Floats, height: float) -> list[Control | str]:
        """Return them all, with the four that matter most now in front."""
        offered = {self.coloring}
        if self.d == 2:
            offered |= {"painted"} if self.scratch == painting.BLANK else {"painted", "scratch"}
        coloring = Control("coloring", without=sorted(FLAT_ONLY.keys() - offered))
        point = Control("point", center.tolist(), sliders=self.d == 3)
        if self.d == 3:
            return ["d", "radius", "apart", Control("slice", height), coloring, point, "seed"]
        walk = [Control("walk", high=self.steps)] if self.proving and self.steps else []
        return ["d", "brush", coloring, *walk, "radius", "width", point, "seed"]

    def _buttons(self, meeting: bool) -> list[Button]:
        """Those that cannot work on this board stay, and say why when pressed."""
        plunge = Play("radius", DIVE_FROM[self.d], 0.005, DIVE_SECONDS, log=True, afresh=True)
        dive = Button(
            "dive",
            "Dive in",
            None if meeting and self.slice is None else {"act": "meet"},
            play=plunge if len(self.shown.meetings) else None,
            primary=self.d == 3,
        )
        moving = self.d == 3 or (self.tool == "probe" and not self.proving)
        meet = Button("witness", "Go to the meeting point", {"act": "meet"}, more=not moving)
        if self.d == 3:
            return [dive, meet]
        undo = Button("undo", "Undo", undo=["board", "scratch", "coloring"])
        clear = Button("clear", "Clear", {"act": "clear"}, more=self.proving)
        keep = [Button("keep", "Swap with yours", {"act": "keep"}, more=True)]
        rest = [meet, *keep] if self.coloring == "scratch" else [meet]
        other, label = ("probe", "Move the probe") if self.tool == "paint" else ("paint", "Paint")
        tool = Button("tool", label, {"set": {"tool": other}}, more=self.proving)
        if not self.proving:
            why = Button("show-proof", "Show the proof", {"set": {"proof": "1"}}, primary=True)
            painter = [undo, clear] if self.tool == "paint" else []
            return [*painter, tool, dive, why, *rest]
        seconds = min(STEP_SECONDS * self.steps, WALK_SECONDS)
        play = Play("walk", 0, self.steps, seconds, 0.05) if self.steps else None
        return [
            Button("walk", "Play the walk", {"act": "walk"}, play=play, primary=True),
            Button("step", "Step", {"act": "step"}),
            undo,
            Button("hide-proof", "Hide the proof", {"set": {"proof": "0", "walk": "0"}}),
            clear,
            tool,
            *rest,
        ]

    def _verdict(self, probe: panels.Probe, meeting: bool) -> str:
        shown = self.shown
        if shown.spanning:
            return words.broken_rule(shown)
        if self.proving and shown.walk:
            return words.walked(shown, shown.walk, self.walk)
        if meeting and self.radius < 0.99 / len(shown.colors):
            return words.dive(probe.colors, self.radius)
        return words.challenge(shown)

    def _code(self, center: Floats) -> str:
        return f"""\
import numpy as np
from replicability_core import ListRounding, sperner

{self.shown.source}
inside = sperner.colors_in_ball(coloring, {center.tolist()}, {self.radius})
print("colors-in-neighborhood", len(inside))
print("meeting-points", len(sperner.meeting_points(coloring)))"""


def _rows(colors: Ints) -> Iterator[Sequence[Cell]]:
    yield [*(f"i{axis + 1}" for axis in range(colors.ndim)), "color"]
    for index, color in np.ndenumerate(colors):
        yield [*index, text.letter(int(color))]
