"""One coin: wherever the likeliest output changes, it has at most one half."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Integer, Real
from replicability_app.engine.view import Cell, Control, Handle, Panel, Readout, View
from replicability_app.scenes.one_coin import panels
from replicability_app.scenes.shared.settings import epsilon_setting
from replicability_core import ListRounding, coins

SURE = 0.95


@lru_cache(maxsize=16)
def _path(rounding: ListRounding, tosses: int) -> tuple[coins.PathProbabilities, float]:
    path = coins.path_probabilities(rounding, [0], [1], tosses=tosses)
    return path, coins.unsure_share(rounding, path, tosses=tosses, level=SURE)


class OneCoinScene(Scene):
    name = "one-coin"

    bias = Auto(
        Real(
            "True bias",
            0,
            1,
            0.59,
            step=0.001,
            help="The coin's chance of heads. “tie” stays on a tie as n and ε change.",
        ),
        "tie",
        following=False,
    )
    tosses = Integer("Tosses, n", 1, 10**6, 200, log=True, marks=(10, 1000, 10**6))
    epsilon = epsilon_setting(0.2, low=0.05)

    def view(self) -> View:
        rounding = ListRounding(1, epsilon=self.epsilon)
        path, unsure = _path(rounding, self.tosses)
        likeliest = path.probabilities.max(axis=1)
        dips = path.biases[path.switches, 0]
        highest = float(likeliest[path.switches].max())
        wall = round(0.56 / self.epsilon) * self.epsilon  # one wall, whatever n is
        tie = round(float(dips[np.abs(dips - wall).argmin()]), 9)
        bias = tie if self.bias is None else self.bias
        here = coins.output_probabilities(rounding, path.outputs, [bias], tosses=self.tosses)
        best, top = int(here.argmax()), float(here.max())
        story = f"At bias {bias:g} the likeliest output has probability {text.chance(top)}."
        handle = Handle("bias", "True bias", [bias], [0], [1], 3, axes=[0], height=top)
        key = [
            ("|", INK, "true bias"),
            ("- -", MUTED, "wall between two cells"),
            ("◆", ALERT, "two outputs tie"),
        ]
        if path.outputs[-1, 0] == 1:
            key.append((text.letter(len(here) - 1), INK, "the last cell's output is 1"))
        return View(
            panels=[
                Panel(
                    "bars",
                    "Exact probability of each output",
                    story,
                    panels.bars(self, path, bias, here),
                ),
                Panel(
                    "dips",
                    "Probability of the likeliest output, at every bias",
                    f"The curve has {text.counted(len(dips), 'dip')} to 1/2 or less.",
                    panels.curve(self, path, bias, top),
                    strip=0.56,
                    handle=handle,
                ),
            ],
            readouts=[
                Readout(
                    "likeliest",
                    f"chance of the likeliest output, {text.letter(best)}",
                    top,
                    text.chance(top),
                ),
                Readout("highest-dip", "bottom of the highest dip", highest),
                Readout(
                    "unsure", "of biases give no output a 95% chance", unsure, text.percent(unsure)
                ),
            ],
            verdict=self._verdict(top),
            warning=self.epsilon >= 0.5,
            key=key,
            controls=[Control("bias", bias, marks=[("a tie", tie, "tie")]), "tosses", "epsilon"],
            worked=[
                f"With n = {self.tosses:,}, two outputs tie at bias {tie:.7g}.",
                f"The bottom of the highest dip is at {highest:.4f}.",
            ],
            code=f"""\
from replicability_core import ListRounding, coins

rounding = ListRounding(1, epsilon={self.epsilon})
exact = coins.output_distribution(rounding, [{bias}], tosses={self.tosses})
path = coins.path_probabilities(rounding, [0], [1], tosses={self.tosses})
print("likeliest", exact.probabilities[0])
print("highest-dip", path.probabilities[path.switches].max())""",
            results=lambda: _rows(path),
        )

    def _verdict(self, top: float) -> str:
        if self.epsilon >= 0.5:
            return (
                "The claim needs ε < 1/2. This algorithm still splits, but one that always "
                "answers 1/2 would now be accurate enough."
            )
        if self.bias is None:
            return (
                f"With {text.counted(self.tosses, 'toss', 'tosses')}, two outputs tie here, so "
                "neither has more than 1/2. Change n: the tie may move, but it never goes away."
            )
        if top >= SURE:
            return (
                "At this bias, one output has a chance of at least 95%. That is no cure, because "
                "the dips are still there: choose “a tie” to stand in one."
            )
        return (
            f"Labs split here: the likeliest output has a chance of {text.beside(100 * top, 95)}%. "
            "More tosses narrow the dips, but never lift their bottoms above 1/2."
        )


def _rows(path: coins.PathProbabilities) -> Iterator[Sequence[Cell]]:
    yield ["bias", *(f"P(output = {x:g})" for x in path.outputs[:, 0])]
    yield from np.column_stack([path.biases, path.probabilities]).tolist()
