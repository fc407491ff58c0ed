"""What every rounding offers."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _labeled
from replicability_core._arrays import Floats
from replicability_core._tiling import Tiling


class Rounding(ABC):
    """A map from each point to the center of its cell, a half-open cube.

    This is the type that `coins` and the learners accept. It is not meant for subclassing
    outside this package.

    Attributes
    ----------
    d : int
        The dimension.
    epsilon : float
        The distance ε promised between output and truth.

    Notes
    -----
    *Guarantee.* An estimate within `tolerance` (ε₀) of x rounds to one of ``candidates(x)``, and
    each of those is within `epsilon` of x.

    Labelled coordinates, as in pandas, are rounded in the order of their names, and come back in
    the order given.
    """

    d: int
    epsilon: float

    @property
    @abstractmethod
    def _tiling(self) -> Tiling: ...

    @property
    def _exact_tolerance(self) -> Fraction:
        return self._tiling.unit / 2

    @cached_property
    def tolerance(self) -> float:
        """The accuracy ε₀ that an estimate needs."""
        return float(self._exact_tolerance)

    @cached_property
    def side(self) -> float:
        """The side of a cell."""
        return float(self._tiling.unit * self._tiling.width)

    def round(self, points: ArrayLike) -> Floats:
        """Return the center of each point's cell.

        Parameters
        ----------
        points : (..., d) array_like
            One point, or many.

        Returns
        -------
        (..., d) array
            Not clipped. Equal cells give equal bits, and a point on a wall goes to the upper cell.
        """
        order = _labeled.NameOrder("points", points)
        checked = order.sorted(_checks.points("points", points, self.d))
        return order.restored(self._tiling.locate("points", checked))

    def candidates(self, point: ArrayLike) -> Floats:
        """Return the outputs of all estimates within `tolerance` (ε₀) of a point.

        Parameters
        ----------
        point : (d,) array_like
            The truth.

        Returns
        -------
        (k, d) array
            Sorted. More than 200,000 outputs or 20 million coordinates raise ValueError.

        Notes
        -----
        *Guarantee.* Each is within `epsilon` of the point.
        """
        order = _labeled.NameOrder("point", point)
        center = order.sorted(_checks.point("point", point, self.d))
        return order.restored(self._tiling.cells(*self._tiling.ball(center, self.tolerance)))

    def window(self, low: ArrayLike, high: ArrayLike) -> Floats:
        """Return the cells that meet a closed box.

        Parameters
        ----------
        low, high : (d,) array_like
            The box's corners.

        Returns
        -------
        (k, d) array
            The cells' centers, sorted.
        """
        order, tiling = _labeled.NameOrder("low", low), self._tiling
        lower, upper = map(order.sorted, _checks.window(low, high, self.d))
        return order.restored(tiling.cells(tiling.fine("low", lower), tiling.fine("high", upper)))

    def hardest_point(self, near: ArrayLike) -> Floats:
        """Return a point on walls, at which replicating is hard.

        Parameters
        ----------
        near : (d,) array_like
            A point of [0, 1]^d to stay close to.

        Returns
        -------
        (d,) array
            In [0, 1]^d. `coins.hardest_bias` says what runs do there.
        """
        order = _labeled.NameOrder("near", near)
        start = order.sorted(np.array(_checks.unit_point("near", near, self.d)))
        return order.restored(self._hardest_point(start))

    def _hardest_point(self, near: Floats) -> Floats:
        return self._tiling.splitting_point(near)


def require_rounding(value: object) -> Rounding:
    if not isinstance(value, Rounding):
        raise TypeError(f"rounding must be a Rounding, such as ListRounding, got {value!r:.60}")
    return value
