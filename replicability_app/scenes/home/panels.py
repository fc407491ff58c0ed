"""One panel a way of answering."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.engine.view import Handle, Panel
from replicability_app.figures import cells
from replicability_app.figures.bands import bands
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared import coin_scene as shared

if TYPE_CHECKING:
    from replicability_app.scenes.home.scene import HomeScene


LABS = 200


def panel(scene: "HomeScene", way: str, landing: Landing, anchor: Floats, offset: Floats) -> Panel:
    answers = text.counted(landing.answers.seen, "answer")
    title = way.capitalize()
    description = f"{LABS} labs estimate the bias {text.vector(landing.truth)}: {answers}."
    if scene.d > 2:
        return Panel(way, title, description, _bands(scene, way, landing), finding=answers)
    reach = 0.2 * scene.epsilon**0.5  # slower than the cells, so that they are seen to grow
    center = anchor if np.abs(offset).max() <= reach else landing.truth
    extent = reach * np.array([1, 1.25])[: scene.d]
    low, high = center - extent, center + extent
    titles = [shared.flat_title(scene.d)]
    if way == "unrounded":
        plot = cells.bare_plot(landing, low, high, titles)
    else:
        plot = cells.plane(landing, low, high, titles, balls=False)
    handle = Handle(
        "offset",
        f"True bias, {way}",
        (landing.truth - anchor).tolist(),
        [-0.98 * reach] * scene.d,
        [0.98 * reach] * scene.d,
        text.decimals_for(2 * reach),
        axes=(0, 1)[: scene.d],
        origin=anchor.tolist(),
    )
    return Panel(way, title, description, plot.figure(), finding=answers, handle=handle)


def _bands(scene: "HomeScene", way: str, landing: Landing) -> Figure:
    answers = landing.answers
    if way == "unrounded":
        return bands(landing.estimates - landing.truth, scene.epsilon / (2 * scene.d), None)
    return bands(answers.points[answers.of_run] - landing.truth, scene.epsilon / 2, answers)
