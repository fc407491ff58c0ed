"""Exact chances of failing, against the δ that allows them."""

from collections.abc import Mapping

from replicability_app import text
from replicability_app.drawing.colors import ALERT, FAINT, INK, tint
from replicability_app.drawing.marks import Figure
from replicability_app.drawing.plot import Plot


def gauge(chances: Mapping[str, float], delta: float) -> Figure:
    top = 0.5 if max(chances.values()) <= 0.5 else 1
    plot = Plot(
        (-0.01 * top, 1.01 * top),
        (len(chances), 0),
        x_ticks={delta: f"δ = {delta:g}"} | ({} if delta == top else {top: f"{top:g}"}),
        y_ticks={},
        framed=False,
        right=4,
    )
    for row, (name, chance) in enumerate(chances.items()):
        plot.boxes([0, row + 0.52], [top, row + 0.92], tint(FAINT, 0.6))
        plot.boxes([0, row + 0.52], [chance, row + 0.92], ALERT)
        plot.line([[delta, row + 0.46], [delta, row + 1]], INK, 3)
        plot.labels([0, row + 0.22], [f"{name}: {text.chance(chance)}"], size=15, side="right")
    return plot.figure()
