"""Sperner's lemma as a game: color the square or the cube, and try to keep d+1 colors apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import SERIES
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.engine.actions import action
from replicability_app.engine.scene import Menu, model_from
from replicability_app.engine.settings import (
    Auto,
    Camera,
    Choice,
    Clock,
    Point,
    Real,
    Swatches,
    Switch,
)
from replicability_app.engine.view import (
    Button,
    Cell,
    Control,
    Details,
    Extra,
    Panel,
    Play,
    Readout,
    View,
)
from replicability_app.engine.work import REDO, UNDO
from replicability_app.scenes.shared import painting
from replicability_app.scenes.shared.comparable import Comparable
from replicability_app.scenes.shared.settings import resized
from replicability_app.scenes.sperner import panels, words
from replicability_app.scenes.sperner.colorings import Coloring
from replicability_app.scenes.sperner.easel import BOARD_SETTINGS, EXAMPLES, Easel
from replicability_app.scenes.sperner.model import Model, Probe
from replicability_core import sperner

DIVE_FROM = {2: 0.5, 3: 0.25}
DIVE_SECONDS, STEP_SECONDS, WALK_SECONDS = 6, 0.3, 15


class SpernerScene(Easel, Comparable):
    name, menu = "sperner", Menu("Why not fewer", "Sperner", 21)

    brush = Swatches("Paint with", {text.letter(i): color for i, color in enumerate(SERIES)})
    tool = Choice("A drag on the board", {"paint": "Paints", "probe": "Moves the probe"})
    width = Choice("Brush", {"3": "Medium", "1": "Fine", "7": "Broad"})
    radius = Real("Probe's radius, ρ", 0.005, 0.5, 0.06, step=0.005, log=True)
    point = Point("Probe's center", 0, 1, {"witness": "Meeting point", "richest": "Richest"})
    proof = Switch("Show the proof", False)
    walk = Real("Steps of the walk", 0, 2 * painting.SIDE**2, 0)  # it glides between whole ones
    apart = Clock("Pull apart", 0.5, step=0.02)
    slice = Auto(Real("Slice at x₃", 0, 1, 0.5, step=0.01), "center")
    camera = Camera()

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

    def normalized(self) -> Self:
        if (point := resized(self.point, self.d, 0.5)) != self.point:
            return self.replace(point=point).normalized()
        return self.replace(walk=min(self.walk, self.model().steps)) if self.walk else self

    @action("meet")
    def go_to_meeting_point(self) -> Self:
        shown = self.model().shown
        if not shown.spanning:
            return self.replace(point="witness")
        if not len(shown.meetings):
            raise ValueError(
                f"this board has no meeting point. It breaks the rule: {words.breach(shown)}"
            )
        return self.replace(point=tuple(shown.meetings[0].tolist()))

    @action("paint")
    def paint(self, *stroke: float) -> Self:
        before, color = self._square().colors, ord(self.brush) - ord("A")
        after = painting.stroked(before, list(stroke), color, int(self.width))
        return self if (after == before).all() else self.repainted(painting.encode(after))

    @action("clear")
    def clear(self) -> Self:
        """A blank board is all A, so the brush must be another color."""
        self._square()
        return self.repainted(painting.BLANK).replace(
            brush="B" if self.brush == "A" else self.brush
        )

    @action("walk")
    def start_walk(self) -> Self:
        if (shown := self._square()).spanning:
            raise ValueError(f"the walk needs the rule, but {words.breach(shown)}")
        return self

    @action("step")
    def take_step(self) -> Self:
        if self.start_walk().walk == self.model().steps:
            raise ValueError("the walk is stuck, and has no further step")
        return self.replace(walk=int(self.walk) + 1)

    def _square(self) -> Coloring:
        if self.d != 2:
            raise ValueError("that works only on the square")
        return self.model().shown

    def model(self) -> Model:
        """A board that only a square can have waits while the cube is shown."""
        waiting = self.d == 3 and self.coloring not in EXAMPLES
        return replace(model_from(Model, self), coloring="wavy" if waiting else self.coloring)

    def view(self, model: Model) -> View:
        shown, probe, meeting = model.shown, model.probe, model.meeting
        center = probe.center
        height = float(center[-1]) if self.slice is None else self.slice
        controls = self._controls(model, center, height)
        return View(
            panels=self._panels(model, probe, height),
            extras=[Extra("slice", "A slice", lambda: panels.sliced(probe, height))]
            * (self.d == 3),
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
            ],
            verdict=words.verdict(model, probe, meeting),
            warning=bool(shown.spanning),
            heading=words.CUBE if self.d == 3 else words.PROOF if model.proving else None,
            key=(
                words.CUBE_KEY
                if self.d == 3
                else words.PROOF_KEY
                if model.proving and shown.walk
                else words.BOARD_KEY
            ),
            keys={"space": words.CUBE_KEY, "probe": ()},
            controls=controls[:4],
            more=controls[4:],
            buttons=self._buttons(model),
            details=lambda: self._details(model),
            code=words.code(model, center),
            results=lambda: _rows(shown.colors),
        )

    def _details(self, model: Model) -> Details:
        shown, richest = model.shown, model.richest
        bound = sperner.neighborhood_bound(self.d, self.radius)
        return Details(
            readouts=[
                Readout("richest", "in the richest probe", len(richest.colors), more=True),
                Readout(
                    "bound",
                    "no bound: the rule is broken" if shown.spanning else "bound: (1 + ρ/(1+ρ))ᵈ",
                    bound,
                    "–" if shown.spanning else "",
                    more=True,
                ),
            ],
            worked=[
                f"At ρ = {self.radius:g} the bound is (1 + {self.radius:g}/{1 + self.radius:g})"
                f"{text.raised(self.d)} = {bound:.3f}, and the lemma itself gives "
                f"d+1 = {self.d + 1}, if the rule is kept. The richest probe here holds "
                f"{text.counted(len(richest.colors), 'color')}.",
            ],
        )

    def _panels(self, model: Model, probe: Probe, height: float) -> list[Panel]:
        if self.d == 3:
            return [panels.cube(probe, height), panels.inside(probe)]
        time = self.walk if model.proving else None
        # A phone shows one panel: the board, until there is a walk or a dive to watch.
        main = not model.proving and (
            self.tool == "probe" or self.radius == type(self).radius.default
        )
        return [
            panels.board(probe, self.board_title, time, painting=self.tool == "paint", main=main),
            panels.proof(model.shown, self.walk)
            if model.proving
            else panels.inside(probe, main=not main),
        ]

    def _controls(self, model: Model, center: Floats, height: float) -> list[Control | str]:
        """Return them all, with the four that matter most now in front."""
        coloring = self.board_menu()
        point = Control("point", center.tolist(), sliders=self.d == 3)
        if self.d == 3:
            return ["d", "radius", "apart", coloring, Control("slice", height), point, "seed"]
        walk = [Control("walk", high=model.steps)] if model.proving and model.steps else []
        return ["d", "brush", coloring, *walk, "radius", "width", point, "seed"]

    def _buttons(self, model: Model) -> list[Button]:
        """Those that cannot work on this board stay, and say why when pressed."""
        plunge = Play("radius", DIVE_FROM[self.d], 0.005, DIVE_SECONDS, log=True, afresh=True)
        dive = Button(
            "dive",
            "Dive in",
            None if model.meeting and self.slice is None else {"act": "meet"},
            play=plunge if len(model.shown.meetings) else None,
            primary=self.d == 3,
        )
        moving = self.d == 3 or (self.tool == "probe" and not model.proving)
        meet = Button("witness", "Go to the meeting point", {"act": "meet"}, more=not moving)
        if self.d == 3:
            return [dive, meet, *[UNDO, REDO] * ("boards" in self.work)]
        redo = replace(REDO, more=model.proving)
        clear = Button("clear", "Clear", {"act": "clear"}, more=model.proving)
        other, label = ("probe", "Move the probe") if self.tool == "paint" else ("paint", "Paint")
        tool = Button("tool", label, {"set": {"tool": other}}, more=model.proving)
        if not model.proving:
            why = Button("show-proof", "Show the proof", {"set": {"proof": "1"}}, primary=True)
            return [UNDO, redo, clear, tool, dive, why, meet]
        seconds = min(STEP_SECONDS * model.steps, WALK_SECONDS)
        play = Play("walk", 0, model.steps, seconds, 0.05) if model.steps else None
        return [
            Button("walk", "Play the walk", {"act": "walk"}, play=play, primary=True),
            Button("step", "Step", {"act": "step"}),
            UNDO,
            redo,
            Button("hide-proof", "Hide the proof", {"set": {"proof": "0", "walk": "0"}}),
            clear,
            tool,
            meet,
        ]


def _rows(colors: Ints) -> Iterator[Sequence[Cell]]:
    yield [*(f"i{axis + 1}" for axis in range(colors.ndim)), "color"]
    for index, color in np.ndenumerate(colors):
        yield [*index, text.letter(int(color))]
