"""The walk that every partition and rounding here shares.

Space is cut into *fine cells* of side `unit`. A *cell* is a cube of `width` fine cells a side,
known by the integer index of its lower *corner*. Axes are decided from last to first. On each,
the walls lie at `state + width·n`, and the n chosen moves the state for the next axis. The
state returns to `offset` after every `block` axes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from replicability_core import _checks, _floats
from replicability_core._arrays import Floats, Ints, spread

MAX_CELLS = 200_000
MAX_COORDINATES = 20_000_000
_CHUNK = 1 << 16  # coordinates located at a time: the temporaries stay in the cache


@dataclass(frozen=True)
class Tiling:
    d: int
    unit: Fraction
    width: int
    block: int
    offset: int = 0
    shift: tuple[float, ...] | None = None  # of the fine cells, per axis, in units

    @cached_property
    def scale(self) -> float:
        return float(1 / self.unit)

    @cached_property
    def origin(self) -> Floats:
        return np.zeros(self.d) if self.shift is None else np.array(self.shift)

    @cached_property
    def _half_unit(self) -> tuple[float, float]:
        """A numerator and a denominator, which are exact if the fraction is short."""
        half = self.unit / 2
        if half.numerator < 2**24 and half.denominator < 2**53:
            return float(half.numerator), float(half.denominator)
        return float(half), 1.0

    @cached_property
    def unit_cube(self) -> Ints:
        """The fine cells of the points (0, …, 0) and (1, …, 1)."""
        ends = self.fine("a frequency", np.repeat([[0.0], [1.0]], self.d, axis=1))
        ends.flags.writeable = False
        return ends

    @property
    def axes(self) -> range:
        """The axes, in the order in which they are decided."""
        return range(self.d - 1, -1, -1)

    @property
    def max_cells(self) -> int:
        return min(MAX_CELLS, MAX_COORDINATES // self.d)

    def require_walkable(self, limit: int = MAX_COORDINATES) -> None:
        """Refuse a walk that carries a block's branches along every axis, if that is too long."""
        if self.d * self.block > limit:
            raise ValueError(
                f"d times the block size must be at most {limit:,} for this, "
                f"got {self.d:,} times {self.block:,}"
            )

    def weight(self, axis: int) -> int:
        return (self.d - 1 - axis) % self.block + 1

    def start(self) -> Ints:
        return np.array([self.offset], dtype=np.int64)

    def advance(self, axis: int, states: Ints, n: Ints) -> Ints:
        weight = self.weight(axis)
        if weight == self.block:
            return np.full_like(n, self.offset)
        return states + weight * n

    def scaled(self, name: str, points: Floats) -> Floats:
        """Express (..., d) points in fine cells, or refuse them."""
        self._require_exact(name, points)
        return points * self.scale - self.origin

    def _require_exact(self, name: str, points: Floats) -> float:
        """Return the largest magnitude of a coordinate, unless that is too large."""
        if self.width > _floats.MAX_INDEX:
            raise ValueError(
                f"cells of {self.width:.3g} fine cells a side are too fine to round exactly "
                "(the limit is 2^44); raise delta"
            )
        limit = _floats.MAX_INDEX / self.scale
        largest = float(max(-points.min(), points.max())) if points.size else 0.0
        if not largest <= limit:
            _checks.finite(name, points)
            raise ValueError(
                f"{name} is too large for its cell to be exact: a coordinate is {largest:g}, "
                f"and with fine cells of {float(self.unit):.3g} the limit is {limit:.3g}"
            )
        return largest

    def fine(self, name: str, points: Floats) -> Ints:
        return _floats.floor(self.scaled(name, points)).astype(np.int64)

    def position(self, half_units: Floats | Ints, origin: Floats | float) -> Floats:
        """Turn integers into coordinates, correctly rounded where the unit is a short fraction."""
        numerator, denominator = self._half_unit
        index = half_units if self.shift is None else half_units + 2 * origin
        return np.asarray(index * numerator / denominator)

    def centers(self, corners: Floats | Ints) -> Floats:
        return self.position(2 * corners + self.width, self.origin)

    def locate(self, name: str, points: Floats) -> Floats:
        """Return the center of each point's cell, in O(d) a point."""
        flat = points.reshape(-1, self.d)
        result = np.empty(flat.shape)
        rows = max(512, _CHUNK // self.d)
        numerator, denominator = self._half_unit
        for begin in range(0, len(flat), rows):
            chunk = flat[begin : begin + rows]
            largest = self._require_exact(name, chunk) * self.scale
            values = np.multiply(chunk.T, self.scale, order="C")
            if self.shift is not None:
                values -= self.origin[:, None]
                largest += np.abs(self.origin).max()
            # From here on this is `centers`, in place and with every term halved.
            values = self._corners(_floats.floor_many(values, largest))
            values += self.width / 2
            if self.shift is not None:
                values += self.origin[:, None]
            if numerator != 1:
                values *= numerator
            np.divide(values, denominator / 2, out=result[begin : begin + rows].T)
        return result.reshape(points.shape)

    def corners(self, name: str, points: Floats) -> Ints:
        """Return the corner of the cell of each of the (m, d) points."""
        return self._corners(_floats.floor(self.scaled(name, points).T)).T.astype(np.int64)

    def _corners(self, fine: Floats) -> Floats:
        """Walk (d, m) fine cells to their corners, in place. Floats divide faster than integers."""
        if self.block == 1:
            return np.asarray(
                np.floor((fine - self.offset) / self.width) * self.width + self.offset
            )
        width, (states, n) = float(self.width), np.empty((2, fine.shape[1]))
        for axis in self.axes:
            row, weight = fine[axis], self.weight(axis)
            if weight == 1:
                states.fill(self.offset)
            np.subtract(row, states, out=n)
            n /= width
            np.floor(n, out=n)
            np.multiply(n, width, out=row)
            row += states
            if weight < self.block and axis:
                if weight > 1:
                    n *= weight
                states += n
        return fine

    def ball(self, point: Floats, radius: float) -> tuple[Ints, Ints]:
        """Return the range of fine cells that a closed ball meets."""
        reach = radius * self.scale
        if reach > _floats.MAX_INDEX:
            raise ValueError(
                f"radius must be at most {_floats.MAX_INDEX / self.scale:.3g}, got {radius:g}"
            )
        first, last = _floats.ball(self.scaled("point", point), reach)
        return first.astype(np.int64), last.astype(np.int64)

    def span(self, states: Ints, low: Ints | int, high: Ints | int) -> tuple[Ints, Ints]:
        """Return, per state, the first n that meets fine cells low..high, and how many do."""
        first = (low - states) // self.width
        return first, (high - states) // self.width - first + 1

    def branch(self, axis: int, states: Ints, first: Ints, counts: Ints) -> tuple[Ints, Ints, Ints]:
        """Split each state into its cells, and return their parents, corners and next states."""
        parents, ranks = spread(counts)
        n = first[parents] + ranks
        states = states[parents]
        return parents, states + self.width * n, self.advance(axis, states, n)

    def cells(self, low: Ints, high: Ints) -> Floats:
        """Return the centers of the cells that meet a box of fine cells, sorted."""
        states = self.start()
        trail = []
        for axis in self.axes:
            first, counts = self.span(states, low[axis], high[axis])
            if counts.sum(dtype=np.float64) > self.max_cells:
                raise ValueError(
                    f"too many cells to list: the limit at d = {self.d} is {self.max_cells:,}"
                )
            parents, corners, states = self.branch(axis, states, first, counts)
            trail.append((parents, corners))
        found = retrace(trail)
        return self.centers(found[np.lexsort(found.T[::-1])])

    def count(self, low: Ints, high: Ints) -> int:
        """Count those cells without listing them. Branches in one state have the same future."""
        self.require_walkable()
        ways = {self.offset: 1}
        for axis in self.axes:
            states = np.fromiter(ways, np.int64)
            first, counts = self.span(states, low[axis], high[axis])
            if counts.sum(dtype=np.float64) > MAX_CELLS:
                raise ValueError(f"too many cells to count: the limit is {MAX_CELLS:,} branches")
            parents, _, states = self.branch(axis, states, first, counts)
            before, ways = list(ways.values()), {}
            for parent, state in zip(parents.tolist(), states.tolist(), strict=True):
                ways[state] = ways.get(state, 0) + before[parent]
        return sum(ways.values())

    def splitting_point(self, near: Floats) -> Floats:
        """Put each coordinate on a wall of the heaviest branch so far, close to `near`.

        Ties go to the first branch and to the upper wall. An axis with no wall strictly inside
        (0, 1) keeps its coordinate.
        """
        self.require_walkable()
        target = self.scaled("near", near)
        point, steps = near.copy(), self.width * np.array([0, 1, -1], np.int64)
        for axis in self.axes:
            if self.weight(axis) == 1:
                states, depths = self.start(), np.zeros(1, np.int64)
            state = int(states[depths.argmin()])
            nearest = _floats.floor((target[axis] - state) / self.width + 0.5)
            walls = state + self.width * int(nearest) + steps
            places = self.position(2 * walls, self.origin[axis])
            if inside := [i for i, place in enumerate(places.tolist()) if 0 < place < 1]:
                point[axis], high = places[inside[0]], int(walls[inside[0]])
                first, counts = self.span(states, high - 1, high)
            else:
                high = int(_floats.floor(target[axis]))
                first, counts = self.span(states, high, high)
            parents, _, states = self.branch(axis, states, first, counts)
            depths = (depths + counts - 1)[parents]
        return point


def retrace(trail: Sequence[tuple[Ints, Ints]]) -> Ints:
    """Follow a walk's (parents, corners) back from its leaves, to (k, d) corners."""
    index = np.arange(len(trail[-1][0]))
    found = np.empty((len(trail), len(index)), np.int64)
    for axis, (parents, corners) in enumerate(reversed(trail)):
        found[axis] = corners[index]
        index = parents[index]
    return found.T
