"""Probability mass, for the lower bound: distributions that merge, and a bar that overflows."""

from collections.abc import Sequence

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, CLEAR, FAINT, INK, PAPER, series, tint
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.drawing.plot import Plot


def stacks(shares: Floats, names: Sequence[str]) -> Figure:
    """Draw each row of (biases, outputs) probabilities as one stacked column."""
    x = np.arange(len(shares))
    plot = Plot(
        (-0.55, len(x) - 0.45),
        (0, 1),
        x_ticks=dict(zip(x.tolist(), names, strict=True)),
        y_ticks={0: "0", 0.5: "1/2", 1: "1"},
        framed=False,
    )
    tops = np.cumsum(shares, axis=1)
    plot.boxes(
        np.column_stack([x - 0.4, tops[:, -1]]), np.column_stack([x + 0.4, 1 + 0 * x]), FAINT
    )
    for output, (top, share) in enumerate(zip(tops.T, shares.T, strict=True)):
        low, high = np.column_stack([x - 0.4, top - share]), np.column_stack([x + 0.4, top])
        plot.boxes(low, high, tint(series(output), 0.6), PAPER, 2)
        roomy = share > 0.06
        labels = [f"{text.letter(output)} {p:.0%}" for p in share[roomy]]
        plot.labels((low + high)[roomy] / 2, labels, size=17, bold=True)
    return plot.figure()


def overflow(parts: int, each: float, longest: float) -> Figure:
    """Lay equal masses end to end along a bar of capacity 1."""
    ticks = {0.0: "0", 1.0: "1: all there is"}
    plot = Plot((-0.01, longest + 0.01), (0, 1), x_ticks=ticks, y_ticks={}, framed=False)
    for part in range(parts):
        plot.boxes([part * each, 0.1], [(part + 1) * each, 0.9], tint(series(part), 0.6), PAPER, 2)
    if parts * each > 1 + 1e-12:
        plot.boxes([1, 0.04], [parts * each, 0.96], tint(ALERT, 0.2), ALERT, 2.5, "dash")
    plot.boxes([0, 0.04], [1, 0.96], CLEAR, INK, 3.5)
    places = [[(part + 0.5) * each, 0.5] for part in range(parts)]
    labels = [f"{text.letter(part)} {each:.3g}" for part in range(parts)]
    plot.labels(places, labels, size=17, bold=True)
    return plot.figure()
