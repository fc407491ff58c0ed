"""Estimates that fly to their outputs and pile up there, on a plane or in space."""

import numpy as np
from numpy.typing import NDArray

from replicability_app.drawing.colors import ALERT, CLEAR, PAPER, tint
from replicability_app.drawing.marks import Floats, Motion
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.answers import Answers

FULL_PILE = 84  # pixels across, if every run is in it
Mask = NDArray[np.bool_]


def draw_cloud(
    sketch: Plot | Space,
    cloud: Floats,
    outputs: Floats,
    answers: Answers,
    outside: Mask,
    clock: str,
) -> None:
    """Draw a dot a run, in its answer's color, and ring the places of those `outside`."""

    def flying(runs: Mask) -> Motion | None:
        to = outputs[answers.of_run[runs]]
        return Motion(clock, to, during=(0, 0.92), stagger=0.45) if clock else None

    with sketch.layer("estimates"):
        for color, own in answers.groups:
            runs = own[answers.of_run]
            sketch.dots(cloud[runs], tint(color, 0.85), 5, motion=flying(runs))
    with sketch.layer("outside"):
        sketch.dots(cloud[outside], CLEAR, 10, edge=ALERT, width=1.6)


def draw_outputs(
    sketch: Plot | Space,
    places: Floats,
    answers: Answers,
    lettered: Mask,
    size: float,
    clock: str,
    *,
    elsewhere: Floats | None = None,
    cell: float = 0,
) -> None:
    """Ring and letter some outputs. As the clock runs, each ring gives way to a pile whose area
    is its count. An output beyond the window has its words `elsewhere`. No pile outgrows
    half a `cell` of this side."""
    counts, letters = answers.counts, np.array(answers.letters)
    widths = FULL_PILE * min(1, size / 18) * np.sqrt(counts / max(counts.sum(), 1))
    growing = Motion(clock, during=(0.3, 1), scale=(0, 1))
    fading = Motion(clock, during=(0.3, 0.7), opacity=(1, 0)) if clock else None
    words = places if elsewhere is None else elsewhere
    with sketch.layer("outputs"):
        for color, own in answers.groups:
            if clock:
                piled = own & (counts > 0)
                room = 0.5 * cell * widths[piled].max(initial=0) / max(widths.max(), 1)
                sketch.dots(
                    places[piled], color, widths[piled], edge=PAPER, within=room, motion=growing
                )
            sketch.dots(
                places[own & lettered],
                PAPER,
                size,
                edge=color,
                width=size / 9,
                within=0.8 * cell,
                motion=fading,
            )
        if size < 14:
            return
        sketch.labels(
            words[lettered], letters[lettered].tolist(), size=0.65 * size, bold=True, motion=fading
        )
        if clock:
            named = lettered & (counts > 0)
            tallies = [f"{a}: {n:,}" for a, n in zip(letters[named], counts[named], strict=True)]
            sketch.labels(
                words[named],
                tallies,
                size=18,
                side="top",
                bold=True,
                movable=True,
                motion=Motion(clock, during=(0.7, 1), opacity=(0, 1)),
            )
