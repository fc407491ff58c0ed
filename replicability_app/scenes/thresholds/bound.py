"""The second view of the thresholds page: why the list cannot be shorter (Theorem 5.12)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, SERIES, tint
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.engine.view import (
    Button,
    Cell,
    Control,
    Handle,
    Heading,
    Panel,
    Readout,
    View,
)
from replicability_app.figures import rectangles
from replicability_app.figures.boards import first_colors, window_figure
from replicability_core import ListRounding, sperner, thresholds

MAX_D = 3
SIZES = {1: 200, 2: 70, 3: 20}


@lru_cache(maxsize=32)
def _colored(rounding: ListRounding) -> tuple[float, Ints, Floats, Floats]:
    """Color the cube, or its top corner if the cells are too small to see. Return that window's
    lower end, the coloring with the witness's colors first, the witness, and its hypotheses."""
    d, size = rounding.d, SIZES[rounding.d]
    low = max(thresholds.cube_corner(d), 1 - (11 - d) * rounding.epsilon)
    found = thresholds.target_coloring(rounding, size=size, low=low)
    if sperner.spanning_colors(found.coloring):
        return low, found.coloring, np.empty((0, d)), np.empty((0, d))
    witness = found.witness()
    colors = (found.hypotheses == witness.hypotheses[:, None]).all(axis=2).argmax(axis=1)
    corner = (witness.targets.min(axis=0) + witness.targets.max(axis=0))[None] / 2
    return low, first_colors(found.coloring, colors), corner, witness.hypotheses


def view(
    rounding: ListRounding, pair: tuple[float, ...] | str, nu: Control, safe_nu: float
) -> View:
    d, alpha = rounding.d, thresholds.cube_corner(rounding.d)
    named = {"thin": [0.95, 0.1, 0.9][:d], "inside": [1, alpha, alpha][:d]}
    s, t = thresholds.opposite_pair(named[pair] if isinstance(pair, str) else pair)
    error = float(thresholds.error(s, t))
    low, coloring, witness, hypotheses = _colored(rounding)

    plot = rectangles.unit_plot(d)
    plot.boxes([alpha, alpha], [1, 1], tint(SERIES[2], 0.2), SERIES[2], 2)
    plot.labels([(1 + alpha) / 2, 0.94], [f"the cube [α, 1]{text.raised(d)}"], size=16, bold=True)
    rectangles.draw_disagreement(plot, s, t)
    rectangles.draw_outlines(plot, np.array([s, t]), INK, 2.5)
    plot.labels(
        [[corner[0], corner[1] if d > 1 else 0.8] for corner in (s, t)],
        ["s   ", "t   "],
        size=19,
        side="top left",
        bold=True,
    )
    handle = Handle("pair", "Threshold", t.tolist(), [1 / d, 0], [1, 1], 2, (0, 1)[:d])
    story = f"Two thresholds {text.number(1 / d)} apart differ in error by {text.number(error)}."
    lows, highs = np.full(d, low), np.ones(d)
    center = witness[0] if len(witness) else (lows + highs) / 2
    figure = window_figure(
        coloring, lows, highs, center, witness, "t₁ across, t₂ up" if d > 1 else "t"
    )
    place = "the cube" if low == alpha else "the cube's top corner"
    meeting = (
        f"{d + 1} hypotheses meet at {text.vector(center, 5)}"
        if len(witness)
        else "a hypothesis spans"
    )
    return View(
        panels=[
            Panel(
                "pair",
                "Distance is not error: drag the corner"
                if d > 1
                else "On a line, distance is error",
                story,
                plot.figure(),
                main=True,
                handle=handle,
            ),
            Panel("cube", f"Targets in {place}, by hypothesis", f"Here {meeting}.", figure),
        ],
        readouts=[
            Readout("distance", "distance of s and t, 1/d", 1 / d),
            Readout("error", "their exact error", error),
            Readout("cube-error", "least error across the cube", 1 / (4 * d)),
            Readout("distinct-outputs", "hypotheses at the witness", len(hypotheses)),
        ],
        verdict=(
            "Thin boxes can be far apart and still agree; across the cube they cannot. " * (d > 1)
            + f"For ε ≤ 1/(8d) no hypothesis spans the cube, so {d + 1} must meet."
            + " This ν is coarser, to be seen, and still none spans." * (rounding.epsilon > safe_nu)
            if len(witness)
            else "At this ν a hypothesis spans the cube: the learner is too coarse for "
            "ε ≤ 1/(8d), and the theorem does not apply. Lower ν."
        ),
        heading=Heading(
            "And no learner has a shorter list",
            f"Sperner's lemma needs a cube whose opposite faces no hypothesis can serve. With "
            f"α = (d−1)/d = {alpha:.3g}, the cube of targets [α, 1]{text.raised(d)} is one.",
        ),
        warning=not len(witness),
        key=[("■", tint(ALERT, 0.4), "where the two disagree"), ("●", INK, "witness")],
        controls=[Control("d", high=MAX_D), nu, Control("pair", t.tolist(), sliders=d == 3)],
        buttons=[Button("learning", "← Back to learning", {"set": {"show": "learning"}})],
        worked=[
            f"α = (d−1)/d = {alpha:.3g}. Opposite faces differ in error by more than "
            f"1/(4d) = {1 / (4 * d):.3g}.",
            f"ε = 1/(8d) = {1 / (8 * d):.3g} is guaranteed at ν = {text.number(safe_nu)}. "
            f"At ν = {text.number(rounding.epsilon)}, on exact means, {meeting}.",
        ],
        code=f"""\
from replicability_core import thresholds

print("error", thresholds.error({s.tolist()}, {t.tolist()}))""",
        results=lambda: _rows(hypotheses),
    )


def _rows(hypotheses: Floats) -> Iterator[Sequence[Cell]]:
    yield ["hypothesis at the witness", *(f"t{axis + 1}" for axis in range(hypotheses.shape[1]))]
    for index, row in enumerate(hypotheses.tolist()):
        yield [text.letter(index), *row]
