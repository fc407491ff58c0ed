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
        labels = [f"{text.letter(output)} {text.percent(p)}" for p in share[roomy]]
        plot.labels((low + high)[roomy] / 2, labels, size=17, bold=True)
    return plot.figure()


def _bar(shares: Floats, outputs: Sequence[int], longest: float, top: float = 1) -> Plot:
    """Lay the outputs' shares end to end along a bar of capacity 1."""
    ticks = {0.0: "0", 1.0: "1"}
    plot = Plot((-0.01, longest + 0.01), (0, top), x_ticks=ticks, y_ticks={}, framed=False)
    ends = np.cumsum(shares)
    for output, share, end in zip(outputs, shares, ends, strict=True):
        plot.boxes([end - share, 0.1], [end, 0.9], tint(series(output), 0.6), PAPER, 2)
        plot.labels([end - share / 2, 0.5], [text.letter(output)], size=20, bold=True)
    plot.boxes([0, 0.04], [1, 0.96], CLEAR, INK, 3.5)
    return plot


def overflow(shares: Floats, longest: float) -> Figure:
    """Draw the shares of outputs A, B, …, and mark whatever does not fit into 1."""
    plot = _bar(shares, range(len(shares)), longest)
    if shares.sum() > 1 + 1e-12:
        plot.boxes([1, 0.04], [shares.sum(), 0.96], tint(ALERT, 0.2), ALERT, 2.5, "dash")
    return plot.figure()


def shortened(shares: Floats, outputs: Sequence[int], promised: float, longest: float) -> Figure:
    """Draw the shares that stay on a list, which reach past the promised share, and the rest."""
    plot, held = _bar(shares, outputs, longest, 1.25), shares.sum()
    plot.boxes([held, 0.1], [1, 0.9], FAINT)
    plot.labels([(held + 1) / 2, 0.5], ["off"], size=20, bold=True)
    plot.line([[promised, 0], [promised, 1.04]], INK, 3, "dash")
    plot.labels([promised, 1.04], ["promised: 1−δ"], size=16, side="top", bold=True)
    return plot.figure()
