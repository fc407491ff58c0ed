"""The settings that a map sweeps over, and the library's costs at each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from replicability_app.drawing.axes import axis, decades
from replicability_app.drawing.marks import Floats
from replicability_app.scenes.plan.experiment import MAX_COINS, QUANTITIES, Experiment
from replicability_core import costs

_USUAL = {"epsilon": (0.01, 0.5), "delta": (0.001, 0.5), "tosses": (10, 1e8)}
_MOST_COINS = (20, 50, 100, 1000, 10_000, MAX_COINS)
_FINE, _COARSE = 50, 20  # cells along an axis, at most


@dataclass(frozen=True)
class Span:
    """The values along one axis. Its cells are centered on 1, 2, 3, …"""

    name: str
    values: tuple[Any, ...]

    def place(self, value: float) -> float:
        first, last = self.values[0], self.values[-1]
        if self.name == "d":
            return max(float(value / first), 0.5)
        return 1 + (len(self.values) - 1) * math.log(value / first) / math.log(last / first)

    @property
    def ticks(self) -> dict[float, str]:
        low, high = self.values[0], self.values[-1]
        if self.name == "d":
            counts = [low, *(round(at) for at, _ in axis((0, high), "", None).ticks if at > low)]
            return {self.place(count): f"{count:,}" for count in counts}
        if high / low > 100:
            powers = decades(math.log10(low), math.log10(high), 8)
            return {self.place(10.0**power): label for power, label in powers.items()}
        round_ones = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
        return {self.place(value): f"{value:g}" for value in round_ones if low <= value <= high}


def span(name: str, current: float, *, coarse: bool) -> Span:
    """Return the usual range, widened in steps until it holds the current value."""
    cells = _COARSE if coarse else _FINE
    if name == "d":
        most = next(most for most in _MOST_COINS if most >= current)
        step = next(s for s in range(math.ceil(most / cells), most) if most % s == 0)
        return Span(name, tuple(range(step, most + 1, step)))
    low, high = _USUAL[name]
    low = min(low, 10.0 ** math.floor(math.log10(current)))
    if current > high:
        high = 0.999 if name == "delta" else 10.0 ** math.ceil(math.log10(current))
    return _geometric(name, low, high, cells)


@lru_cache(maxsize=64)
def _geometric(name: str, low: float, high: float, cells: int) -> Span:
    values = [float(f"{value:.3g}") for value in np.geomspace(low, high, cells)]
    distinct = dict.fromkeys(map(round, values) if name == "tosses" else values)
    return Span(name, tuple(distinct))


@dataclass(frozen=True)
class Grid:
    """Its arrays have a row for each value `up`, and a column for each one `across`."""

    across: Span
    up: Span
    fixed: tuple[tuple[str, Any], ...]  # the rest of a plan

    @classmethod
    def around(cls, plan: Experiment, names: list[str], *, coarse: bool) -> "Grid":
        across, up = (span(name, getattr(plan, name), coarse=coarse) for name in names)
        return cls(across, up, tuple(pair for pair in vars(plan).items() if pair[0] not in names))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.up.values), len(self.across.values)

    def plans(self) -> Iterator[Experiment]:
        for y in self.up.values:
            for x in self.across.values:
                yield Experiment(**dict(self.fixed), **{self.across.name: x, self.up.name: y})

    def of(self, name: str) -> Floats:
        """Return one of the four quantities at every cell."""
        values = {self.across.name: self.across.values, **dict(self.fixed)}
        values[self.up.name] = np.array(self.up.values, np.float64)[:, None]
        return np.broadcast_to(np.asarray(values[name], np.float64), self.shape)

    def costs(self, method: str) -> dict[str, Floats]:
        """Return the list size, the bits, and the tosses needed at every cell."""
        given = {name: (value,) for name, value in self.fixed}
        given |= {each.name: each.values for each in (self.across, self.up)}
        d, epsilon, delta = (given[name] for name in QUANTITIES[:3])
        found = _swept(d, epsilon, delta, method, *given["bound"])
        order = [QUANTITIES.index(each.name) for each in (self.up, self.across)]
        return {
            name: np.broadcast_to(np.moveaxis(values, order, (0, 1))[:, :, 0, 0], self.shape)
            for name, values in found.items()
        }


@lru_cache(maxsize=64)
def _swept(
    d: tuple[int, ...],
    epsilon: tuple[float, ...],
    delta: tuple[float, ...],
    method: str,
    bound: str,
) -> dict[str, Floats]:
    """Return arrays with an axis for each of the four quantities."""
    columns = costs.sweep(d=d, epsilon=epsilon, delta=delta, method=method, bound=bound)
    shape = len(d), len(epsilon), len(delta), 1
    return {name: columns[name].reshape(shape) for name in ("list_size", "bits", "tosses")}


def contour(margin: Floats) -> Floats:
    """Return the (m, 2) path along which a margin that is monotone on both axes passes 0."""

    def crossings(values: Floats) -> Floats:
        rows, columns = np.nonzero(np.diff(values >= 0, axis=1))
        before, after = values[rows, columns], values[rows, columns + 1]
        return np.column_stack([columns + 1 + before / (before - after), rows + 1])

    points = np.concatenate([crossings(margin), crossings(margin.T)[:, ::-1]])
    across, up = (np.diff(margin, axis=axis).sum() for axis in (1, 0))
    slope = 1 if across * up < 0 else -1
    return points[np.argsort(points[:, 0] + slope * points[:, 1])]
