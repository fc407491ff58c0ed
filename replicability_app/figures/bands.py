"""Many dimensions at once: a row per run and a column per coordinate, sorted by answer."""

import numpy as np

from replicability_app.drawing.colors import ALERT, INK, tint
from replicability_app.drawing.marks import Figure, Floats, Ints, Motion
from replicability_app.drawing.plot import Plot
from replicability_app.figures.answers import Answers
from replicability_app.figures.piles import Mask

MAX_ROWS = 300
MAX_BANDS = 64  # more are too thin to outline and letter


def noise(deviations: Floats, outside: Mask | None = None, title: str = "coin") -> Figure:
    """Shade (runs, d) deviations from the truth, from -1 to 1, and mark the runs `outside`."""
    shown = _thinned(np.arange(len(deviations)))
    plot = _frame(len(shown), deviations.shape[1], title, 14)
    plot.heat(deviations[shown])
    if outside is not None:
        rows, d = (np.flatnonzero(outside[shown]) + 1).tolist(), deviations.shape[1]
        with plot.layer("outside"):
            plot.segments([[[0.5, y], [0.5 + d / 25, y]] for y in rows], ALERT, 1.5)
    return plot.figure()


def bands(
    deviations: Floats,
    answers: Answers,
    title: str = "coin",
    *,
    raw: Floats | None = None,
    clock: str = "",
) -> Figure:
    """Shade each answer's (k, d) deviations, a row a run, so that equal answers merge into a
    lettered band. With a `clock`, the rows settle there from their `raw` ones."""
    order, d = _thinned(np.argsort(answers.of_run, kind="stable")), deviations.shape[1]
    plot, rounded = _frame(len(order), d, title, 44), deviations[answers.of_run[order]]
    if raw is None:
        plot.heat(rounded)
    else:
        plot.heat(raw[order], rounded, motion=Motion(clock))
    with plot.layer("outputs"):
        sizes = np.bincount(answers.of_run[order], minlength=len(answers.points))
        appearing = Motion(clock, during=(0.4, 1), opacity=(0, 1)) if clock else None
        _mark_bands(plot, answers, sizes, d, appearing)
    return plot.figure()


def _thinned(runs: Ints) -> Ints:
    return runs.take(np.linspace(0, len(runs) - 1, min(len(runs), MAX_ROWS)).round().astype(int))


def _frame(rows: int, d: int, title: str, right: float) -> Plot:
    columns = np.unique(np.linspace(1, d, min(d, 4)).round().astype(int)).tolist()
    return Plot(
        (0.5, d + 0.5),
        (max(rows, 1) + 0.5, 0.5),
        titles=(title, ""),
        x_ticks={column: str(column) for column in columns},
        y_ticks={},
        right=right,
    )


def _mark_bands(plot: Plot, answers: Answers, sizes: Ints, d: int, motion: Motion | None) -> None:
    bottoms = np.cumsum(sizes) + 0.5
    if np.count_nonzero(sizes) > MAX_BANDS:
        return
    plot.segments(
        [[[0.5, y], [d + 0.5, y]] for y in bottoms[sizes > 0]], tint(INK, 0.8), 1, motion=motion
    )
    middles, letters, last = [], [], -np.inf
    for middle, size, letter in zip(bottoms - sizes / 2, sizes, answers.letters, strict=True):
        if size and middle - last >= sizes.sum() / 26:
            middles.append([d + 0.5, last := middle])
            letters.append(letter)
    plot.labels(middles, letters, side="right", bold=True, motion=motion)
