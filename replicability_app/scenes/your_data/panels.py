"""The labs on the partition."""

from collections.abc import Sequence

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.engine.view import Key, Panel
from replicability_app.figures import stories
from replicability_app.scenes.your_data import lab_points
from replicability_app.scenes.your_data.group import LabGroup
from replicability_app.scenes.your_data.lab_points import Gap
from replicability_app.scenes.your_data.names import shortened


def drawn_coins(d: int, gap: Gap | None, solid: bool) -> list[int]:
    """Choose the last two coins, unless all three fit, or an earlier one has a gap to show."""
    if d == 1 or (solid and d == 3):
        return list(range(d))
    return [min(gap.axis, d - 2) if gap else d - 2, d - 1]


def pictures(groups: dict[str, LabGroup], gap: Gap | None, solid: bool) -> list[Panel]:
    """Draw the groups in one window. The gap belongs to the last."""
    frame, main = np.concatenate([each.points for each in groups.values()]), [*groups][-1]
    panels = []
    for name, group in groups.items():
        d, count = len(group.coins), len(group.compared)
        axes = drawn_coins(d, gap, solid)
        answers = text.counted(group.seen, "answer")
        title = {
            "random": f"{count} labs dealt at random: {answers}",
            "months": f"{count} labs, one a month: {answers}",
            "yours": _own_title(d, axes, solid),
        }[name]
        own_gap = gap if name == main else None
        labs = lab_points.PlacedLabs(
            group.rounding, group.points, group.answers, group.centers, own_gap
        )
        titles = [group.coin_names[axis] for axis in axes]
        if len(axes) == 3:
            figure = lab_points.solid(labs, titles, frame)
        else:
            names = shortened([group.labs[i].name for i in group.compared], 12)
            figure = lab_points.flat(labs, [] if name == "random" else names, axes, titles, frame)
        story = f"{text.counted(count, 'lab')} on the partition, with {answers}. {_answers(group)}"
        panels.append(Panel(name, title, story, figure, main=own_gap is not None))
    return panels


def _answers(group: LabGroup) -> str:
    answers = group.answers
    told = [
        f"{letter}, at {text.vector(point)}, has {count}"
        for letter, point, count in zip(
            answers.letters[: stories.MAX_TOLD], answers.points, answers.counts, strict=False
        )
    ]
    return f"{stories.wall(group.rounding)} Answer {stories.listed(told, answers.seen)}."


def _own_title(d: int, axes: Sequence[int], solid: bool) -> str:
    title = f"The labs, by 2 of their {d:,} coins" if len(axes) < d else "The labs and their cells"
    return f"{title} (3D needs 3 coins)" if solid and d != 3 else title


def key(d: int, gap: Gap | None, solid: bool) -> Key:
    hidden = d - len(drawn_coins(d, gap, solid))
    also = f", which also depends on the {text.noun(hidden, 'coin')} not drawn" if hidden else ""
    entries = [("●", MUTED, "one lab's frequencies"), ("A", INK, f"the answer{also}")]
    return [*entries, ("○", ALERT, "two labs that share no list")] if gap else entries
