"""A rounding's cells, with the truth, the estimates and the answers, in one to three dimensions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from replicability_app.drawing.axes import Ticks, share_ticks
from replicability_app.drawing.colors import ALERT, CLEAR, INK, MUTED, PAPER, tint
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures import piles
from replicability_app.figures.answers import Answers
from replicability_app.figures.walls import draw_walls
from replicability_core import Rounding

_WHOLE: Ticks = {0: "0", 0.5: "0.5", 1: "1"}
MAX_LETTERS = 12


@dataclass(frozen=True)
class Landing:
    """Where a cloud of estimates lands."""

    rounding: Rounding
    truth: Floats
    estimates: Floats
    answers: Answers
    outside: piles.Mask  # of the ε₀-box

    @cached_property
    def centers(self) -> Floats:
        """Those of the answers' cells."""
        return self.rounding.round(self.answers.points)


def flat_boxes(centers: Floats, radius: float, height: float = 1) -> tuple[Floats, Floats]:
    """Return the corners of boxes in a plane. On a line they become bands about y = 1/2."""
    centers = np.atleast_2d(centers)
    if centers.shape[1] > 1:
        return centers[:, :2] - radius, centers[:, :2] + radius
    middles = np.column_stack([centers, np.full(len(centers), 0.5)])
    return middles - (radius, height / 2), middles + np.array([radius, height / 2])


def flat_plot(
    low: Floats,
    high: Floats,
    titles: Sequence[str],
    ticks: Callable[[Sequence[float]], Ticks] = share_ticks,
    core: float = 0,
) -> Plot:
    x, *rest = map(list, zip(low[:2].tolist(), high[:2].tolist(), strict=True))
    if core and rest:  # as many as if the window were not cropped
        ticks = partial(share_ticks, span=core)
    across = _WHOLE if x == [0, 1] else ticks(x)
    if not rest:
        return Plot(x, (0, 1), titles=(titles[0], ""), x_ticks=across, y_ticks={})
    y, (below, beside) = rest[0], [*titles, ""][:2]
    up = {} if len(titles) == 1 else _WHOLE if x == [0, 1] else ticks(y)
    return Plot(x, y, square=True, titles=(below, beside), x_ticks=across, y_ticks=up, core=core)


def plane(
    landing: Landing,
    low: Floats,
    high: Floats,
    titles: Sequence[str],
    *,
    detail: bool = True,
    balls: Sequence[str] = ("epsilon", "tolerance"),
    walls: bool = True,
    clock: str = "",
    core: float = 0,
) -> Plot:
    """Draw a window on a line, on a plane, or on the slice of the first two axes. With a `clock`,
    the estimates fly to their outputs. With a `core`, it fills any panel, and labels its boxes."""
    rounding, answers = landing.rounding, landing.answers
    plot = flat_plot(low, high, titles, core=core)
    cells = landing.centers
    in_slice = (np.abs(cells - low - 1e-12)[:, 2:] <= rounding.side / 2).all(axis=1)
    if walls:
        with plot.layer("cells"):
            for color, own in answers.groups:
                boxes = flat_boxes(cells[own & in_slice], rounding.side / 2, 1.1)
                plot.boxes(*boxes, tint(color, 0.17 if detail else 0.75))
        with plot.layer("walls"):
            draw_walls(plot, rounding, low, high, 1.5 if detail else 1)
    if "epsilon" in balls:
        with plot.layer("accuracy"):
            plot.boxes(*flat_boxes(landing.truth, rounding.epsilon, 0.94), edge=INK, dash="dash")
    if detail:
        outside = landing.outside & ("tolerance" in balls)
        outputs = on_plane(answers.points)
        piles.draw_cloud(plot, scattered(landing.estimates), outputs, answers, outside, clock)
        if "tolerance" in balls:
            with plot.layer("box"):
                plot.boxes(*flat_boxes(landing.truth, rounding.tolerance, 0.68), edge=INK, width=2)
        _draw_outputs(plot, landing, cells, *_cropped(low, high, core), walls, clock)
    if core:
        _label_boxes(plot, landing, balls, core)
    draw_truth(plot, landing.truth)
    return plot


def _cropped(low: Floats, high: Floats, core: float) -> tuple[Floats, Floats]:
    """Return the part of a window that shows in a panel of any shape."""
    spare = np.maximum(high - low - core, 0) / 2 if core else 0
    return low + spare, high - spare


def _label_boxes(plot: Plot, landing: Landing, balls: Sequence[str], core: float) -> None:
    rounding, truth = landing.rounding, landing.truth
    middle = [*truth[:2].tolist(), 0.5][:2]
    label = partial(plot.labels, size=17, side="top right", movable=True)
    if "tolerance" in balls and rounding.tolerance > core / 20:
        strays = scattered(landing.estimates)[landing.outside]
        with plot.layer("box"):
            if len(strays):  # the ring that is furthest out has the most room, if it is in view
                away = np.abs(strays - middle)[:, : len(truth)].max(axis=1)
                stray = strays[np.where(away < 0.35 * core, away, -away).argmax()]
                label(stray, [f"{len(strays):,} outside"], ALERT, side="bottom")
            label(flat_boxes(truth, rounding.tolerance, 0.68)[1], ["ε₀-box"], pivot=middle)
    if "epsilon" in balls and core / 5 < rounding.epsilon < core / 2:
        with plot.layer("accuracy"):
            corner = flat_boxes(truth, rounding.epsilon, 0.94)[0]
            label(corner, ["within ε of the truth"], pivot=middle)


def on_plane(outputs: Floats) -> Floats:
    """Place outputs in the picture. On a line they stand above the truth's ring."""
    if outputs.shape[1] > 1:
        return outputs[:, :2]
    return np.column_stack([outputs, np.full(len(outputs), 0.76)])


def scattered(estimates: Floats) -> Floats:
    """Spread the estimates on a line over its height, each run always at the same one."""
    if estimates.shape[1] > 1:
        return estimates[:, :2]
    return np.column_stack([estimates, 0.2 + 0.6 * (np.arange(len(estimates)) * 0.618034 % 1)])


def draw_truth(plot: Plot, truth: Floats) -> None:
    place = [*truth[:2].tolist(), 0.5][:2]
    plot.dots(place, CLEAR, 26)  # room for the ring that drags it
    plot.dots(place, INK, 8, "plus", PAPER, 4)
    plot.dots(place, INK, 7, "plus", INK, 2)


def _draw_outputs(
    plot: Plot, landing: Landing, cells: Floats, low: Floats, high: Floats, walls: bool, clock: str
) -> None:
    """Ring each listed output. One beyond the window leaves its letter in its cell instead."""
    answers, points = landing.answers, landing.answers.points
    inside = np.asarray(((points >= low) & (points <= high))[:, :2].all(axis=1))
    places = words = on_plane(points)
    if walls and not inside.all():
        margin = (high - low) / 14
        pulled = np.where(inside[:, None], points, points.clip(low + margin, high - margin))
        inside, words = (landing.rounding.round(pulled) == cells).all(axis=1), on_plane(pulled)
    lettered = _lettered(answers) & inside
    size = min(260 * landing.rounding.side / float(high[0] - low[0]), 32) if walls else 19
    cell = landing.rounding.side * (walls and bool(clock))
    piles.draw_outputs(plot, places, answers, lettered, size, clock, elsewhere=words, cell=cell)


def _lettered(answers: Answers) -> piles.Mask:
    return np.arange(len(answers.points)) < min(answers.listed, MAX_LETTERS)


def solid(
    landing: Landing,
    low: Floats,
    high: Floats,
    titles: Sequence[str],
    *,
    walls: bool = True,
    clock: str = "",
) -> Space:
    """Draw three dimensions as they are: listed cells as tinted glass around the cloud."""
    rounding, answers, truth = landing.rounding, landing.answers, landing.truth
    space, reach = Space(low, high, titles), (high - low)[0] / 2
    cells, listed = landing.centers, np.arange(len(answers.points)) < answers.listed
    with space.layer("cells"):
        for color, own in answers.groups if walls else ():
            lower = np.clip(cells[own & listed] - rounding.side / 2, low, high)
            upper = np.clip(cells[own & listed] + rounding.side / 2, low, high)
            space.boxes(lower, upper, tint(color, 0.06), color, 1.2)
    piles.draw_cloud(space, landing.estimates, answers.points, answers, landing.outside, clock)
    space.boxes(truth - rounding.tolerance, truth + rounding.tolerance, edge=INK, width=1.5)
    if rounding.epsilon <= reach:
        space.boxes(truth - rounding.epsilon, truth + rounding.epsilon, edge=INK, dash="dash")
    space.dots(truth, INK, 9, "diamond")
    inside = np.asarray(((answers.points >= low) & (answers.points <= high)).all(axis=1))
    size = min(100 * rounding.side / reach, 26)
    piles.draw_outputs(space, answers.points, answers, _lettered(answers) & inside, size, clock)
    return space


def bare(landing: Landing, reach: float, titles: Sequence[str]) -> Figure:
    """Draw the cloud about the truth with no cells at all."""
    low, high = landing.truth - reach, landing.truth + reach
    if len(low) < 3:
        return bare_plot(landing, low, high, titles).figure()
    space = Space(low, high, titles)
    space.dots(landing.estimates, MUTED)
    space.dots(landing.truth, INK, 9, "diamond")
    return space.figure()


def bare_plot(
    landing: Landing, low: Floats, high: Floats, titles: Sequence[str], core: float = 0
) -> Plot:
    plot = flat_plot(low, high, titles, core=core)
    plot.dots(scattered(landing.estimates), tint(MUTED, 0.8), 5)
    draw_truth(plot, landing.truth)
    return plot
