"""From an algorithm to a coloring: color each bias by its likeliest output (Theorem 4.7)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize

from replicability_core import _checks, coins
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays
from replicability_core._rounding import Rounding, require_rounding
from replicability_core._tiling import MAX_COORDINATES
from replicability_core.coins._paths import outputs_near
from replicability_core.sperner._labels import checked_size
from replicability_core.sperner._neighborhoods import colors_in_ball, meeting_points


@dataclass(frozen=True, eq=False)
class AlgorithmColoring(ReadOnlyArrays):
    """A `coloring` whose entries index the (k, d) `outputs`."""

    coloring: Ints
    outputs: Floats


@dataclass(frozen=True, eq=False)
class Tie(ReadOnlyArrays):
    """A `bias` at which the (d+1, d) `outputs` are the likeliest, each with this `probability`."""

    bias: Floats
    outputs: Floats
    probability: float

    def rivals(self, rounding: Rounding, distance: float) -> Floats:
        """Return the d+1 biases of Theorem 4.7's proof, each a step from the tie toward one output.

        Parameters
        ----------
        rounding : Rounding
            The one that the tie was found for.
        distance : float
            The length of each step, from 0 to 1. Keep it well below the side of a cell.

        Returns
        -------
        (d+1, d) array
            Row i lies toward the cell of ``outputs[i]``, and is clipped to [0, 1].
        """
        toward = require_rounding(rounding).round(self.outputs) - self.bias
        steps = toward / np.abs(toward).max(axis=1, keepdims=True)
        return np.asarray(
            np.clip(self.bias + _checks.real("distance", distance, 0, 1) * steps, 0, 1)
        )


def algorithm_coloring(
    rounding: Rounding,
    *,
    tosses: int,
    size: int,
    low: ArrayLike | None = None,
    high: ArrayLike | None = None,
) -> AlgorithmColoring:
    """Color size^d boxes of biases by the likeliest output at their centers.

    The boxes fill [low, high], by default all of [0, 1]^d.
    """
    d = require_rounding(rounding).d
    size = checked_size(d, size)
    lower, upper = _checks.window(
        np.zeros(d) if low is None else low, np.ones(d) if high is None else high, d
    )
    outputs = outputs_near(
        rounding, _checks.unit_point("low", lower, d), _checks.unit_point("high", upper, d), tosses
    )
    if size**d * len(outputs) > MAX_COORDINATES:
        raise ValueError(
            f"too many probabilities: {len(outputs):,} outputs at {size**d:,} biases, "
            f"and the limit is {MAX_COORDINATES:,} in all"
        )
    biases = lower + (upper - lower) * (np.moveaxis(np.indices((size,) * d), 0, -1) + 0.5) / size
    likeliest = coins.output_probabilities(rounding, outputs, biases, tosses=tosses).argmax(-1)
    used, coloring = np.unique(likeliest, return_inverse=True)
    return AlgorithmColoring(coloring.reshape(likeliest.shape).astype(np.int64), outputs[used])


def find_tie(rounding: Rounding, *, tosses: int, size: int = 20) -> Tie:
    """Follow a witness of `algorithm_coloring`, near the center, to where its colors truly meet.

    Witnesses on ever finer grids close in on such a bias. This solves for it, and raises
    ValueError if `size` is too coarse to start from.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> round(find_tie(ListRounding(2, epsilon=0.3), tosses=400).probability, 3)
    0.333
    """
    colored = algorithm_coloring(rounding, tosses=tosses, size=size)
    starts = meeting_points(colored.coloring)

    def probabilities(bias: Floats) -> Floats:
        inside = np.clip(bias, 0, 1)
        return coins.output_probabilities(rounding, colored.outputs, inside, tosses=tosses)

    def imbalance(bias: Floats, colors: Ints) -> Floats:
        return np.diff(np.log(probabilities(bias)[colors] + 1e-300))

    for start in starts[np.argsort(np.abs(starts - 0.5).max(axis=1), kind="stable")][:50]:
        colors = colors_in_ball(colored.coloring, start, 0.25 / size)[: rounding.d + 1]
        bias = np.clip(optimize.root(imbalance, start, (colors,), tol=1e-12).x, 0, 1)
        found = probabilities(bias)
        if found[colors].min() > found.max() * (1 - 1e-8):
            return Tie(bias, colored.outputs[colors], float(found.max()))
    raise ValueError(f"no {rounding.d + 1} outputs were found to tie, from size = {size}")
