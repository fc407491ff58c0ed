"""The same experiment three ways: unrounded, on a grid, on the secluded partition."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from replicability_app import text
from replicability_app.engine.scene import Menu, model_from
from replicability_app.engine.settings import Clock, Point, Switch
from replicability_app.engine.view import Button, Cell, Control, Readout, View
from replicability_app.figures.cells import Landing
from replicability_app.scenes.home import panels, words
from replicability_app.scenes.home.model import LABS, ROWS_FROM, Model
from replicability_app.scenes.home.opening import STORY, WATCH, Opening, story
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.collapse import ROUND, Zooming, rounding_clock, zoom_hold
from replicability_app.scenes.shared.lens import lens_setting
from replicability_app.scenes.shared.settings import (
    coins_setting,
    delta_setting,
    epsilon_setting,
    resized,
)

LEARN = Button("learn", "Learn how it works →", goes="learn")


class HomeScene(shared.Tossing[Model], Zooming[Model]):
    name, menu = "home", Menu("", "Start", 0)

    d = coins_setting(20)
    epsilon = epsilon_setting()
    delta = delta_setting()
    offset = Point(
        "Shift of the bias",
        -1,
        1,
        {"hardest": "Hardest", "random": "Random"},
        help="How far each method's true bias lies from its own hardest one. Drag any ring.",
    )
    lens = lens_setting(-1)
    round = rounding_clock(ROWS_FROM)
    rows_from = ROWS_FROM
    close = Switch("Fill the window with the cloud", False, framing=True)
    story = Clock("One lab's run", 1, step=0.002, private=True)
    told = Switch("Draw one lab's run", True, private=True)

    def replace(self, **values: Any) -> Self:
        """Once the labs change, one lab's run is drawn again only when it is asked for."""
        if any(
            values.get(name, self.values[name]) != self.values[name]
            for name in ("d", "epsilon", "delta", "offset", "seed")
        ):
            values.setdefault("told", False)
        return super().replace(**values)

    def normalized(self) -> Self:
        lens = "follow" if isinstance(self.offset, str) else resized(self.lens, self.d, 0)
        return self.replace(offset=resized(self.offset, self.d, 0), lens=lens)

    def model(self) -> Model:
        return model_from(Model, self)

    def view(self, model: Model) -> View:
        grid, secluded, n, offset, ways = (
            model.grid,
            model.secluded,
            model.n,
            model.shift,
            model.ways,
        )
        return View(
            panels=[panels.panel(model, way) for way in ways],
            readouts=[
                _readout("unrounded-outputs", f"from {LABS} labs", ways["unrounded"], None),
                _readout("grid-outputs", "on a grid", ways["grid"], grid.list_size),
                _readout("distinct-outputs", "on bricks", ways["secluded"], secluded.list_size),
                Readout("tosses", f"{text.noun(n, 'toss', 'tosses')} per coin", n),
            ],
            verdict=words.verdict(
                model, grid.list_size, ways["grid"].answers.strays + ways["secluded"].answers.strays
            ),
            key=shared.BANDS_KEY if self.d >= ROWS_FROM else (),
            keys=dict.fromkeys(ways, shared.BANDS_KEY)
            if self.d >= ROWS_FROM
            else shared.keys_alone(ways["secluded"], grid=False, secluded=True),
            controls=["d", "epsilon", "delta", "round"],
            more=[STORY, Control("offset", offset.tolist()), "seed"],
            parts=[
                Opening([WATCH, ROUND], story(model) if self.told else None, {"set": {"told": "1"}})
            ],
            hold=zoom_hold(model),
            facts={"grid-list-size": text.count(grid.list_size)},
            buttons=[ROUND, WATCH, *self.drawing_buttons(self.offset), LEARN],
            worked=[
                f"The grid's list: 2ᵈ = {text.count(grid.list_size)}. "
                f"The bricks' list: d+1 = {secluded.list_size}.",
                shared.sample_size_formula(secluded, self.delta),
            ],
            code=words.code(model, offset),
            results=lambda: _rows(ways),
        )


def _readout(name: str, where: str, landing: Landing, most: int | None) -> Readout:
    answers = landing.answers
    off = int(np.count_nonzero(answers.counts[answers.listed :]))
    note = f"{off} off the list" if off else f"list of {text.count(most)} at most" if most else ""
    return Readout(
        name, f"{text.noun(answers.seen, 'answer')} {where}", answers.seen, note=note, more=True
    )


def _rows(ways: dict[str, Landing]) -> Iterator[Sequence[Cell]]:
    yield ["method", "lab", *(f"coin {i + 1}" for i in range(len(ways["grid"].truth)))]
    for way, landing in ways.items():
        for lab, answer in enumerate(landing.answers.points[landing.answers.of_run].tolist(), 1):
            yield [way, lab, *answer]
