"""One coin: wherever the likeliest output changes, it has at most one half."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Integer, Real, format_number
from replicability_app.engine.view import Cell, Control, Handle, Panel, Readout, View
from replicability_app.scenes.one_coin import panels
from replicability_app.scenes.shared.settings import epsilon_setting
from replicability_core import ListRounding, coins


@lru_cache(maxsize=16)
def _path(rounding: ListRounding, tosses: int) -> tuple[coins.PathProbabilities, float]:
    path = coins.path_probabilities(rounding, [0], [1], tosses=tosses)
    return path, coins.unsure_share(rounding, path, tosses=tosses, level=0.95)


class OneCoinScene(Scene):
    name = "one-coin"

    bias = Real("True bias", 0, 1, 0.59, step=0.001, help="The coin's chance of heads.")
    tosses = Integer("Tosses, n", 1, 10**6, 200, log=True, marks=(10, 1000, 10**6))
    epsilon = epsilon_setting(0.2, low=0.05)

    def view(self) -> View:
        rounding = ListRounding(1, epsilon=self.epsilon)
        path, unsure = _path(rounding, self.tosses)
        here = coins.output_probabilities(rounding, path.outputs, [self.bias], tosses=self.tosses)
        likeliest = path.probabilities.max(axis=1)
        dips = path.biases[path.switches, 0]
        highest = float(likeliest[path.switches].max())
        central = round(float(dips[np.abs(dips - 0.55).argmin()]), 9)
        best, top = int(here.argmax()), float(here.max())
        story = f"At bias {self.bias:g} the likeliest output has probability {text.chance(top)}."
        handle = Handle("bias", "True bias", [self.bias], [0], [1], 3, axes=[0], height=top)
        return View(
            panels=[
                Panel(
                    "bars", "Exact probability of each output", story, panels.bars(self, path, here)
                ),
                Panel(
                    "dips",
                    "Probability of the likeliest output, at every bias",
                    f"A curve near 1 that dips {len(dips)} times, each time to 1/2 or less.",
                    panels.curve(self, path, top),
                    strip=0.56,
                    handle=handle,
                ),
            ],
            readouts=[
                Readout(
                    "likeliest", f"chance of output {text.letter(best)}", top, text.chance(top)
                ),
                Readout("highest-dip", "bottom of the highest dip", highest),
                Readout("unsure", "of biases have no 95% output", unsure, f"{unsure:.1%}"),
            ],
            verdict=self._verdict(top),
            warning=self.epsilon >= 0.5,
            key=[
                ("- -", MUTED, "wall between two outputs"),
                ("◆", ALERT, "two outputs tie"),
                *[(text.letter(len(here) - 1), INK, "the last cell's output, clipped to 1")]
                * bool(path.outputs[-1, 0] == 1),
            ],
            controls=[
                Control("bias", marks=[("a tie", central, format_number(central))]),
                "tosses",
                "epsilon",
            ],
            worked=[
                f"With n = {self.tosses:,}, two outputs tie at bias {central:.7g}.",
                f"No dip's bottom is above {highest:.4f}.",
            ],
            code=f"""\
from replicability_core import ListRounding, coins

rounding = ListRounding(1, epsilon={self.epsilon})
exact = coins.output_distribution(rounding, [{self.bias}], tosses={self.tosses})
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
        if top >= 0.95:
            return "One output is all but certain here. Drag the bias into a dip."
        return (
            f"No output is safe here: the likeliest comes {top:.0%} of the time. "
            "More tosses narrow the dips, but never lift them above 1/2."
        )


def _rows(path: coins.PathProbabilities) -> Iterator[Sequence[Cell]]:
    yield ["bias", *(f"P(output = {x:g})" for x in path.outputs[:, 0])]
    yield from np.column_stack([path.biases, path.probabilities]).tolist()
