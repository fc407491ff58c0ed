"""What the page says about a coloring, a probe and a walk."""

from collections.abc import Sequence

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Heading, Key
from replicability_app.markup.html import rendered
from replicability_app.scenes.sperner.colorings import Coloring
from replicability_app.scenes.sperner.doors import DOOR, Walk
from replicability_app.scenes.sperner.model import Model, Probe

SIDES = ("left and right", "bottom and top")
CUBE = Heading(
    "In a cube, four colors must meet",
    rendered(
        "The same rule: no color may touch two opposite faces. The probe is a small box, cut into "
        "the colors that it holds. Dive in, and see how many of them stay."
    ),
)
PROOF = Heading(
    "Why you lose: a walk that must get stuck",
    rendered(
        "Label a color 1 if it touches the left side, else 2 if it touches the bottom, else 3. "
        "Join the squares' centers into triangles. An edge from a 1 to a 2 is a door."
    ),
)
BOARD_KEY: Key = [("○", INK, "meeting point: three or more colors"), ("□", INK, "probe")]
CUBE_KEY: Key = [("□", INK, "probe"), ("○", INK, "its center"), ("□", ALERT, "slice")]
PROOF_KEY: Key = [
    ("1", INK, "touches the left"),
    ("2", INK, "touches the bottom, but not the left"),
    ("3", ALERT, "touches neither"),
    ("/", DOOR, "door"),
    ("◆", ALERT, "walk"),
    ("□", DOOR, "magnifier"),
    ("□", INK, "probe"),
]


def listed(colors: Sequence[int]) -> str:
    *others, last = map(text.letter, colors)
    return f"{', '.join(others)} and {last}" if others else f"only {last}"


def breach(coloring: Coloring) -> str:
    color, axis = coloring.spanning[0]
    return f"{text.letter(color)} touches both the {SIDES[axis]}"


def broken_rule(coloring: Coloring) -> str:
    if coloring.colors.min() == coloring.colors.max():
        return "One color alone touches every side, which breaks the rule. Paint others over it."
    color, axis = coloring.spanning[0]
    return (
        f"Color {text.letter(color)} breaks the rule: it touches opposite sides, the "
        f"{SIDES[axis]}. The lemma does not apply. Paint over it at one of them."
    )


def challenge(coloring: Coloring) -> str:
    d, count = coloring.colors.ndim, len(coloring.meetings)
    score = (
        f"No color touches opposite {'sides' if d == 2 else 'faces'}, and {d + 1} or more colors "
        f"meet at {text.counted(count, 'point')}."
    )
    if d == 3:
        return f"{score} Every coloring that keeps the rule has such a meeting point."
    return f"{score} Can you paint {'that last one' if count == 1 else 'them all'} away?"


def dive(colors: Sequence[int], radius: float) -> str:
    """For a probe at a meeting point, so small that it holds only the colors that meet there."""
    return (
        f"The probe is only {text.number(2 * radius)} wide, and it still holds {listed(colors)}. "
        f"These {len(colors)} colors meet at its center, so no probe there is small enough to "
        "lose one."
    )


def walked(coloring: Coloring, walk: Walk, time: float) -> str:
    entered = walk.entered(time)
    if entered == walk.steps:
        corners = sorted(coloring.colors[tuple(walk.legs[-1][-1].T)].tolist())
        return (
            "The walk is stuck: a triangle with labels 1, 2 and 3 has no second door. Different "
            f"labels mean different colors, so {listed(corners)} meet here."
        )
    if not entered:
        return (
            "The bottom row starts with a 1 and ends with a 2, so it has an odd number of doors. "
            "No other side has any. Go in by the first one."
        )
    if walk.exits(time):
        return (
            "Leaving the board uses up two doors of the bottom row. Their number is odd, so "
            "another is left, and the walk goes on through it."
        )
    return "A triangle with only 1s and 2s has exactly one other door, so the walk goes on."


def verdict(model: Model, probe: Probe, meeting: bool) -> str:
    shown = model.shown
    if shown.spanning:
        return broken_rule(shown)
    if model.proving and shown.walk:
        return walked(shown, shown.walk, model.walk)
    if meeting and model.radius < 0.99 / len(shown.colors):
        return dive(probe.colors, model.radius)
    return challenge(shown)


def code(model: Model, center: Floats) -> str:
    return f"""\
import numpy as np
from replicability_core import ListRounding, sperner

{model.shown.source}
inside = sperner.colors_in_ball(coloring, {center.tolist()}, {model.radius})
print("colors-in-neighborhood", len(inside))
print("meeting-points", len(sperner.meeting_points(coloring)))"""
