"""The second view of the thresholds page: why the list cannot be shorter (Theorem 5.12)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, SERIES, tint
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
from replicability_app.figures.boards import first_colors, window_figure
from replicability_app.markup.html import rendered
from replicability_app.scenes.thresholds import line, rectangles
from replicability_core import ListRounding, sperner, thresholds

MAX_D = 3
SIZES = {1: 200, 2: 70, 3: 20}


@dataclass(frozen=True)
class _Window:
    """The targets in [low, 1]^d. If no hypothesis spans them, d+1 of them, colored first, meet."""

    low: float
    found: thresholds.TargetColoring
    coloring: Ints
    meeting: Floats  # one row, or none
    hypotheses: Floats


@lru_cache(maxsize=32)
def _window(rounding: ListRounding) -> _Window:
    """Color the cube, or its top corner if the cells are too small to see."""
    d, size = rounding.d, SIZES[rounding.d]
    alpha, nu = thresholds.cube_corner(d), rounding.epsilon
    widest = max(alpha, 1 - (11 - d) * nu)
    # Near the top corner the cells are at their smallest, so a narrower window shows them better.
    for low in [widest] if d == 1 or widest == alpha else [1 - 4 * nu, widest]:
        found = thresholds.target_coloring(rounding, size=size, low=low)
        if not sperner.spanning_colors(found.coloring):
            break
    else:
        return _Window(low, found, found.coloring, np.empty((0, d)), np.empty((0, d)))
    witness = found.witness()
    colors = (found.hypotheses == witness.hypotheses[:, None]).all(axis=2).argmax(axis=1)
    meeting = (witness.targets.min(axis=0) + witness.targets.max(axis=0))[None] / 2
    return _Window(low, found, first_colors(found.coloring, colors), meeting, witness.hypotheses)


def _pair_panel(s: Floats, t: Floats, error: float) -> Panel:
    d = len(t)
    story = (
        f"Two boxes reach from the origin to s = {text.vector(s)} and t = {text.vector(t)}. They "
        f"are {text.number(1 / d)} apart, and disagree on a share of {text.number(error)}."
    )
    if d == 1:
        title = "No hypothesis is within ε of both ends"
        return Panel("pair", title, story, line.ends_figure(1 / 8), main=True)
    alpha, plot = thresholds.cube_corner(d), rectangles.unit_plot(d)
    plot.boxes([alpha, alpha], [1, 1], tint(SERIES[2], 0.2), SERIES[2], 2)
    plot.labels([(1 + alpha) / 2, 0.94], ["the cube"], size=16, bold=True)
    rectangles.draw_disagreement(plot, s, t)
    rectangles.draw_outlines(plot, np.array([s, t]), INK, 2.5)
    for name, corner in (("s", s), ("t", t)):
        place = [max(corner[0] - 0.05, 0.03), corner[1] + (0.05 if corner[1] < 0.85 else -0.06)]
        plot.labels(place, [name], size=19, bold=True)
    handle = Handle("pair", "Threshold", t.tolist(), [1 / d, 0], [1, 1], 2)
    title = f"Two boxes, 1/{d} apart" + ", seen from above" * (d != 2)
    return Panel("pair", title, story, plot.figure(), hint="drag t", main=True, handle=handle)


@lru_cache(maxsize=32)
def _cube_panel(rounding: ListRounding, story: str) -> Panel:
    window = _window(rounding)
    found, d = window.found, rounding.d
    whole = window.low == thresholds.cube_corner(d)
    if d == 1:
        learned = found.hypotheses[found.coloring, 0]
        figure = line.steps_figure(found.targets[:, 0], learned, window.coloring, window.meeting)
        title = "So the hypothesis must jump" + ("" if whole else ": targets near 1")
        return Panel("cube", title, story, figure)
    lows, highs = np.full(d, window.low), np.ones(d)
    center = window.meeting[0] if len(window.meeting) else (lows + highs) / 2
    figure = window_figure(window.coloring, lows, highs, center, window.meeting, "t₁ across, t₂ up")
    place = "the cube" if whole else "the cube's top corner"
    return Panel("cube", f"Targets in {place}, colored by hypothesis", story, figure)


def _verdict(d: int, met: bool, coarse: bool) -> str:
    if not met:
        return (
            "At this ν one hypothesis reaches two opposite faces of the colored cube, so "
            "Sperner's lemma does not apply to it. Lower ν."
        )
    if coarse:
        return (
            f"This ν is too large to guarantee an error of at most 1/{8 * d}, so the theorem "
            f"does not cover it. Even so, {d + 1} hypotheses meet in the picture."
        )
    if d == 1:
        return (
            "No hypothesis has an error of at most 1/8 on both ends, so somewhere between "
            "them 2 hypotheses must meet."
        )
    return (
        "Thin boxes can be far apart and still agree on most examples. Boxes on opposite faces of "
        f"the cube cannot share an accurate hypothesis, so {d + 1} hypotheses must meet."
    )


def view(
    rounding: ListRounding, pair: tuple[float, ...] | str, nu: Control, safe_nu: float
) -> View:
    d, alpha = rounding.d, thresholds.cube_corner(rounding.d)
    named = {"thin": [0.95, 0.1, 0.9][:d], "inside": [1, alpha, alpha][:d]}
    s, t = thresholds.opposite_pair(named[pair] if isinstance(pair, str) else pair)
    error = float(thresholds.error(s, t))
    least = float(thresholds.error(*thresholds.opposite_pair(named["inside"])))
    window = _window(rounding)
    met, digits = len(window.hypotheses), text.decimals_for(1 - window.low)
    meeting = (
        f"{met} hypotheses meet near {text.vector(window.meeting[0], digits)}"
        if met
        else "one hypothesis reaches two opposite faces"
    )
    controls = [Control("d", d, high=MAX_D), nu]
    if d > 1:
        controls.append(Control("pair", t.tolist(), sliders=d == 3))
    key = (
        [("■", tint(ALERT, 0.4), "where s and t disagree")]
        if d > 1
        else [("■", tint(MUTED, 0.4), "within ε of one end")]
    )
    cube = f"in the cube [{d - 1}/{d}, 1]{text.raised(d)}" if d > 1 else "from 0 to 1"
    across = "opposite faces" if d > 1 else "the two ends"
    dot = ("●", INK, "meeting point")
    return View(
        panels=[_pair_panel(s, t, error), _cube_panel(rounding, f"Here {meeting}.")],
        readouts=[
            Readout("distance", "distance from s to t, 1/d", 1 / d, more=True),
            Readout("error", "error between s and t", error),
            Readout("least-error", f"least error between {across}", least),
            Readout("cube-error", "the lemma's lower bound on it, 1/(4d)", 1 / (4 * d), more=True),
            Readout("distinct-outputs", "hypotheses at the meeting point", met, "" if met else "–"),
        ],
        verdict=_verdict(d, bool(met), rounding.epsilon > safe_nu),
        heading=Heading(
            "No accurate learner has a shorter list",
            rendered(
                f"Color each target {cube} by the [hypothesis](#hypothesis) learned for it. "
                f"If the error is at most ε = 1/{8 * d}, there is a "
                f"[meeting point](#meeting-point) of {d + 1} colors. "
                f"With a [risk](#risk) below 1/{d + 1}, that rules out a "
                f"[list](#list) of {d}."
            ),
        ),
        warning=not met,
        key=[*key, dot],
        keys={"pair": key, "cube": [dot]},
        controls=controls,
        buttons=[Button("learning", "← Back to learning", {"set": {"show": "learning"}})],
        worked=[
            f"With α = (d−1)/d = {alpha:.3g}, the least error between {across} is "
            f"{text.number(least)}. The proof needs only that it is above "
            f"1/(4d) = {1 / (4 * d):.3g}.",
            f"An error of at most ε = 1/(8d) = {1 / (8 * d):.3g} is guaranteed at "
            f"ν = {text.number(safe_nu)}. At ν = {text.number(rounding.epsilon)}, given the exact "
            f"query means, {meeting}.",
        ],
        code=f"""\
from replicability_core import thresholds

print("error", thresholds.error({s.tolist()}, {t.tolist()}))""",
        results=lambda: _rows(window.hypotheses),
    )


def _rows(hypotheses: Floats) -> Iterator[Sequence[Cell]]:
    yield ["hypothesis", *(f"t{axis + 1}" for axis in range(hypotheses.shape[1]))]
    for index, row in enumerate(hypotheses.tolist()):
        yield [text.letter(index), *row]
