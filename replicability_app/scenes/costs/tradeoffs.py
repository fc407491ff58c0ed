"""The plots of what replicability costs. Axes carry logarithms, since 2^1000 outgrows a float."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from replicability_app import text
from replicability_app.drawing.axes import decades
from replicability_app.drawing.colors import ALERT, INK, MUTED, PAPER, SERIES, Color, tint
from replicability_app.drawing.marks import Dash, Figure, Floats
from replicability_app.drawing.plot import Plot
from replicability_app.scenes.costs.curves import Curve, draw_named

METHOD_STYLES: dict[str, tuple[Color, Dash]] = {
    "plain": (MUTED, "solid"),
    "grid": (SERIES[1], "solid"),
    "blocks": (SERIES[3], "solid"),
    "secluded": (SERIES[0], "solid"),
    "tight": (SERIES[4], "dash"),
    "certificate": (SERIES[2], "solid"),
    "random shift": (SERIES[5], "dash"),
    "at least": (ALERT, "dot"),
}
FAILURE_STYLES: Sequence[tuple[Color, Dash]] = (
    (MUTED, "dot"),
    (SERIES[0], "solid"),
    (SERIES[1], "solid"),
    (SERIES[2], "solid"),
)
FAILURE_FLOOR = -6


def _style(name: str) -> tuple[Color, Dash]:
    return METHOD_STYLES.get(name, (INK, "dash"))


def growth(
    ds: Sequence[int], values: Mapping[str, Sequence[int]], d: int, *, log: bool = True
) -> Figure:
    """Plot a cost against the number of coins, with a dot at d."""
    x = np.log10(ds)
    curves = [
        Curve(name, x, [math.log10(v) if log else v for v in series], *_style(name))
        for name, series in values.items()
    ]
    y = (0, 1.04 * max(1, *(float(np.asarray(curve.y).max()) for curve in curves)))
    plot = Plot(
        (0, x[-1]),
        y,
        titles=("coins, d", ""),
        x_ticks=decades(0, x[-1], 3),
        y_ticks=decades(*y, 6) if log else None,
        grid=True,
        right=18 + 8 * max(map(len, values)),
    )
    plot.line([[math.log10(d), 0], [math.log10(d), y[1]]], MUTED, 1, "dash")
    draw_named(plot, curves, x[-1], y, marked=ds.index(d))
    return plot.figure()


def _list_ticks(top: float) -> dict[float, str]:
    """Round list sizes k, at their heights log(1 + log k). The roundest come first, and the others
    where there is room."""
    ticks: dict[float, str] = {}
    for k in (1, 10, 1000, 10**10, 10**30, 10**100, 10**300, 100, 10**6, 3, 2, 4, 30, 5):
        height = math.log10(1 + math.log10(k))
        if height <= top and all(abs(height - other) > top / 10 for other in ticks):
            ticks[height] = f"{k:,}" if k <= 1000 else text.power(10, round(math.log10(k)))
    return dict(sorted(ticks.items()))


def frontier(
    points: Floats, chosen: Floats, bound: Floats, shortest: float, widest: float
) -> Figure:
    """Plot (log ρ, log k) of block sizes, with the ruled-out regions below them.

    The height is the logarithm of log k, or the grid's 2^d would flatten all else. `bound` is
    the volume bound as (log ρ, log k); a list of log-size `shortest` ends at log ρ = `widest`.
    """

    def lifted(logs: Floats) -> Floats:
        return np.column_stack([logs[..., 0], np.log10(1 + logs[..., 1])])

    x = (points[:, 0].min() - 0.3, math.log10(0.5) + 0.12)
    top, floor = 1.12 * lifted(points)[:, 1].max(), math.log10(1 + shortest)
    y_ticks = _list_ticks(top)
    radii = (
        (0.001, 0.003, 0.01, 0.03, 0.1, 0.5)
        if x[0] < -2
        else (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
    )
    x_ticks = {math.log10(r): f"{r:g}" for r in radii}
    titles = ("probe radius ρ (a smaller one uses more tosses)", "list size k (log log scale)")
    x_ticks = {at: label for at, label in x_ticks.items() if at >= x[0]}
    plot = Plot(x, (0, top), titles=titles, x_ticks=x_ticks, y_ticks=y_ticks, grid=True)
    plot.boxes([x[0], 0], [x[1], floor], tint(ALERT, 0.13))
    under = lifted(bound)
    plot.polygons([[[under[0, 0], 0], *under, [under[-1, 0], 0]]], tint(ALERT, 0.13), ALERT, 1.5)
    plot.line([[x[0], floor], [x[1], floor]], ALERT, 1.5)
    plot.line([[widest, floor], [x[1], floor]], ALERT, 7)
    plot.labels([x[0], 0.85 * floor], ["ruled out: k < d+1"], ALERT, 16, "right")
    plot.labels([x[1], 0.07 * top], ["ruled out: k < (1+2ρ)ᵈ"], ALERT, 16, "left")
    curve = lifted(points)
    plot.line(curve, SERIES[0], 3)
    plot.dots(curve, SERIES[0], 7)
    names = ["grid", "secluded"] if len(curve) > 1 else ["grid = secluded"]
    ends = curve[[0, -1][: len(names)]] + np.array([0, top / 50])
    plot.labels(ends, names, size=17, side="top left", bold=True)
    plot.dots(lifted(chosen), INK, 16, edge=PAPER, width=2)
    return plot.figure()


def failures(sizes: Floats, chances: Iterable[Floats], delta: float) -> Figure:
    """Plot chances of failing against n. Each is numbered where it crosses its own height."""
    x, level = np.log10(sizes), math.log10(delta)
    plot = Plot(
        (x[0], x[-1]),
        (FAILURE_FLOOR, 0.25),
        titles=("tosses per coin, n", "chance of failing"),
        x_ticks=decades(x[0], x[-1]),
        y_ticks=decades(FAILURE_FLOOR, 0, 7),
        grid=True,
    )
    plot.line([[x[0], level], [x[-1], level]], INK, 2, "dash")
    plot.labels([x[0], level - 0.22], [f"δ = {delta:g}"], size=17, side="right")
    for number, (values, (color, dash)) in enumerate(zip(chances, FAILURE_STYLES, strict=True), 1):
        y = np.log10(np.maximum(values, 1e-30))
        plot.curve(x, y, color, 3, dash)
        height = -1.0 - 0.8 * number
        last = min(int(np.flatnonzero(y >= height).max(initial=0)), len(x) - 2)
        badge = [np.interp(-height, -y[last : last + 2], x[last : last + 2]), height]
        plot.dots(badge, PAPER, 24, edge=color, width=3)
        plot.labels(badge, [str(number)], bold=True)
    return plot.figure()
