"""The board, the inside of the probe, the proof, and the cube with its slice."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, CLEAR, INK, MUTED, PAPER, tint
from replicability_app.drawing.marks import Dash, Flat, Solid
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.engine.view import Handle, Panel
from replicability_app.figures import stories
from replicability_app.figures.boards import Board, draw_regions
from replicability_app.scenes.sperner import dives, doors, words
from replicability_app.scenes.sperner.colorings import Coloring
from replicability_app.scenes.sperner.model import Probe


def _story(probe: Probe) -> str:
    held = words.listed(probe.colors)
    return f"The probe at {text.vector(probe.center)} holds {held}. {_layout(probe.coloring)}"


@lru_cache(maxsize=8)
def _layout(coloring: Coloring) -> str:
    colors, points = coloring.colors, coloring.meetings[:3]
    told = [
        f"{words.listed(Probe(coloring, point, 1e-6).colors)} at {text.vector(point)}"
        for point in points
    ]
    meetings = f"These meet: {stories.listed(told, len(coloring.meetings))}."
    meetings = meetings if told else f"Nowhere do {colors.ndim + 1} colors meet."
    count = text.counted(len(np.unique(colors)), "color")
    if colors.ndim == 3:
        return f"A cube is filled with {count}. {meetings}"
    corners = ", ".join(
        text.letter(int(colors[i, j])) for i, j in [(0, 0), (-1, 0), (-1, -1), (0, -1)]
    )
    return (
        f"A square is painted in {count}. From the bottom left, counterclockwise, its corners "
        f"are {corners}. {meetings}"
    )


def _draw_probe(probe: Probe, plot: Plot, dash: Dash = "solid") -> Handle:
    middle = probe.center[:2]
    with plot.layer("probe"):
        plot.boxes(middle - probe.radius, middle + probe.radius, CLEAR, INK, 3, dash)
    return Handle("point", "Probe", probe.center.tolist(), [0, 0], [1, 1], 2)


def _unit_square() -> Plot:
    return Plot((-0.01, 1.01), (-0.01, 1.01), square=True, x_ticks={}, y_ticks={}, framed=False)


def _over(below: Flat, plot: Plot) -> Flat:
    return replace(below, marks=[*below.marks, *plot.figure().marks])


def _draw_breach(plot: Plot, coloring: Coloring) -> None:
    """Outline the first color that breaks the rule, and the two sides that it touches."""
    color, axis = coloring.spanning[0]
    Board(coloring.colors).outline(plot, color, ALERT)
    sides = np.array([[[0, 0], [0, 1]], [[1, 0], [1, 1]]])
    plot.segments(sides[..., ::-1] if axis else sides, ALERT, 8)


@lru_cache(maxsize=8)
def _square(coloring: Coloring, labeled: bool) -> Flat:
    plot, board = _unit_square(), Board(coloring.colors)
    board.paint(plot, 0.3 if labeled else 0.5, coloring.shades)
    if labeled and coloring.walk:
        labels = np.zeros(len(coloring.shades), np.int64)
        labels[coloring.colors] = coloring.walk.labels
        with plot.layer("proof"):
            doors.draw_labels(plot, coloring.walk)
            board.name(plot, [f"{text.letter(c)}:{n}" for c, n in enumerate(labels)], 17)
        return plot.figure()
    board.name(plot)
    if coloring.spanning:
        _draw_breach(plot, coloring)
    with plot.layer("meeting-points"):
        plot.dots(coloring.meetings, PAPER, 11, edge=INK, width=2.5)
    return plot.figure()


def board(probe: Probe, name: str, time: float | None, *, painting: bool, main: bool) -> Panel:
    """With a `time`, it shows the proof's labels and walk."""
    plot, walk = _unit_square(), probe.coloring.walk
    handle = _draw_probe(probe, plot, "solid" if time is None else "dot")
    if walk and time is not None:
        with plot.layer("proof"):
            doors.draw_walk(plot, walk, time)
    return Panel(
        "board",
        name,
        _story(probe),
        _over(_square(probe.coloring, bool(walk) and time is not None), plot),
        main=main,
        hint="drag to paint" if painting else "drag to move the probe",
        handle=handle,
        brush="paint" if painting else "",
    )


def inside(probe: Probe, *, main: bool = False) -> Panel:
    coloring = probe.coloring
    view = coloring.colors, coloring.shades, probe.center, probe.radius
    flat = coloring.colors.ndim == 2
    return Panel(
        "probe",
        "Inside the probe",
        _story(probe),
        dives.flat_dive(*view, coloring.meetings) if flat else dives.solid_dive(*view, "apart"),
        main=main,
        finding=words.listed(probe.colors) if len(probe.colors) <= 5 else "",
        hint="" if flat else "drag to turn",
        weight=0.7 if flat else 1.5,
    )


def proof(coloring: Coloring, time: float) -> Panel:
    if walk := coloring.walk:
        story = f"The triangles around the walk, after {walk.entered(time)} of {walk.steps} steps."
        figure = doors.magnifier(walk, time, coloring.colors, coloring.shades)
        return Panel("proof", "The proof, magnified", story, figure, weight=0.55)
    plot, (color, _) = _unit_square(), coloring.spanning[0]
    alone = Board((coloring.colors == color).astype(np.int64))
    alone.paint(plot, 0.5, [PAPER, coloring.shades[color]])
    _draw_breach(plot, coloring)
    reason = words.breach(coloring)
    title, story = f"No walk: {reason}", f"There is no walk: {reason}."
    return Panel("proof", title, story, plot.figure(), weight=0.55)


@lru_cache(maxsize=4)
def _regions(coloring: Coloring) -> Solid:
    space = Space(-0.18, 1.18)
    draw_regions(space, coloring.colors, range(4), coloring.witness, clock="apart", opacity=0.3)
    space.boxes([0, 0, 0], [1, 1, 1], edge=MUTED)
    return space.figure()


def cube(probe: Probe, height: float) -> Panel:
    space, regions = Space(-0.18, 1.18), _regions(probe.coloring)
    space.boxes([0, 0, height], [1, 1, height], edge=ALERT, width=2)
    low, high = np.clip([probe.center - probe.radius, probe.center + probe.radius], 0, 1)
    with space.layer("probe"):
        space.boxes(low, high, tint(INK, 0.3), INK, 2.5)
    figure = replace(regions, marks=[*regions.marks, *space.figure().marks])
    return Panel("space", "Four regions that meet", _story(probe), figure)


@lru_cache(maxsize=32)
def _layer(coloring: Coloring, index: int) -> Flat:
    plot, layer = _unit_square(), Board(coloring.colors[..., index])
    layer.paint(plot, 0.5, coloring.shades)
    layer.name(plot, size=16)
    plot.boxes([0, 0], [1, 1], CLEAR, ALERT, 3)
    return plot.figure()


def sliced(probe: Probe, height: float) -> Panel:
    plot, size = _unit_square(), len(probe.coloring.colors)
    handle = _draw_probe(
        probe, plot, "solid" if abs(height - probe.center[2]) <= probe.radius else "dot"
    )
    figure = _over(_layer(probe.coloring, min(int(height * size), size - 1)), plot)
    return Panel("slice", f"The slice at x₃ = {height:.2f}", _story(probe), figure, handle=handle)
