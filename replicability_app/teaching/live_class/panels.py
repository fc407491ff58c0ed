"""The class's picture, and what stands beside it."""

import numpy as np

from replicability_app.engine.view import Panel
from replicability_app.figures import stories
from replicability_app.teaching.live_class import experiment, picture, tables, words
from replicability_app.teaching.live_class.model import Cloud

NAMED_STRAYS = 3


def pictures(cloud: Cloud) -> list[Panel]:
    round_, labs = cloud.round, cloud.labs
    named = np.zeros(len(cloud.first), bool)
    if cloud.listed:
        strays = np.argsort(-tables.strayness(labs)[~labs.removed], kind="stable")
        named[strays[:NAMED_STRAYS]] = True
    figure = picture.figure(cloud, named, 1.2 if cloud.inviting or cloud.listed else 1.5)
    counts = zip(cloud.answers.letters[:12], cloud.answers.counts, strict=False)
    piles = ", ".join(f"{letter} {count}" for letter, count in counts if cloud.cells)
    story = f"A dot for each of {len(cloud.first)} labs. Labs per answer: {piles or 'unrounded'}."
    story += f" {stories.wall(cloud.cells.rounding)}" if cloud.cells else ""
    start = f"Round {round_.number}" if cloud.live else "A rehearsal"
    panels = [Panel("class", f"{start}: {words.title(cloud)}", story, figure)]
    if cloud.listed:
        panels.append(tables.roll(round_, labs))
    elif round_.way in experiment.CERTIFYING:
        told = f"The shared random bits, which make r = {round_.certificate}."
        panels.append(Panel("bits", "Shared bits", told, picture.bits(round_), weight=0.34))
    return panels
