"""One coin: wherever the likeliest output changes, it has at most one half."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.engine.scene import Menu, Scene
from replicability_app.engine.settings import Auto, Integer, Real
from replicability_app.engine.view import Button, Cell, Control, Handle, Panel, Readout, View
from replicability_app.figures import stories
from replicability_app.scenes.one_coin import panels, words
from replicability_app.scenes.one_coin.model import Model, make_model
from replicability_app.scenes.shared.comparable import Comparable
from replicability_app.scenes.shared.settings import epsilon_setting
from replicability_core import coins


class OneCoinScene(Scene[Model], Comparable):
    name, menu = "one-coin", Menu("Why not fewer", "One coin", 20)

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

    def model(self) -> Model:
        return make_model(self.epsilon, self.tosses, self.bias)

    def view(self, model: Model) -> View:
        path, unsure, bias, here = model.path, model.unsure, model.bias, model.here
        best, top, tie, highest = int(here.argmax()), float(here.max()), model.tie, model.highest
        dips = len(path.biases[path.switches])
        story = f"At bias {bias:g} the likeliest output has probability {text.chance(top)}."
        places = [text.number(x) for x in path.biases[path.switches, 0][: stories.MAX_TOLD]]
        handle = Handle("bias", "True bias", [bias], [0], [1], 3, axes=[0], height=top)
        truth, wall = ("|", INK, "true bias"), ("- -", MUTED, "wall between two cells")
        tied = ("◆", ALERT, "two outputs tie")
        last = [(text.letter(len(here) - 1), INK, "the last cell's output is 1")]
        last = last if path.outputs[-1, 0] == 1 else []
        return View(
            panels=[
                Panel(
                    "bars",
                    "Exact probability of each output",
                    story,
                    panels.bars(model, path, bias, here),
                    handle=replace(handle, label="True bias, among the outputs", height=1),
                ),
                Panel(
                    "dips",
                    "Probability of the likeliest output, at every bias",
                    "A curve shows the likeliest output's chance, for biases from 0 to 1. It has "
                    f"{text.counted(dips, 'dip')} to 1/2 or less"
                    + f", at {stories.listed(places, dips)}" * bool(dips)
                    + ".",
                    panels.curve(model, path, bias, top),
                    weight=1.3,
                    main=True,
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
            verdict=words.verdict(model, top, tied=self.bias is None),
            warning=self.epsilon >= 0.5,
            key=[truth, wall, tied, *last],
            keys={"bars": [truth, wall, *last], "dips": [("●", INK, "true bias"), wall, tied]},
            controls=[
                Control("bias", bias, marks=[("a tie", tie, "tie")], snaps=False),
                "tosses",
                "epsilon",
            ],
            buttons=[Button("tie", "Stand on a tie", {"set": {"bias": "tie"}}, primary=True)],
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


def _rows(path: coins.PathProbabilities) -> Iterator[Sequence[Cell]]:
    yield ["bias", *(f"P(output = {x:g})" for x in path.outputs[:, 0])]
    yield from np.column_stack([path.biases, path.probabilities]).tolist()
