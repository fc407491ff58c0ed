"""Pictures of an algorithm that is known only by what it returns."""

from collections.abc import Callable

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK, PAPER, series, tint
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.figures.answers import Answers, distinct_rows
from replicability_app.figures.boards import borders

MAX_LETTERS = 26


def sampled(
    algorithm: Callable[[Floats], Floats], low: Floats, high: Floats, size: int
) -> tuple[Floats, Ints]:
    """Return the outputs in a window, and a coloring of its boxes by them."""
    d = len(low)
    centers = low + (high - low) * (np.indices((size,) * d).reshape(d, -1).T + 0.5) / size
    outputs, index = distinct_rows(algorithm(centers.clip(0, 1)))
    return outputs, index.reshape((size,) * d)


def draw_walls(plot: Plot, coloring: Ints, low: Floats, high: Floats) -> None:
    with plot.layer("walls"):
        plot.segments(low + borders(coloring) * (high - low) / coloring.shape, tint(INK, 0.6), 1.5)


def draw_runs(sketch: Plot | Space, cloud: Floats, answers: Answers, bias: Floats) -> None:
    """Draw a dot for each run in its output's color, and letter each large group at its middle."""
    with sketch.layer("estimates"):
        for color, own in answers.groups:
            sketch.dots(cloud[own[answers.of_run]], tint(color, 0.8), 6)
    sketch.dots(bias, INK, 11, "diamond", edge=PAPER)
    with sketch.layer("outputs"):
        for index, name in enumerate(answers.names[:MAX_LETTERS]):
            if answers.counts[index] > len(cloud) / 25:
                middle = bias + 1.9 * (cloud[answers.of_run == index].mean(axis=0) - bias)
                sketch.dots(middle, PAPER, 30, edge=series(name), width=3)
                sketch.labels(middle, [text.letter(name)], size=19, bold=True)
