"""The proof of Sperner's lemma on a board: triangles, doors, and the walk through them.

Places are counted in squares here, so square (i, j) has its center at (i + ½, j + ½).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from replicability_app.drawing.colors import ALERT, CLEAR, FAINT, INK, PAPER, Color, tint
from replicability_app.drawing.marks import Flat, Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.figures.boards import Board, borders

REACH = 2.4  # squares, from the magnifier's middle to its edge
DOOR = Color("accent")
_DISCS = {1: (INK, PAPER), 2: (PAPER, INK), 3: (ALERT, PAPER)}  # a label's disc, and its digit


def _centers(squares: Ints) -> Floats:
    return np.asarray(squares + 0.5, np.float64)


@dataclass(frozen=True)
class Walk:
    """All the walks on a labeled board, one after another. At time k it is in triangle k."""

    labels: Ints
    legs: Sequence[Ints]

    @cached_property
    def triangles(self) -> Floats:
        return _centers(np.concatenate(self.legs))

    @property
    def steps(self) -> int:
        return len(self.triangles)

    @cached_property
    def route(self) -> Floats:
        """Rows of time, x and y. Between two legs it runs along the bottom of the board."""
        rows: list[Sequence[float]] = []
        done = 0
        for leg in self.legs:
            if done:
                _, x, _ = rows[-1]
                rows.append([done + 0.2, x, 0.1])
            rows.append([done + 0.45 if done else 0, leg[0, :2, 0].mean() + 0.5, 0.1])
            rows += [[done + k, *place] for k, place in enumerate(leg.mean(axis=1) + 0.5, 1)]
            done += len(leg)
        return np.array(rows)

    @cached_property
    def doors(self) -> Floats:
        """The (m, 2, 2) ends of the edges that join a 1 to a 2."""
        width, height = self.labels.shape
        found = []
        for i, j in [(1, 0), (0, 1), (1, 1)]:
            starts = np.argwhere(self.labels[: width - i, : height - j] * self.labels[i:, j:] == 2)
            found.append(np.stack([starts, starts + np.array([i, j])], axis=1))
        return _centers(np.concatenate(found))

    @cached_property
    def mesh(self) -> Floats:
        """The lines that cut the square board into triangles."""
        last = len(self.labels) - 1
        lines = [[[k, 0], [k, last]] for k in range(last + 1)]
        lines += [[[k, 0], [last, last - k]] for k in range(last)]
        return _centers(np.concatenate([lines, np.flip(np.delete(lines, last + 1, 0), axis=2)]))

    def entered(self, time: float) -> int:
        """Return how many triangles it has entered. It passes a door halfway through a step."""
        return int(time + 0.5)

    def exits(self, time: float) -> int:
        """Return how many legs have left the board."""
        return int((np.cumsum([len(leg) for leg in self.legs[:-1]]) < time).sum())

    def place(self, time: float) -> Floats:
        times, *axes = self.route.T
        return np.array([np.interp(time, times, axis) for axis in axes])

    def trail(self, time: float) -> Floats:
        return np.vstack([self.route[self.route[:, 0] < time, 1:], self.place(time)])

    def window(self, time: float) -> tuple[Floats, Floats]:
        """Return the magnifier's corners. It follows the walker, but not each zigzag."""
        middle = np.mean([self.place(time + lag) for lag in (-0.5, 0.5)], axis=0)
        here = self.place(time)
        middle = np.clip(middle, here - 1, here + 1)
        middle = np.clip(middle, REACH - 0.2, len(self.labels) - REACH + 0.2)
        return middle - REACH, middle + REACH


def draw_labels(plot: Plot, walk: Walk) -> None:
    """On the unit square: the triangles, and the borders between labels."""
    size = len(walk.labels)
    plot.segments(walk.mesh / size, tint(INK, 0.13), 1)
    plot.segments(borders(walk.labels) / size, INK, 3)


def draw_walk(plot: Plot, walk: Walk, time: float) -> None:
    """On the unit square: the way so far, and where the magnifier is."""
    size, (low, high) = len(walk.labels), walk.window(time)
    plot.line(walk.trail(time) / size, ALERT, 4)
    plot.boxes(low / size, high / size, CLEAR, DOOR, 3)
    plot.dots(walk.place(time) / size, ALERT, 12, "diamond", PAPER)


def magnifier(walk: Walk, time: float, coloring: Ints, shades: Sequence[Color]) -> Flat:
    """Draw the triangles around the walker, with a label at every corner."""
    low, high = walk.window(time)
    x, y = np.column_stack([low, high]).tolist()
    plot = Plot(x, y, square=True, x_ticks={}, y_ticks={}, framed=False)
    first = np.maximum(np.floor(low), 0).astype(np.int64)
    part = tuple(map(slice, first, np.ceil(high).astype(np.int64)))
    Board(coloring[part], first.tolist(), (first + coloring[part].shape).tolist()).fill(
        plot, 0.3, shades
    )
    entered, stuck = walk.entered(time), time == walk.steps
    plot.polygons(walk.triangles[:entered], tint(PAPER, 0.8))
    plot.polygons(walk.triangles[:entered][-1:], tint(ALERT, 0.45 if stuck else 0.2))
    plot.segments(walk.mesh, tint(INK, 0.45), 1.2)
    plot.segments(walk.doors, DOOR, 5)
    if stuck:
        plot.polygons(walk.triangles[-1:], CLEAR, ALERT, 5)
    plot.line(walk.trail(time), ALERT, 3.5)
    for label, (disc, digit) in _DISCS.items():
        centers = np.argwhere(walk.labels[part] == label) + first + 0.5
        plot.dots(centers, disc, 25, edge=INK if disc == PAPER else FAINT)
        whole = centers[((centers > low + 0.05) & (centers < high - 0.05)).all(axis=1)]
        plot.labels(whole, [str(label)] * len(whole), digit, 17, bold=True)
    plot.dots(walk.place(time), ALERT, 15, "diamond", PAPER, 2)
    plot.boxes(low, high, CLEAR, DOOR, 6)
    return plot.figure()
