"""The plane tilings between the grid and the brick wall."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats, Ints, spread
from replicability_core._tiling import MAX_CELLS

_MAX_COORDINATE = 1e9


@dataclass(frozen=True)
class RowShiftPartition:
    """Rows of unit squares, each moved right by `shift` against the row below.

    Parameters
    ----------
    shift : float
        From 0 to 1.

    Notes
    -----
    *Guarantee.* For 0 < shift < 1, a ball of radius min(shift, 1 - shift) / 2 meets at most
    three squares. Shift 0 is the grid, and shift 1/2 is ``SecludedPartition(2)``.

    Examples
    --------
    >>> [RowShiftPartition(shift).count([0, 0], 0.1) for shift in (0, 0.2, 0.5)]
    [4, 3, 3]
    """

    shift: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "shift", _checks.real("shift", self.shift, 0, 1))

    @property
    def degree(self) -> int:
        """The most squares that a ball of radius `tolerance` meets."""
        return 3 if 0 < self.shift < 1 else 4

    @cached_property
    def tolerance(self) -> float:
        """The radius ρ up to which `degree` holds, in sides of a square."""
        shift = _floats.as_typed(self.shift)
        return float(min(shift, 1 - shift) / 2) or 0.5

    def center(self, points: ArrayLike) -> Floats:
        """Return the center of the square that holds each point.

        Parameters
        ----------
        points : (..., 2) array_like
            One point, or many.

        Returns
        -------
        (..., 2) array
            A point on a wall belongs to the square above it or to its right.
        """
        return self._centers(*self._locate(points))

    def color(self, points: ArrayLike) -> Ints:
        """Return the color of each point's square.

        Parameters
        ----------
        points : (..., 2) array_like
            One point, or many.

        Returns
        -------
        (...) array
            From 0 to `degree` - 1. No two touching squares share one.
        """
        columns, rows = self._locate(points)
        if self.degree == 3:
            return (columns + 2 * rows).astype(np.int64) % 3
        return (rows % 2 * 2 + (columns + self.shift * rows) % 2).astype(np.int64)

    def neighbors(self, point: ArrayLike, radius: float) -> Floats:
        """Return the squares that a closed ball meets.

        Parameters
        ----------
        point : (2,) array_like
            The ball's center.
        radius : float
            Half its side, from 0 to 200.

        Returns
        -------
        (k, 2) array
            Their centers, sorted.

        Notes
        -----
        *Guarantee.* Up to radius `tolerance`, k is at most `degree`.
        """
        radius = _checks.real("radius", radius, 0, 200)
        x, y = self._bounded("point", _checks.point("point", point, 2))
        bottom, top = _floats.ball(y, radius)
        rows = np.arange(float(bottom), float(top) + 1)
        return self._squares(rows, *_floats.ball(x - self.shift * rows, radius))

    def count(self, point: ArrayLike, radius: float) -> int:
        """Count the squares that a closed ball meets.

        Parameters
        ----------
        point : (2,) array_like
            The ball's center.
        radius : float
            Half its side, from 0 to 200.

        Returns
        -------
        int
            The number of `neighbors`.
        """
        return len(self.neighbors(point, radius))

    def window(self, low: ArrayLike, high: ArrayLike) -> Floats:
        """Return the squares that meet a closed box.

        Parameters
        ----------
        low, high : (2,) array_like
            The box's corners.

        Returns
        -------
        (k, 2) array
            The squares' centers, sorted.
        """
        lower, upper = _checks.window(low, high, 2)
        if np.prod(self._bounded("high", upper) - self._bounded("low", lower) + 2) > MAX_CELLS:
            raise ValueError(f"too many squares to list: the limit is {MAX_CELLS:,}")
        rows = np.arange(float(_floats.floor(lower[1])), float(_floats.floor(upper[1])) + 1)
        return self._squares(rows, self._column(lower[0], rows), self._column(upper[0], rows))

    def worst_point(self, radius: float) -> Floats:
        """Return a point whose ball meets the most squares.

        Parameters
        ----------
        radius : float
            From 0 to 1/2.

        Returns
        -------
        (2,) array
            The ball's center.
        """
        if _checks.real("radius", radius, 0, 0.5) <= self.tolerance:
            return np.zeros(2)
        return np.array([-self.tolerance if self.shift <= 0.5 else self.tolerance, 0.0])

    def count_map(self, low: ArrayLike, high: ArrayLike, radius: float) -> tuple[Floats, Ints]:
        """Cut a box into rectangles on whose insides `count` is constant.

        Parameters
        ----------
        low, high : (2,) array_like
            The box's corners.
        radius : float
            The ball's, from 0 to 1/2.

        Returns
        -------
        rectangles : (m, 2, 2) array
            The lower and upper corner of each.
        counts : (m,) array
            The squares that a ball meets if its center is inside each.
        """
        radius = _checks.real("radius", radius, 0, 0.5)
        lower, upper = _checks.window(low, high, 2)
        corners = self.window(lower - 1, upper + 1) - 0.5

        def cuts(walls: Floats, axis: int) -> Floats:
            edges = np.concatenate([walls - radius, walls + radius, [lower[axis], upper[axis]]])
            return np.unique(np.clip(edges, lower[axis], upper[axis]).round(9))

        boxes, counts = [np.empty((0, 2, 2))], [np.empty(0)]
        ys = cuts(corners[:, 1], 1)
        for bottom, top in pairwise(ys):
            rows = np.unique(_floats.ball((bottom + top) / 2, radius))
            xs = cuts(corners[np.isin(corners[:, 1], rows), 0], 0)
            middles = (xs[:-1] + xs[1:]) / 2
            first, last = _floats.ball(middles - self.shift * rows[:, None], radius)
            counts.append((last - first + 1).sum(axis=0))
            edges = np.broadcast_arrays(xs[:-1], bottom, xs[1:], top)
            boxes.append(np.stack(edges, axis=-1).reshape(-1, 2, 2))
        return np.concatenate(boxes), np.concatenate(counts).astype(np.int64)

    @staticmethod
    def _bounded(name: str, points: Floats) -> Floats:
        if not np.abs(points).max(initial=0) <= _MAX_COORDINATE:
            _checks.finite(name, points)
            raise ValueError(
                f"{name} is too large for its square to be exact: a coordinate is "
                f"{np.abs(points).max():g}, and the limit is {_MAX_COORDINATE:g}"
            )
        return points

    def _column(self, x: Floats, rows: Floats) -> Floats:
        return _floats.floor(x - self.shift * rows, np.abs(x) + np.abs(rows))

    def _locate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        array = self._bounded("points", _checks.points("points", points, 2))
        rows = _floats.floor(array[..., 1])
        return self._column(array[..., 0], rows), rows

    def _centers(self, columns: Floats, rows: Floats) -> Floats:
        centers = np.empty((*rows.shape, 2))
        centers[..., 0], centers[..., 1] = columns + self.shift * rows + 0.5, rows + 0.5
        return centers

    def _squares(self, rows: Floats, first: Floats, last: Floats) -> Floats:
        parents, ranks = spread((last - first + 1).astype(np.int64))
        centers = self._centers(first[parents] + ranks, rows[parents])
        return centers[np.lexsort(centers.T[::-1])]
