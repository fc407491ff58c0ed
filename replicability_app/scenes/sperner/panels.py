"""The board, the proof, and the cube."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, CLEAR, INK, MUTED, PAPER, tint
from replicability_app.drawing.marks import Dash, Floats
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.engine.view import (
    Handle,
    Panel,
)
from replicability_app.figures import doors
from replicability_app.figures.boards import Board, draw_regions
from replicability_core import sperner

if TYPE_CHECKING:
    from replicability_app.scenes.sperner.scene import SpernerScene


SIDES = ("left and right", "bottom and top")


def _neighborhood(
    scene: "SpernerScene", plot: Plot, center: Floats, dash: Dash = "solid"
) -> Handle:
    plot.boxes(center[:2] - scene.radius, center[:2] + scene.radius, CLEAR, INK, 3, dash)
    return Handle("point", "Neighborhood", center.tolist(), [0, 0], [1, 1], 2)


def painted(scene: "SpernerScene", center: Floats, meetings: Floats, story: str) -> Panel:
    plot, board = doors.unit_square(), Board(scene.colors)
    board.paint(plot)
    board.name(plot)
    for color in {color for color, _ in scene.spanning}:
        board.outline(plot, color, ALERT)
    plot.dots(meetings, tint(PAPER, 0.75), 11, edge=INK, width=2.5)
    handle = _neighborhood(scene, plot, center)
    title = "Drag to paint, or move the ring"
    return Panel("board", title, story, plot.figure(), main=True, handle=handle, brush="paint")


def proof(scene: "SpernerScene") -> Panel:
    if scene.spanning:
        color, axis = scene.spanning[0]
        title = f"{text.letter(color)} touches the {SIDES[axis]}"
        return Panel("proof", title, f"{title}.", doors.spanning_figure(scene.colors, color, axis))
    labels = sperner.labels(scene.colors).astype(np.int64)
    story = f"The board in three labels, with {scene.walk} of the walk's {scene.steps} steps."
    figure = doors.walk_figure(labels, scene.walks, scene.walk)
    return Panel("proof", "The proof", story, figure, finding="a door joins labels 1 and 2")


def cube(scene: "SpernerScene", center: Floats, height: float, story: str) -> Panel:
    space = Space(-0.15, 1.15)
    draw_regions(space, scene.colors, range(4), scene.witness, clock="apart")
    space.boxes([0, 0, 0], [1, 1, 1], edge=MUTED)
    space.boxes([0, 0, height], [1, 1, height], edge=ALERT, width=2)
    low, high = np.clip([center - scene.radius, center + scene.radius], 0, 1)
    space.boxes(low, high, edge=INK, width=3)
    title = "Four regions that meet (drag to turn)"
    return Panel("space", title, story, space.figure(), weight=1.35)


def sliced(scene: "SpernerScene", center: Floats, height: float, story: str) -> Panel:
    size = len(scene.colors)
    plot, board = (
        doors.unit_square(),
        Board(scene.colors[..., min(int(height * size), size - 1)]),
    )
    board.paint(plot)
    board.name(plot)
    plot.boxes([0, 0], [1, 1], CLEAR, ALERT, 3)
    cut = abs(height - center[2]) <= scene.radius
    handle = _neighborhood(scene, plot, center, "solid" if cut else "dot")
    return Panel("slice", f"The slice at x₃ = {height:.2f}", story, plot.figure(), handle=handle)
