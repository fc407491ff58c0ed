"""Hypothesis space, and the space of query answers."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Handle, Panel, Table
from replicability_app.figures import cells, rectangles
from replicability_app.figures.bands import bands, noise
from replicability_app.figures.cells import Landing
from replicability_core import thresholds

if TYPE_CHECKING:
    from replicability_app.scenes.thresholds.scene import ThresholdsScene


EXAMPLES = 160
_ACROSS = ["query 1 across, query 2 up"]


def hypotheses(
    scene: "ThresholdsScene", landing: Landing, target: Floats, learned: Floats, errors: Floats
) -> list[Panel]:
    answers = None if scene.method == "none" else landing.answers
    each = learned if answers is None else thresholds.decode(answers.points)
    story = (
        f"The true corner is {text.vector(target)}, and the worst error "
        f"{text.number(errors.max())}."
    )
    if scene.d > 3:
        names = answers.letters if answers else [f"run {i + 1}" for i in range(len(learned))]
        counts = answers.counts.tolist() if answers else [1] * len(learned)
        columns = zip(names[:40], counts, each, thresholds.error(each, target), strict=False)
        rows = [[name, k, text.vector(t, 2, 5), text.number(e, 2)] for name, k, t, e in columns]
        table = Table(
            ["", "Runs", "Corner", "Error"],
            [["true", "", text.vector(target, 2, 5), ""], *rows],
        )
        return [Panel("table", "Hypotheses", story, table=table, weight=1.2)]
    examples = np.random.default_rng([scene.seed, 1]).random((EXAMPLES, scene.d))
    figure = rectangles.hypotheses_figure(target, examples, each, answers, learned[errors.argmax()])
    handle = Handle(
        "target", "True corner", target.tolist(), [0] * 3, [1] * 3, 3, (0, 1, 2)[: scene.d]
    )
    if scene.d == 3:
        title = "Hypothesis space: drag the corner, or turn it"
        return [Panel("space", title, story, figure, main=True, handle=handle)]
    title = "Hypothesis space: drag the corner"
    panels = [Panel("boxes", title, story, figure, main=True, handle=handle)]
    if scene.listed.epsilon < 0.02:  # the boxes then lie too close to tell apart
        reach = max(1.4 * float(np.abs(learned - target).max()), 1e-7)
        close = rectangles.hypotheses_figure(
            target, examples, each, answers, learned[errors.argmax()], reach
        )
        panels.append(Panel("magnifier", "The corner, magnified", story, close))
    return panels


def queries(scene: "ThresholdsScene", landing: Landing) -> Panel:
    means, answers, nu = landing.truth, landing.answers, landing.rounding.epsilon
    rounded, titles = scene.method != "none", ["query"] if scene.d == 1 else _ACROSS
    story = f"Estimates of the query means {text.vector(means)}."
    if scene.d > 3:
        figure = (
            bands((answers.points - means) / (landing.rounding.side / 2), answers, "query")
            if rounded
            else noise((landing.estimates - means) / landing.rounding.tolerance, title="query")
        )
    elif scene.d == 3:
        names = ["query 1", "query 2", "query 3"]
        figure = (
            cells.solid(landing, means - 0.7 * nu, means + 0.7 * nu, names).figure()
            if rounded
            else cells.bare(landing, 0.55 * nu, names)
        )
    elif rounded:
        figure = cells.plane(landing, means - 1.1 * nu, means + 1.1 * nu, titles).figure()
    else:
        figure = cells.bare(landing, 1.1 * nu, titles)
    return Panel("queries", "Query space" + ": the same cells" * rounded, story, figure)
