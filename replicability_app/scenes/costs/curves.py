"""Curves that carry their own names, so that no legend or color is needed to tell them apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_app.drawing.colors import PAPER, Color
from replicability_app.drawing.marks import Dash
from replicability_app.drawing.plot import Plot


@dataclass(frozen=True)
class Curve:
    name: str
    x: ArrayLike
    y: ArrayLike
    color: Color
    dash: Dash = "solid"


def draw_named(
    plot: Plot, curves: Sequence[Curve], right: float, y: Sequence[float], marked: int | None = None
) -> None:
    """Draw curves, with a dot at index `marked`, and their names apart in the right margin."""
    ends = []
    for curve in curves:
        points = np.column_stack(np.broadcast_arrays(curve.x, curve.y))
        plot.line(points, curve.color, 3, curve.dash)
        if marked is not None:
            plot.dots(points[marked], curve.color, 11, edge=PAPER)
        ends.append(points[-1, 1])
    order, gap = np.argsort(ends, kind="stable"), (y[1] - y[0]) / 17
    ranks = gap * np.arange(len(curves))
    heights = np.maximum.accumulate(np.clip(np.array(ends)[order], y[0], y[1]) - ranks)
    heights = np.minimum(heights, y[1] - ranks[-1]) + ranks
    places = np.column_stack([np.full(len(curves), right), heights])
    plot.labels(
        places, [curves[i].name for i in order], side="right", gaps=4 * (marked is not None)
    )
