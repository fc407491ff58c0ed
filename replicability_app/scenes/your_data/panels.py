"""The labs on the partition."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.engine.view import Panel
from replicability_app.figures import lab_points
from replicability_app.scenes.your_data.comparison import (
    Comparison,
    shortened,
)

if TYPE_CHECKING:
    from replicability_app.scenes.your_data.scene import YourDataScene


def picture(
    scene: "YourDataScene", name: str, group: Comparison, groups: dict[str, Comparison]
) -> Panel:
    titles = [shortened(coin.name, 24) for coin in group.first.counts.coins]
    rounding = scene.agreement.rounding(len(titles))
    frame = np.concatenate([each.points for each in groups.values()])
    answers = text.counted(group.seen, "answer")
    count = len(group.compared)
    title = {
        "random": f"{count} labs dealt at random: {answers}",
        "months": f"{count} labs, one a month: {answers}",
        "yours": "On the partition"
        + ", by the last two coins" * (len(titles) > 2 and not scene.solid),
    }[name]
    story = f"{text.counted(count, 'lab')} on the partition, with {answers}."
    if scene.solid and len(titles) == 3:
        return Panel(
            name,
            title,
            story,
            lab_points.solid(rounding, group.points, group.answers, titles, frame),
        )
    labs = [shortened(group.labs[i].name, 12) * (name != "random") for i in group.compared]
    return Panel(
        name,
        title,
        story,
        lab_points.flat(rounding, group.points, group.answers, labs, titles, frame),
    )
