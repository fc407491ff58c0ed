"""The proof of Sperner's lemma on a board: labels, doors, and the walk through them."""

from collections.abc import Sequence

import numpy as np

from replicability_app.drawing.colors import ALERT, INK, MUTED, PAPER, SERIES, series, tint
from replicability_app.drawing.marks import Figure, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.figures.boards import Board


def unit_square() -> Plot:
    return Plot((-0.01, 1.01), (-0.01, 1.01), square=True, x_ticks={}, y_ticks={}, framed=False)


def walk_figure(labels: Ints, walks: Sequence[Ints], steps: int) -> Figure:
    """Draw the doors, and the first `steps` triangles of the walks."""
    plot, board = unit_square(), Board(labels - 1)
    board.paint(plot, 0.28, [SERIES[0], SERIES[1], MUTED])
    board.name(plot, "123", size=28)
    for i, j in [(1, 0), (0, 1), (1, 1)]:
        width, height = labels.shape
        starts = np.argwhere(labels[: width - i, : height - j] * labels[i:, j:] == 2)
        doors = np.stack([starts, starts + np.array([i, j])], axis=1)
        plot.segments(board.place(doors + 0.5), tint(INK, 0.6), 1.5)
    for number, walk in enumerate(walks, 1):
        taken, steps = board.place(walk[: max(steps, 0)] + 0.5), steps - len(walk)
        entrance = board.place(walk[0, :2].mean(axis=0) + np.array([0.5, 0]))
        if number == 1 or len(taken):
            plot.dots(entrance, ALERT, 11, "diamond")
        if len(taken):
            path = [entrance, *taken.mean(axis=1)]
            if steps >= 0 and number < len(walks):
                path.append(np.array([path[-1][0], 0]))  # it leaves the board
            plot.line(path, ALERT, 4)
            if steps <= 0:
                plot.polygons(taken[-1:], PAPER, INK, 2.5)
            if steps >= 0 and number == len(walks):
                plot.dots(path[-1], tint(PAPER, 0), 40, edge=ALERT, width=4)
    return plot.figure()


def spanning_figure(coloring: Ints, color: int, axis: int) -> Figure:
    """Draw one color alone, with the two opposite sides that it touches."""
    plot, board = unit_square(), Board((coloring == color).astype(np.int64))
    board.paint(plot, 0.5, [PAPER, series(color)])
    sides = np.array([[[0, 0], [0, 1]], [[1, 0], [1, 1]]])
    plot.segments(sides[..., ::-1] if axis else sides, ALERT, 7)
    return plot.figure()
