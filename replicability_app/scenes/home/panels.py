"""One panel a way of answering."""

from dataclasses import replace

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Figure
from replicability_app.engine.settings import format_number
from replicability_app.engine.view import Handle, Panel
from replicability_app.figures import bands, cells, stories
from replicability_app.figures.cells import Landing
from replicability_app.scenes.home.model import ROWS_FROM, Model
from replicability_app.scenes.shared import lens
from replicability_app.scenes.shared.coin_model import hardest_bias
from replicability_app.scenes.shared.collapse import CLOCK

TITLES = {"unrounded": "Not rounded", "grid": "Grid", "secluded": "Secluded partition (bricks)"}


def panel(model: Model, way: str) -> Panel:
    landing = model.ways[way]
    anchor = hardest_bias(landing.rounding)  # from which the offset counts
    answers = text.counted(landing.answers.seen, "answer")
    story = (
        f"{len(landing.estimates)} labs estimate the bias {text.vector(landing.truth)}: {answers}."
    )
    if way == "unrounded":
        story += " They scatter around it, and nothing is rounded."
    elif model.d >= ROWS_FROM:
        story += f" {stories.rows(landing.answers)}"
    else:
        story += f" {stories.outputs(landing)}"
    if model.d >= ROWS_FROM:
        return Panel(way, TITLES[way], story, _rows(model, way, landing), finding=answers)
    middle = model.window_center
    low, high = lens.widened(
        anchor + middle - model.reach, anchor + middle + model.reach, (2.2, 2.4)
    )
    core = 2 * model.reach
    if way == "unrounded":
        plot = cells.bare_plot(landing, low, high, [""], core)
    else:
        balls = ["tolerance"] if way == "secluded" else []
        plot = cells.plane(landing, low, high, [""], balls=balls, clock=CLOCK, core=core)
    handle = Handle(
        "offset",
        f"True bias, {TITLES[way].lower()}",
        (landing.truth - anchor).tolist(),
        np.clip(middle - 0.98 * model.reach, -anchor, 1 - anchor).tolist(),
        np.clip(middle + 0.98 * model.reach, -anchor, 1 - anchor).tolist(),
        text.decimals_for(2 * model.reach),
        axes=(0, 1)[: model.d],
        origin=anchor.tolist(),
        also={"lens": ",".join(map(format_number, middle))},
    )
    return Panel(
        way,
        TITLES[way],
        story,
        replace(plot.figure(), held=model.zoom is not None),
        finding=answers,
        handle=handle,
    )


def _rows(model: Model, way: str, landing: Landing) -> Figure:
    raw = (landing.estimates - landing.truth) / (model.epsilon / (2 * model.d))
    if way == "unrounded":
        return bands.noise(raw)
    outputs = (landing.answers.points - landing.truth) / (model.epsilon / 2)
    return bands.bands(outputs, landing.answers, raw=raw, clock=CLOCK)
