"""Thresholds, as boxes that grow from the origin."""

import numpy as np

from replicability_app.drawing.colors import ALERT, CLEAR, INK, MUTED, PAPER, SERIES, Color, tint
from replicability_app.drawing.marks import Dash, Figure, Floats
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.answers import Answers
from replicability_app.figures.boards import Mask
from replicability_app.figures.cells import MAX_LETTERS, flat_plot, scattered

_APART = 0.02  # corners closer than this to the true one leave no room for their letters


def unit_plot(d: int) -> Plot:
    return flat_plot(np.zeros(min(d, 2)), np.ones(min(d, 2)), ["x"] if d == 1 else ["x₁", "x₂"])


def _corners(thresholds: Floats) -> Floats:
    """On a line, a threshold is drawn as a box of full height."""
    rows = np.atleast_2d(thresholds)
    return np.column_stack([rows, np.ones(len(rows))])[:, :2]


def draw_outlines(
    plot: Plot, thresholds: Floats, color: Color, width: float, dash: Dash = "solid"
) -> None:
    """Start at the window's edge: a browser works out even the dashes that it does not show."""
    corners = _corners(thresholds)
    outlines = np.stack([corners * (0, 1), corners, corners * (1, 0)], axis=1)
    edge = np.minimum([axis.start for axis in plot.figure().axes], corners[:, None])
    plot.segments(np.maximum(outlines, edge), color, width, dash)


def draw_disagreement(plot: Plot, s: Floats, t: Floats) -> None:
    """Shade what lies in one box and not in the other."""
    both = np.concatenate([_corners(s), _corners(t)])
    (left, bottom), (right, top) = both.min(axis=0), both.max(axis=0)
    wider = both[both[:, 0].argmax()]
    plot.boxes([[left, 0], [0, bottom]], [[right, wider[1]], [left, top]], tint(ALERT, 0.22))


def hypotheses_figure(
    target: Floats,
    examples: Floats,
    hypotheses: Floats,
    answers: Answers | None,
    worst: Floats,
    reach: float = 0,
) -> Figure:
    """Draw labeled examples and a hypothesis an answer; with no answers, a blur of them all.
    With a `reach`, draw only that far around the true corner."""
    positive = np.asarray((examples <= target).all(axis=1))
    if len(target) == 3:
        if reach:
            return _solid_corner(target, hypotheses, answers, reach)
        return _solid(target, examples, positive, hypotheses, answers)
    plot = flat_plot(target - reach, target + reach, ["x₁"]) if reach else unit_plot(len(target))
    draw_disagreement(plot, target, worst)
    plot.dots(scattered(examples)[positive], tint(MUTED, 0.9), 6)
    plot.dots(scattered(examples)[~positive], CLEAR, 6, edge=tint(MUTED, 0.7), width=1)
    if answers is None:
        for part in np.array_split(hypotheses, 8):  # where parts overlap, the blur darkens
            draw_outlines(plot, part, tint(SERIES[0], 0.22), 1)
    else:
        places = _corners(hypotheses) if len(target) > 1 else _corners(hypotheses) * (1, 0.92)
        lettered = np.arange(len(places)) < min(answers.listed, MAX_LETTERS)
        gaps, reached = np.abs(hypotheses - target).max(axis=1), answers.counts > 0
        lettered &= (gaps <= reach) if reach else (gaps.max() > _APART)
        for color, own in answers.groups:
            with plot.layer("learned"):
                draw_outlines(plot, hypotheses[own & reached], color, 3)
            draw_outlines(plot, hypotheses[own & ~reached], tint(color, 0.6), 1.5, "dot")
            plot.dots(places[own & lettered & reached], PAPER, 24, edge=color, width=3)
        unreached, lettered = lettered & ~reached, lettered & reached
        letters = np.array(answers.letters)[unreached].tolist()
        plot.labels(places[unreached], [f"({each})" for each in letters], MUTED, side="top right")
        plot.labels(
            places[lettered], np.array(answers.letters)[lettered].tolist(), size=16, bold=True
        )
    draw_outlines(plot, target, INK, 2.5, "dash")
    return plot.figure()


def _solid(
    target: Floats, examples: Floats, positive: Mask, hypotheses: Floats, answers: Answers | None
) -> Figure:
    space = Space(0, 1.01, ["x₁", "x₂", "x₃"])
    space.dots(examples[positive], MUTED)
    space.dots(examples[~positive], CLEAR, edge=tint(MUTED, 0.6), width=1)
    space.boxes(np.zeros(3), target, tint(MUTED, 0.1), INK, 2)
    if answers is None:
        space.boxes(0 * hypotheses[:24], hypotheses[:24], edge=tint(SERIES[0], 0.25))
    else:
        for color, own in answers.groups:
            learned, listed = (
                hypotheses[own & (answers.counts > 0)],
                hypotheses[own & (answers.counts == 0)],
            )
            space.boxes(0 * learned, learned, edge=color, width=2.5)
            space.boxes(0 * listed, listed, edge=tint(color, 0.6), width=1, dash="dot")
        if np.abs(hypotheses - target).max() > _APART:
            shown = min(answers.listed, MAX_LETTERS)
            seen = answers.counts[:shown] > 0
            space.labels(
                hypotheses[:shown][seen],
                np.array(answers.letters[:shown])[seen].tolist(),
                size=18,
                bold=True,
            )
    return space.figure()


def _solid_corner(
    target: Floats, hypotheses: Floats, answers: Answers | None, reach: float
) -> Figure:
    """Draw each hypothesis near the true corner as the three edges that meet at its own."""
    low = target - reach
    space = Space(low, target + reach)
    space.boxes(low, target, tint(MUTED, 0.1), INK, 2)
    if answers is None:
        space.dots(hypotheses, tint(SERIES[0], 0.6))
        return space.figure()
    near = np.asarray((np.abs(hypotheses - target) <= reach).all(axis=1))
    space.dots(hypotheses[near & (answers.counts == 0)], CLEAR, 9, edge=MUTED)
    near &= answers.counts > 0
    for color, own in answers.groups:
        tips = np.repeat(hypotheses[own & near, None], 3, axis=1)
        edges = np.stack([tips, np.where(np.eye(3, dtype=bool), low, tips)], axis=2)
        space.segments(edges.reshape(-1, 2, 3), color, 2.5)
        space.dots(hypotheses[own & near], PAPER, 24, edge=color, width=3)
    near &= np.arange(len(near)) < min(answers.listed, MAX_LETTERS)
    space.labels(hypotheses[near], np.array(answers.letters)[near].tolist(), size=16, bold=True)
    return space.figure()
