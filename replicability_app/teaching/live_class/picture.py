"""The class's dots, large enough for the back row, and the piles that they fly to."""

import math
from dataclasses import replace

import numpy as np

from replicability_app.drawing.colors import CLEAR, INK, MUTED, PAPER, Color, tint
from replicability_app.drawing.marks import Figure, Floats, Motion, Symbol
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.answers import Answers
from replicability_app.figures.cells import flat_boxes, flat_plot, on_plane, scattered
from replicability_app.figures.piles import Mask
from replicability_app.figures.walls import draw_walls
from replicability_app.scenes.shared.coin_scene import bias_titles
from replicability_app.scenes.shared.collapse import CLOCK
from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.live_class.model import Cloud
from replicability_app.teaching.rooms.snapshot import Round, Source

MAX_LETTERED = 40
DRAWING = 0.7  # the share of the clock's run in which a certificate's bits come up
_LARGEST = 0.27  # a pile's radius, as a share of its cell's side
_SYMBOLS: dict[Source, Symbol] = {"simulated": "circle", "phone": "circle", "typed": "diamond"}
_CIRCLE = np.exp(2j * np.pi * np.arange(36) / 36).view(np.float64).reshape(-1, 2)


def figure(cloud: Cloud, named: Mask, aspect: float) -> Figure:
    """`named` says which dots carry their lab's name, and `aspect` how wide a plane is drawn."""
    d, (low, high) = cloud.round.plan.d, _window(cloud, aspect)
    sketch: Plot | Space
    if not cloud.to_scale:
        x, y = np.column_stack([low, high]).tolist()
        sketch = Plot(x, y, square=True, x_ticks={}, y_ticks={}, framed=False)
        piles, room = _side_by_side(cloud.answers.listed, low, high)
    else:
        sketch = (Space if d == 3 else flat_plot)(low, high, bias_titles(d))
        piles = cloud.answers.points if d == 3 else on_plane(cloud.answers.points)
        room = cloud.round.plan.epsilon
        if cloud.cells:
            _draw_cells(sketch, cloud, cloud.cells, low, high)
    _draw_dots(sketch, cloud, piles)
    if cloud.cells:
        _draw_piles(sketch, cloud, piles, room, (high - low)[-1])
    if cloud.to_scale:
        names = np.array(cloud.labs.names)[~cloud.labs.removed][named].tolist()
        sketch.labels(_placed(cloud.first)[named], names, size=17, side="right", gaps=6)
    if cloud.marks_truth:
        _draw_truth(sketch, cloud.round)
    return replace(sketch.figure(), held=not cloud.cells)  # the window eases out to the cells


def _radii(answers: Answers, room: float) -> Floats:
    """A pile's area is its count, and the largest fits a cell that is `room` wide."""
    counts = answers.counts
    return np.asarray(_LARGEST * room * np.sqrt(counts / counts.max(initial=1)))


def _window(cloud: Cloud, aspect: float) -> tuple[Floats, Floats]:
    """It keeps still while the phones' dots arrive, and grows for any that fall outside."""
    plan, middle = cloud.round.plan, cloud.round.secret.middle
    axes = plan.d if plan.d <= 3 else 2
    if not len(cloud.first) and not cloud.round.revealed:  # or it would point at the truth
        return np.zeros(axes), np.ones(axes)
    walled = cloud.cells is not None and cloud.to_scale
    reach = 0.75 * plan.epsilon if walled else 1.4 * experiment.bricks(plan).tolerance
    seen = [cloud.first, *([middle - reach, middle + reach] if cloud.has_truth else [])]
    if walled:  # piles take room, and their words more
        seen += [
            cloud.answers.points + by * plan.epsilon for by in (-0.28, 0.28 + 0.2 * (plan.d == 2))
        ]
    points = np.vstack(seen)[:, :axes]
    low, high = points.min(axis=0), points.max(axis=0)
    shape = np.ones(len(low)) if plan.d == 3 else np.array([aspect, 1])[: len(low)]
    extent = shape * max(0.52 * ((high - low) / shape).max(), reach / 2)
    return (low + high) / 2 - extent, (low + high) / 2 + extent


def _placed(estimates: Floats) -> Floats:
    return estimates if estimates.shape[1] == 3 else scattered(estimates)


def _side_by_side(count: int, low: Floats, high: Floats) -> tuple[Floats, float]:
    """Stand piles in rows, and return their places and the room that each has."""
    columns = max(1, min(count, math.ceil(math.sqrt(2 * count))))
    shape = np.array([columns, max(1, math.ceil(count / columns))])
    rows, places = np.divmod(np.arange(count), columns)
    shares = np.column_stack([places + 0.5, shape[1] - rows - 0.65]) / shape
    return low + shares * (high - low), float(((high - low) / shape).min())


def _draw_cells(
    sketch: Plot | Space, cloud: Cloud, cells: experiment.Cells, low: Floats, high: Floats
) -> None:
    answers, half = cloud.answers, cells.side / 2
    centers = np.empty_like(answers.points)
    centers[answers.of_run] = cells.round(cloud.estimates)
    with sketch.layer("cells"):
        for color, own in answers.groups:
            if isinstance(sketch, Plot):
                sketch.boxes(*flat_boxes(centers[own], half, 1.1), tint(color, 0.17))
            else:
                lower, upper = (np.clip(centers[own] + by, low, high) for by in (-half, half))
                sketch.boxes(lower, upper, tint(color, 0.06), color, 1.5)
        if isinstance(sketch, Plot):
            draw_walls(sketch, cells, low, high, 2.5)


def _draw_dots(sketch: Plot | Space, cloud: Cloud, piles: Floats) -> None:
    answers, places = cloud.answers, _placed(cloud.estimates)
    everyone, size = np.ones(len(places), bool), float(np.interp(len(places), [30, 300], [12, 7]))

    def draw(at: Floats, labs: Mask, color: Color, size: float, motion: Motion | None) -> None:
        for source, symbol in _SYMBOLS.items():
            own = labs & cloud.of(source)
            flying = (
                replace(motion, to=motion.to[own]) if motion and motion.to is not None else None
            )
            fill, edge = (CLEAR, color) if source == "simulated" else (color, CLEAR)
            sketch.dots(at[own], fill, size, symbol, edge, size / 6, motion=flying)

    with sketch.layer("estimates"):
        if not cloud.cells:  # while the bits come up, the labs toss on
            motion = Motion(CLOCK, places, during=(0, DRAWING)) if cloud.drawing else None
            draw(_placed(cloud.first), everyone, tint(INK, 0.85), size, motion)
            return
        if cloud.to_scale:
            draw(places, everyone, tint(MUTED, 0.45), size / 2, None)
        ends = piles[answers.of_run]
        flight = Motion(CLOCK, ends, during=(0.25, 0.92), stagger=0.45, scale=(1, 0.6))
        for color, own in answers.groups:
            draw(places, own[answers.of_run], color, size, flight)


def _draw_piles(
    sketch: Plot | Space, cloud: Cloud, piles: Floats, room: float, height: float
) -> None:
    """On a plane, piles are drawn to its scale, so that they fit their cells on any screen."""
    answers, during = cloud.answers, (0.45, 1)
    radii, words, gaps, above = _radii(answers, room), piles, np.zeros(len(piles)), 0.0
    with sketch.layer("outputs"):
        if isinstance(sketch, Plot) and cloud.round.plan.d > 1:
            discs = piles[:, None] + radii[:, None, None] * _CIRCLE[:: 1 + 2 * (len(piles) > 64)]
            words, above = piles + radii[:, None] * [0, 1], (0.5 - _LARGEST) * room
            for color, own in answers.groups:
                seeds = np.broadcast_to(piles[own, None], discs[own].shape)
                sketch.polygons(seeds, color, motion=Motion(CLOCK, discs[own], during=during))
        else:
            gaps = radii / room * (130 if isinstance(sketch, Plot) else 95)  # in pixels
            growing = Motion(CLOCK, during=during, scale=(0, 1))
            for color, own in answers.groups:
                sketch.dots(piles[own], color, 2 * gaps[own], edge=PAPER, motion=growing)
        counts, letters = answers.counts, answers.letters
        largest = np.argsort(-counts, kind="stable")[:MAX_LETTERED]
        if answers.listed > MAX_LETTERED:  # in a crowd, only labs that agree are worth a word
            largest = largest[counts[largest] > 1]
        sketch.labels(
            words[largest],
            [f"{letters[i]}: {counts[i]:,}" for i in largest],
            size=24 if answers.listed <= 12 and room > height / 3.5 else 16,
            side="top",
            bold=True,
            gaps=gaps[largest],
            within=above if cloud.to_scale else 0,
            motion=Motion(CLOCK, during=(0.75, 1), opacity=(0, 1)),
        )


def _draw_truth(sketch: Plot | Space, round_: Round) -> None:
    truth = round_.secret.truth
    place = truth if len(truth) == 3 else flat_boxes(truth, 0, 0)[0]
    with sketch.layer("truth"):
        sketch.dots(place, INK, 22, "plus", PAPER, 9)
        sketch.dots(place, INK, 20, "plus", INK, 4)


def bits(round_: Round) -> Figure:
    """Draw the certificate as coins that come up one by one, and then the number that they make."""

    def coming(start: float, end: float) -> Motion | None:
        return Motion(CLOCK, during=(start, end), opacity=(0, 1)) if round_.way == "bits" else None

    count, certificate = experiment.certified(round_.plan).bits, round_.certificate or 0
    columns = min(count, 3 if count <= 9 else 4)
    rows, places = np.divmod(np.arange(count), columns)
    centers = np.column_stack([places - (columns - 1) / 2, rows[-1] / 2 - rows + 0.5])
    half = max(columns, 3) / 2
    plot = Plot(
        (-half, half), (-half - 1, half + 1), square=True, x_ticks={}, y_ticks={}, framed=False
    )
    plot.polygons(centers[:, None] + 0.44 * _CIRCLE, edge=INK, width=2.5)
    for i, digit in enumerate(f"{certificate:0{count}b}"):
        during = DRAWING * i / count, DRAWING * (i + 1) / count
        plot.labels(centers[i], [digit], size=42 / half, bold=True, motion=coming(*during))
    last = coming(DRAWING, DRAWING + 0.05)
    plot.labels([0, centers[-1, 1] - 1], [f"r = {certificate}"], size=28, bold=True, motion=last)
    return plot.figure()
