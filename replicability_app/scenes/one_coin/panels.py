"""The outputs of one bias, and the likeliest output of every bias."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, PAPER, SERIES, series, tint
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.drawing.plot import Plot
from replicability_core import coins

if TYPE_CHECKING:
    from replicability_app.scenes.one_coin.scene import OneCoinScene


_SHARES = {0: "0", 0.5: "1/2", 1: "1"}


_BIASES = {x / 5: f"{x / 5:g}" for x in range(6)}


_X = (-0.03, 1.03)


def _frame(scene: "OneCoinScene", top: float, title: str) -> Plot:
    plot = Plot(
        _X,
        (0, top),
        titles=(title, ""),
        x_ticks=_BIASES,
        y_ticks=_SHARES,
        framed=False,
        grid=True,
    )
    walls = np.arange(0, 1 + 1e-9, scene.epsilon)[1:]
    plot.segments([[[x, 0], [x, 1]] for x in walls], tint(MUTED, 0.7), 1, "dash")
    return plot


def bars(scene: "OneCoinScene", path: coins.PathProbabilities, bias: float, here: Floats) -> Figure:
    plot, x = _frame(scene, 1.22, ""), path.outputs[:, 0]
    half = min(0.3 * scene.epsilon, 0.05)
    for i in np.flatnonzero(here > 1e-4).tolist():
        plot.boxes([x[i] - half, 0], [x[i] + half, here[i]], series(i))
    plot.line([[bias, 0], [bias, 1]], INK, 2.5)
    order = np.argsort(-here)  # where labels crowd, the likeliest outputs keep theirs
    names = [
        f"{text.letter(i)} {text.percent(here[i])}"
        if here[i] >= 0.005 and scene.epsilon >= 0.08
        else text.letter(i)
        for i in order.tolist()
    ]
    plot.labels(np.column_stack([x, here])[order], names, size=17, side="top", bold=True)
    return plot.figure()


def curve(scene: "OneCoinScene", path: coins.PathProbabilities, bias: float, top: float) -> Figure:
    plot = _frame(scene, 1.08, "true bias")
    points = np.column_stack([path.biases[:, 0], path.probabilities.max(axis=1)])
    plot.line(points, SERIES[0], 3)
    plot.dots(points[path.switches], ALERT, 8, "diamond")
    plot.dots([bias, top], INK, 10, edge=PAPER)
    return plot.figure()
