"""One panel a way of answering."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.engine.settings import format_number
from replicability_app.engine.view import Handle, Panel
from replicability_app.figures import bands, cells
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared.collapse import CLOCK

if TYPE_CHECKING:
    from replicability_app.scenes.home.scene import HomeScene

TITLES = {"unrounded": "Not rounded", "grid": "On a grid", "secluded": "On bricks"}


def panel(scene: "HomeScene", way: str, landing: Landing, anchor: Floats) -> Panel:
    """`anchor` is the hardest bias, from which the offset counts."""
    answers = text.counted(landing.answers.seen, "answer")
    story = (
        f"{len(landing.estimates)} labs estimate the bias {text.vector(landing.truth)}: {answers}."
    )
    if scene.d >= scene.rows_from:
        return Panel(way, TITLES[way], story, _rows(scene, way, landing), finding=answers)
    middle = scene.window_center
    extent = scene.reach * np.array([1, 1.28])[: scene.d]
    low, high = anchor + middle - extent, anchor + middle + extent
    if way == "unrounded":
        plot = cells.bare_plot(landing, low, high, [""])
    else:
        balls = ["tolerance"] if way == "secluded" else []
        plot = cells.plane(landing, low, high, [""], balls=balls, clock=CLOCK)
    handle = Handle(
        "offset",
        f"True bias, {TITLES[way].lower()}",
        (landing.truth - anchor).tolist(),
        np.clip(middle - 0.98 * scene.reach, -anchor, 1 - anchor).tolist(),
        np.clip(middle + 0.98 * scene.reach, -anchor, 1 - anchor).tolist(),
        text.decimals_for(2 * scene.reach),
        axes=(0, 1)[: scene.d],
        origin=anchor.tolist(),
        also={"lens": ",".join(map(format_number, middle))},
    )
    return Panel(way, TITLES[way], story, scene.held(plot.figure()), finding=answers, handle=handle)


def _rows(scene: "HomeScene", way: str, landing: Landing) -> Figure:
    raw = (landing.estimates - landing.truth) / (scene.epsilon / (2 * scene.d))
    if way == "unrounded":
        return bands.noise(raw)
    outputs = (landing.answers.points - landing.truth) / (scene.epsilon / 2)
    return bands.bands(outputs, landing.answers, raw=raw, clock=CLOCK)
