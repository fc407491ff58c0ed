"""Many dimensions at once: a row per run and a column per coordinate, sorted by answer."""

import numpy as np

from replicability_app.drawing.colors import INK, tint
from replicability_app.drawing.marks import Figure, Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.figures.answers import Answers

MAX_ROWS = 300
MAX_BANDS = 64  # more are too thin to outline and letter


def bands(deviations: Floats, limit: float, answers: Answers | None, title: str = "coin") -> Figure:
    """Shade (runs, d) deviations from the truth. Equal answers merge into a lettered band."""
    runs, d = deviations.shape
    order = np.arange(runs) if answers is None else np.argsort(answers.of_run, kind="stable")
    order = order[np.linspace(0, runs - 1, min(runs, MAX_ROWS)).round().astype(int)]
    columns = np.unique(np.linspace(1, d, min(d, 4)).round().astype(int)).tolist()
    plot = Plot(
        (0.5, d + 0.5),
        (len(order) + 0.5, 0.5),
        titles=(title, ""),
        x_ticks={column: str(column) for column in columns},
        y_ticks={},
        right=14 if answers is None else 44,
    )
    plot.heat(deviations[order] / limit)
    if answers is not None:
        _mark_bands(
            plot, answers, np.bincount(answers.of_run[order], minlength=len(answers.points)), d
        )
    return plot.figure()


def _mark_bands(plot: Plot, answers: Answers, sizes: Ints, d: int) -> None:
    bottoms = np.cumsum(sizes) + 0.5
    if np.count_nonzero(sizes) > MAX_BANDS:
        return
    plot.segments([[[0.5, y], [d + 0.5, y]] for y in bottoms[sizes > 0]], tint(INK, 0.8), 1)
    middles, letters, last = [], [], -np.inf
    for middle, size, letter in zip(bottoms - sizes / 2, sizes, answers.letters, strict=True):
        if size and middle - last >= sizes.sum() / 26:
            middles.append([d + 0.5, last := middle])
            letters.append(letter)
    plot.labels(middles, letters, side="right", bold=True)
