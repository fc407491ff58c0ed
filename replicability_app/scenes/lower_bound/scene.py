"""Theorem 4.7, step by step: for δ < 1/(d+1), no accurate algorithm has lists of d."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.engine.scene import Menu, Scene, model_from
from replicability_app.engine.settings import (
    Camera,
    Choice,
    Point,
    Real,
    Scrubbed,
    Switch,
    format_number,
)
from replicability_app.engine.view import Button, Cell, Control, Heading, Play, View
from replicability_app.markup.html import rendered
from replicability_app.scenes.lower_bound import attack, challengers, panels, words
from replicability_app.scenes.lower_bound.algorithm import Rivals
from replicability_app.scenes.lower_bound.model import Model
from replicability_app.scenes.shared import own_boards, painting
from replicability_app.scenes.shared.settings import (
    coins_setting,
    epsilon_setting,
    resized,
    seed_setting,
)

ATTACK = (
    "The search treats an algorithm as a black box, and looks for a [bias](#bias) at which it "
    "needs a long [list](#list). To try your own, call `coins.audit` in Python."
)
STEPS = {
    "color": "1 Color",
    "zoom": "2 Zoom",
    "merge": "3 Merge",
    "overflow": "4 Overflow",
    "bits": "5 Bits",
    "beat": "Try to beat it",
}


class LowerBoundScene(Scene[Model]):
    name, menu = "lower-bound", Menu("Why not fewer", "Lower bound", 22)

    part = Choice("Step", STEPS)
    d = coins_setting(3)
    gap = Real(
        "Distance",
        1e-6,
        panels.MAX_GAP,
        0.03,
        step=1e-6,
        log=True,
        help="How far each of the d+1 biases lies from the meeting point.",
    )
    delta = Real(
        "Risk, δ", 0.001, 0.7, 0.05, step=0.001, help="How often a lab may miss the list of d."
    )
    epsilon = epsilon_setting(0.3, low=0.25, high=0.45)
    bias = Point("Bias to inspect", 0, 1, {"near": "Near the meeting point"})
    ahead = Switch("Show the overflow in every step", False)
    rival = Choice("Algorithm", challengers.NAMES)
    search = Scrubbed("The search", 0, 1, 1, step=0.004)
    seed = seed_setting()
    board = painting.PaintedBoard(
        "Your board", painting.BLANK, kept=True, link_only=True, automatic=True
    )
    camera = Camera()
    boards = own_boards.OwnBoards()

    def normalized(self) -> Self:
        """Unless a link brings a board, the one to beat is the last that the visitor painted."""
        lacking = self.rival == "board" and self.board == painting.BLANK
        board = self.boards.latest if lacking else self.board
        return self.replace(bias=resized(self.bias, self.d, 0.5), board=board)

    def following(self, before: Self) -> Self:
        was_own = self.board == before.boards.latest
        return self.replace(board=self.boards.latest) if was_own else self

    def model(self) -> Model:
        return model_from(Model, self)

    def view(self, model: Model) -> View:
        if self.part == "beat":
            return self._attacked(
                attack.Attack(self.rival, self.seed, self.board, self.delta, self.search)
            )
        d, biases, n = self.d, model.rivals.biases, model.algorithm.tosses
        inspected = biases[0] if isinstance(self.bias, str) else np.array(self.bias)
        bias = Control("bias", inspected.tolist(), sliders=d == 3 and self.part == "color")
        gap = Control("gap")
        delta = Control(
            "delta", marks=[("1/(d+1)", model.threshold, format_number(model.threshold))]
        )
        own = {"color": bias, "zoom": gap, "merge": gap}.get(self.part, delta)
        return View(
            panels=panels.of_step(model, inspected),
            readouts=words.readouts(model),
            verdict=words.verdict(model),
            warning=self.delta >= model.threshold and self.part != "bits",
            key=words.key(model),
            keys={"zoomed": words.key(model), "merging": ()},
            controls=["part", own, "d"],
            more=[*(c for c in (gap, delta, bias) if c is not own), "epsilon", "ahead"],
            buttons=self._buttons(),
            worked=words.worked(model),
            code=f"""\
from itertools import combinations
from replicability_core import ListRounding, coins, costs

rounding = ListRounding({d}, epsilon={self.epsilon})
biases = {biases.tolist()}
exact = [coins.output_distribution(rounding, bias, tosses={n}) for bias in biases]
print("total-variation", max(coins.total_variation(a, b) for a, b in combinations(exact, 2)))
print("least-bits", costs.least_bits({d}, delta={self.delta}))""",
            results=lambda: _rows(model.rivals),
        )

    def _attacked(self, model: attack.Attack) -> View:
        """It is always about two coins."""
        found, play = model.found, Play("search", 0, 1, 7, step=0.004, afresh=True)
        return View(
            panels=attack.panels(model),
            readouts=attack.readouts(model),
            verdict=attack.verdict(model),
            warning=not model.accurate,
            heading=Heading("Try to beat it: can two answers do for two coins?", rendered(ATTACK)),
            controls=["part", "rival", "search"],
            more=["delta", "seed"],
            buttons=[Button("search", "▶ Search", play=play, primary=True)],
            worked=repr(found).splitlines(),
            code=attack.code(model),
            results=lambda: [
                ["coin 1", "coin 2", "share"],
                *np.column_stack([found.outputs, found.probabilities]).tolist(),
            ],
        )

    def _buttons(self) -> list[Button]:
        gap = type(self).gap
        if self.part == "bits":
            start = {"part": "color", "gap": format_number(gap.default)}
            return [
                Button("next-step", "Try to beat it", {"set": {"part": "beat"}}, primary=True),
                Button("start-again", "Start again", {"set": start}),
            ]
        steps = list(STEPS)
        following = {"part": steps[steps.index(self.part) + 1]}
        buttons = [
            Button("next-step", "Next step", {"set": following}, primary=self.part != "merge")
        ]
        if self.part == "merge":
            play = Play("gap", gap.default, 1e-5, 4, step=gap.step, log=True)
            buttons.insert(0, Button("merge", "Slide them together", play=play, primary=True))
        return buttons


def _rows(rivals: Rivals) -> Iterator[Sequence[Cell]]:
    d = rivals.biases.shape[1]
    yield [*(f"coin {i + 1}" for i in range(d)), *(f"P({text.letter(i)})" for i in range(d + 1))]
    yield from np.column_stack([rivals.biases, rivals.shares]).tolist()
