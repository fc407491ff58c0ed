"""Bars of how often each answer came, beside how often it should."""

from collections.abc import Sequence

import numpy as np

from replicability_app.drawing.colors import ALERT, INK, MUTED, Color, series
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.drawing.plot import Plot
from replicability_app.figures.answers import Answers

MAX_BARS = 64


def bars(
    letters: Sequence[str],
    colors: Sequence[Color],
    shares: Floats,
    captions: Sequence[str],
    exact: Floats | None = None,
) -> Figure:
    """Draw one horizontal bar a share, with a tick at its exact value."""
    rows = np.arange(len(letters), dtype=np.float64)
    longest = max(shares.max(), 0 if exact is None else exact.max())
    top = next((t for t in (0.02, 0.05, 0.1, 0.2, 0.6) if longest <= 0.97 * t), 1.0)
    spare = max(0, 4 - len(rows)) / 2
    plot = Plot(
        (-0.26 * top, 1.3 * top),
        (len(rows) - 0.5 + spare, -0.5 - spare),
        x_ticks={x: f"{x:.0%}" for x in (0, top / 2, top)},
        y_ticks={},
        framed=False,
        right=2,
    )
    plot.line([[0, -0.5], [0, len(rows) - 0.5]], MUTED, 1)
    for color in dict.fromkeys(colors):
        own = np.array(colors) == color
        low, high = [0 * shares, rows - 0.33], [shares, rows + 0.33]
        plot.boxes(np.transpose(low)[own], np.transpose(high)[own], color)
    ends = shares
    if exact is not None:
        ends = np.maximum(shares, exact)
        plot.segments(np.transpose([[exact, exact], [rows - 0.46, rows + 0.46]]), INK, 3)
    every = slice(None, None, -(-len(rows) // 18))
    places = np.column_stack([0 * rows, rows])
    plot.labels(places[every], letters[every], size=17, side="left", bold=True)
    if len(rows) <= 18:
        plot.labels(np.column_stack([ends, rows]), captions, side="right")
    return plot.figure()


def answer_bars(answers: Answers, exact: Floats | None = None, off_list: float = 0) -> Figure:
    """Draw the listed answers, and one bar for all the rest if it would show."""
    shown = min(answers.listed, MAX_BARS)
    letters, counts = answers.letters[:shown], answers.counts[:shown].tolist()
    colors = [series(name) for name in answers.names[:shown]]
    expected = [] if exact is None else exact[:shown].tolist()
    if answers.strays or off_list > 0.002 or not shown:
        letters.append("off")
        colors.append(ALERT)
        counts.append(answers.strays)
        expected.append(off_list)
    shares = np.array(counts) / max(len(answers.of_run), 1)
    marks = None if exact is None else np.array(expected)
    return bars(letters, colors, shares, [f"{count:,}" for count in counts], marks)
