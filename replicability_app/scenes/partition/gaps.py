"""The gaps between cubes of one color, on which the proof rests."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_core import SecludedPartition

REACH = 3.0  # past the edge of every picture


@dataclass(frozen=True)
class Gaps:
    """The narrowest gaps along x₁, nearest to the origin first."""

    cubes: Floats  # (m, 2, d): the centers on either side of each

    @property
    def middles(self) -> Floats:
        return np.asarray(self.cubes.mean(axis=1))

    def attempt(self, radius: float) -> Floats:
        """Return a place for a probe that meets one cube and reaches for the other."""
        d = self.cubes.shape[-1]
        short = 1 / (2 * d) - radius
        return np.asarray(self.middles[0] + np.eye(d)[0] * (short + radius / 4 if short > 0 else 0))

    @property
    def spans(self) -> Floats:
        """The (m, 2, d) ends of a line across each."""
        d = self.cubes.shape[-1]
        half = np.eye(d)[0] / (2 * d)
        return np.stack([self.middles - half, self.middles + half], axis=1)


@cache
def cubes_of(d: int, color: int) -> Floats:
    partition = SecludedPartition(d)
    centers = partition.neighbors(np.zeros(d), REACH)
    return np.asarray(centers[partition.color(centers) == color])


@cache
def gaps_of(d: int, color: int) -> Gaps:
    centers = cubes_of(d, color)
    steps = np.rint(d * (centers - centers[:, None]))
    # In space, only between layers: there the two cubes face each other along an edge.
    facing = (np.abs(steps[..., 1:-1]) < d / 2).all(axis=-1) & (np.abs(steps[..., -1]) == d)
    pairs = centers[np.argwhere((steps[..., 0] == d + 1) & facing)]
    return Gaps(pairs[np.argsort(np.abs(pairs.mean(axis=1)).max(axis=1), kind="stable")])
