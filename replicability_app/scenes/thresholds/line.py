"""The lower bound for d = 1, where a threshold is one number and error is distance."""

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, PAPER, series, tint
from replicability_app.drawing.marks import Figure, Floats, Ints
from replicability_app.drawing.plot import Plot

_TICKS = {0: "0", 0.5: "0.5", 1: "1"}


def ends_figure(epsilon: float) -> Figure:
    """Draw each hypothesis's error on the targets 0 and 1, and where either is small enough."""
    titles, y_ticks = ("hypothesis", "error"), {**_TICKS, epsilon: "ε"}
    plot = Plot((0, 1), (0, 1), square=True, titles=titles, x_ticks=_TICKS, y_ticks=y_ticks)
    plot.boxes([(0.0, 0), (1 - epsilon, 0)], [(epsilon, 1), (1.0, 1)], tint(MUTED, 0.2))
    plot.curve([0, 1], epsilon, ALERT, 2, "dash")
    plot.segments([[[0, 0], [1, 1]], [[0, 1], [1, 0]]], INK, 3)
    plot.labels([0.8, 0.86], ["on s = 0"], size=16, side="left", bold=True)
    plot.labels([0.2, 0.86], ["on t = 1"], size=16, side="right", bold=True)
    plot.labels([0.5, epsilon / 2], ["too far from both"], size=16)
    return plot.figure()


def steps_figure(targets: Floats, learned: Floats, coloring: Ints, meeting: Floats) -> Figure:
    """Draw the hypothesis of each target as a staircase, with the jump at the meeting point."""
    low, margin = targets[0], (1 - targets[0]) / 8
    heights = min(low, learned.min()) - margin / 2, 1 + margin
    plot = Plot((low, 1), heights, titles=("target", "hypothesis"))
    plot.line([[low, low], [1, 1]], MUTED, 1.5, "dash")
    jumps = np.flatnonzero(np.diff(coloring))
    edges = np.concatenate([[low], (targets[jumps] + targets[jumps + 1]) / 2, [1]])
    for first, left, right in zip([0, *jumps + 1], edges, edges[1:], strict=False):
        color, height = int(coloring[first]), learned[first]
        plot.boxes([left, heights[0]], [right, height], tint(series(color), 0.2))
        plot.curve([left, right], height, series(color), 5)
        letter = text.letter(color)
        plot.labels([(left + right) / 2, height + margin / 2], [letter], size=18, bold=True)
    for place in meeting[:, 0]:
        step = learned[np.searchsorted(targets, place) + np.array([-1, 0])]
        plot.curve(place, step, INK, 2.5)
        plot.dots([place, step.mean()], INK, 12, edge=PAPER)
    return plot.figure()
