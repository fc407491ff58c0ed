"""Hypothesis space, and the space of query answers."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Handle, Panel, Table
from replicability_app.figures import cells
from replicability_app.figures.answers import Answers, distinct_rows
from replicability_app.figures.bands import bands, noise
from replicability_app.figures.cells import Landing
from replicability_app.scenes.thresholds import rectangles
from replicability_app.scenes.thresholds.model import Model
from replicability_core import CertificateRounding, thresholds

EXAMPLES = 160
MAX_ROWS = 40
MAGNIFIED_BELOW = 0.02  # with a smaller ν, the boxes lie too close to tell apart
_ACROSS = ["query 1 across, query 2 up"]


def hypotheses(
    model: Model, landing: Landing, target: Floats, learned: Floats, errors: Floats
) -> list[Panel]:
    answers = None if model.method == "none" else landing.answers
    each = learned if answers is None else thresholds.decode(answers.points)
    story = (
        f"Examples have label 1 inside a box from the origin to the true corner, "
        f"{text.vector(target)}. Each lab learns such a box, and the worst error is "
        f"{text.number(errors.max())}."
    )
    if model.d > 3:
        title = f"Hypotheses for the true corner {text.vector(target, most=3)}"
        if len(each) > MAX_ROWS:
            title += f": the first {MAX_ROWS} of {len(each):,}"
        return [Panel("table", title, story, table=_table(target, each, answers), weight=1.6)]
    examples = np.random.default_rng([model.seed, 1]).random((EXAMPLES, model.d))
    draw = partial(
        rectangles.hypotheses_figure, target, examples, each, answers, learned[errors.argmax()]
    )
    rounding = landing.rounding
    handle = Handle(
        "target",
        "True corner",
        target.tolist(),
        [0] * 3,
        [1] * 3,
        3,
        (0, 1, 2)[: model.d],
        # No learner knows the target, so a certificate picked as "good" must not follow it.
        also={"certificate": str(rounding.certificate)}
        if isinstance(rounding, CertificateRounding)
        else {},
    )
    name = "space" if model.d == 3 else "boxes"
    whole = Panel(
        name, "The true box", story, draw(), hint="drag its corner", main=True, handle=handle
    )
    if rounding.epsilon >= MAGNIFIED_BELOW:
        return [whole]
    power = _magnification(float(np.abs(each - target).max()))
    title = f"Its corner, magnified {power:,} times" if power > 1 else "Around its corner"
    return [
        replace(whole, weight=1.15),
        Panel("magnifier", title, story, draw(0.5 / power), weight=1.55 if model.d == 2 else 1),
    ]


def _magnification(gap: float) -> int:
    """Return the largest round power that keeps this distance from the center in view."""
    powers = [digit * 10**exponent for exponent in range(7) for digit in (1, 2, 3, 5, 7)]
    return max((power for power in powers if power * gap <= 0.42), default=1)


def _table(target: Floats, each: Floats, answers: Answers | None) -> Table:
    """List the corners by their offsets from the true one: their own first digits all agree."""
    shown = each[:MAX_ROWS]
    offsets, different = shown - target, len(distinct_rows(shown)[0])
    coarsest = math.floor(math.log10(max(np.abs(offsets).max(), 1e-15))) - 1
    for exponent in range(coarsest, coarsest - 12, -1):
        steps = np.rint(offsets / 10.0**exponent)
        if len(distinct_rows(steps)[0]) == different:
            break
    names = answers.letters if answers else [f"lab {i + 1}" for i in range(len(shown))]
    counts = answers.counts.tolist() if answers else [1] * len(shown)
    columns = zip(names, counts, steps.tolist(), thresholds.error(shown, target), strict=False)
    return Table(
        [
            "Answer",
            "Labs",
            f"Corner minus true corner, in units of {text.power(10, exponent)}",
            "Error",
        ],
        [
            [name, k, ", ".join(str(int(x)) for x in row).replace("-", "−"), text.number(error, 2)]
            for name, k, row, error in columns
        ],
    )


def queries(model: Model, landing: Landing) -> Panel:
    means, answers, nu = landing.truth, landing.answers, landing.rounding.epsilon
    rounded, titles = model.method != "none", ["query"] if model.d == 1 else _ACROSS
    story = f"Estimates of the query means {text.vector(means)}."
    if model.d > 3:
        figure = (
            bands((answers.points - means) / (landing.rounding.side / 2), answers, "query")
            if rounded
            else noise((landing.estimates - means) / landing.rounding.tolerance, title="query")
        )
    elif model.d == 3:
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
    title = "The query answers, rounded" if rounded else "The query answers, not rounded"
    return Panel("queries", title, story, figure)
