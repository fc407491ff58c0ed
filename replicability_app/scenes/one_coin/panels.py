"""The outputs of one bias, and the likeliest output of every bias."""

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, CLEAR, INK, MUTED, PAPER, SERIES, series, tint
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.drawing.plot import Plot
from replicability_app.scenes.one_coin.model import Model
from replicability_core import coins

_SHARES = {0: "0", 0.5: "1/2", 1: "1"}


_BIASES = {x / 5: f"{x / 5:g}" for x in range(6)}


_X = (-0.03, 1.03)


def _frame(model: Model, top: float, title: str) -> Plot:
    plot = Plot(
        _X,
        (0, top),
        titles=(title, ""),
        x_ticks=_BIASES,
        y_ticks=_SHARES,
        framed=False,
        grid=True,
    )
    walls = np.arange(0, 1 + 1e-9, model.epsilon)[1:]
    plot.segments([[[x, 0], [x, 1]] for x in walls], tint(MUTED, 0.7), 1, "dash")
    return plot


def bars(model: Model, path: coins.PathProbabilities, bias: float, here: Floats) -> Figure:
    plot, x = _frame(model, 1.08, "output"), path.outputs[:, 0]
    half = min(0.3 * model.epsilon, 0.05)
    for i in np.flatnonzero(here > 1e-4).tolist():
        plot.boxes([x[i] - half, 0], [x[i] + half, here[i]], series(i))
    plot.line([[bias, 0], [bias, 1]], INK, 2.5)
    plot.dots([bias, 1], CLEAR, 26)  # room for the ring that drags it
    order = np.argsort(-here)  # where labels crowd, the likeliest outputs keep theirs
    shares = order[(here[order] >= 0.005) & (model.epsilon >= 0.08)]
    plot.labels(
        np.column_stack([x, 0 * x])[order],
        list(map(text.letter, order.tolist())),
        size=17,
        side="top",
        bold=True,
    )
    tops = np.column_stack([x, np.maximum(here, 0.08)])[shares]  # clear of the letter
    plot.labels(
        tops, list(map(text.percent, here[shares].tolist())), size=16, side="top", movable=True
    )
    return plot.figure()


def curve(model: Model, path: coins.PathProbabilities, bias: float, top: float) -> Figure:
    plot = _frame(model, 1.08, "true bias")
    points = np.column_stack([path.biases[:, 0], path.probabilities.max(axis=1)])
    plot.line(points, SERIES[0], 3)
    plot.dots(points[path.switches], ALERT, 8, "diamond")
    plot.dots([bias, top], INK, 10, edge=PAPER)
    return plot.figure()
