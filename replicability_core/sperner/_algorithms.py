"""From an algorithm to a coloring: color each bias by its likeliest output (Theorem 4.7)."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _scipy, coins
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays, Seed
from replicability_core._rounding import Rounding, require_rounding
from replicability_core._tiling import MAX_CELLS, MAX_COORDINATES
from replicability_core.coins._binomial import toss_count
from replicability_core.coins._black_box import (
    Algorithm,
    Function,
    call,
    distinct,
    require_independent_rows,
    without_noise,
)
from replicability_core.coins._paths import outputs_near
from replicability_core.sperner._descent import TIED, lowest_peak
from replicability_core.sperner._labels import MAX_DIMENSION, Coloring, checked_size
from replicability_core.sperner._neighborhoods import colors_in_ball, meeting_points

_TIE_SIZE = 20
_RUNS = 99


@dataclass(frozen=True, eq=False)
class AlgorithmColoring(ReadOnlyArrays):
    """Biases colored by their likeliest output, from `algorithm_coloring`.

    Attributes
    ----------
    coloring : (size, ..., size) array
        Its entries index the `outputs`.
    outputs : (k, d) array
        Those that are the likeliest somewhere.
    """

    coloring: Ints
    outputs: Floats


@dataclass(frozen=True, eq=False)
class Tie(ReadOnlyArrays):
    """A bias at which d+1 outputs are equally likely and none is likelier, from `find_tie`.

    Attributes
    ----------
    bias : (d,) array
        Where they tie.
    outputs : (d+1, d) array
        More may tie with them, as at a corner of the grid.
    probability : float
        Of each one.
    """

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
    rounding: Algorithm,
    *,
    tosses: int,
    size: int,
    low: ArrayLike | None = None,
    high: ArrayLike | None = None,
    d: int | None = None,
    rng: Seed = None,
) -> AlgorithmColoring:
    """Color boxes of biases by the likeliest output at their centers.

    Parameters
    ----------
    rounding : Rounding or callable
        How the frequencies are rounded. A function is as for `coins.audit`. Its likeliest output
        is only estimated, from 99 runs a box, and there may be 200,000 boxes.
    tosses : int
        Per coin.
    size : int
        The boxes along each axis. There may be 2^21 in all, and their number times that of the
        outputs in reach may be 20 million.
    low, high : (d,) array_like, optional
        The corners of the region that the boxes fill, by default all of [0, 1]^d.
    d : int, optional
        A function's number of coins: by default that of the corners, or else 2.
    rng : int or numpy.random.Generator, optional
        A seed for a function's runs, or the generator to draw from.

    Returns
    -------
    AlgorithmColoring
        The coloring, and the output that each color stands for.
    """
    if not callable(rounding):
        d = require_rounding(rounding).d
    elif d is None:
        d = next((int(np.size(corner)) for corner in (low, high) if corner is not None), 2)
    size = checked_size(d := _checks.dimension(d), size)
    lower, upper = _checks.window(
        np.zeros(d) if low is None else low, np.ones(d) if high is None else high, d
    )
    lower, upper = _checks.unit_point("low", lower, d), _checks.unit_point("high", upper, d)
    biases = lower + (upper - lower) * (np.moveaxis(np.indices((size,) * d), 0, -1) + 0.5) / size
    if callable(rounding):
        return _by_runs(rounding, biases, toss_count(tosses), _checks.generator(rng))
    outputs = outputs_near(rounding, lower, upper, tosses)
    if size**d * len(outputs) > MAX_COORDINATES:
        raise ValueError(
            f"too many probabilities: {len(outputs):,} outputs at {size**d:,} biases, "
            f"and the limit is {MAX_COORDINATES:,} in all"
        )
    likeliest = coins.output_probabilities(rounding, outputs, biases, tosses=tosses).argmax(-1)
    used, coloring = np.unique(likeliest, return_inverse=True)
    return AlgorithmColoring(coloring.reshape(likeliest.shape).astype(np.int64), outputs[used])


def _by_runs(
    function: Function, biases: Floats, tosses: int, rng: np.random.Generator
) -> AlgorithmColoring:
    flat, commonest = biases.reshape(-1, biases.shape[-1]), []
    if len(flat) > MAX_CELLS:
        raise ValueError(f"a function may color at most {MAX_CELLS:,} boxes, got {len(flat):,}")
    for part in np.array_split(flat, len(flat) // 1000 + 1):
        outputs = call(function, rng.binomial(tosses, part.repeat(_RUNS, axis=0)) / tosses)
        index = distinct(outputs)[1].reshape(-1, _RUNS)
        winners = (index[:, :, None] == index[:, None]).sum(axis=2).argmax(axis=1)
        commonest.append(outputs[_RUNS * np.arange(len(part)) + winners])
    require_independent_rows(function, np.random.default_rng(0).binomial(tosses, flat) / tosses)
    used, coloring = np.unique(
        without_noise(np.concatenate(commonest)), axis=0, return_inverse=True
    )
    return AlgorithmColoring(coloring.reshape(biases.shape[:-1]).astype(np.int64), used)


def find_tie(rounding: Rounding, *, tosses: int, size: int | None = None) -> Tie:
    """Return a bias near the center at which d+1 outputs tie as the likeliest.

    Parameters
    ----------
    rounding : Rounding
        With d at most 8.
    tosses : int
        Per coin.
    size : int, optional
        Start from the meeting points of an `algorithm_coloring` of this size. By default it is
        20 for d ≤ 3. For a larger d, or if that coloring is too large or too coarse, the default
        makes no coloring, and starts from a point where the rounding's cells meet.

    Returns
    -------
    Tie
        Its probabilities agree to eight digits.

    Raises
    ------
    ValueError
        If no tie is found: `size` is too coarse, or the cells are so large that none exists.
    ModuleNotFoundError
        If it would start without a coloring, and SciPy is not installed.

    Notes
    -----
    *Guarantee.* The `probability` is at most 1/(d+1). So at this bias no list of d outputs
    holds more than d/(d+1) of the runs (the argument of Theorem 4.7).

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> [round(find_tie(ListRounding(d, epsilon=0.3), tosses=4000).probability, 3) for d in (2, 3)]
    [0.333, 0.25]
    """
    d = _checks.integer("d", require_rounding(rounding).d, 1, MAX_DIMENSION)
    tosses = toss_count(tosses)
    if size is not None:
        return _tie_from_coloring(rounding, tosses, size)
    if d <= 3:
        with suppress(ValueError):  # the coloring is too large or too coarse
            return _tie_from_coloring(rounding, tosses, _TIE_SIZE)
    lowest = lowest_peak(rounding, tosses)
    if lowest is None:
        raise ValueError(
            f"no {d + 1} outputs were found to tie, with cells of side {rounding.side:g} "
            f"and {tosses:,} tosses per coin"
        )
    return Tie(lowest.bias, lowest.outputs[: d + 1], float(lowest.probabilities[0]))


def _tie_from_coloring(rounding: Rounding, tosses: int, size: int) -> Tie:
    """Follow the coloring's meeting points, from the center out, to where colors truly meet."""
    colored = algorithm_coloring(rounding, tosses=tosses, size=size)
    starts = meeting_points(colored.coloring)

    def probabilities(bias: Floats) -> Floats:
        inside = np.clip(bias, 0, 1)
        return coins.output_probabilities(rounding, colored.outputs, inside, tosses=tosses)

    def imbalance(bias: Floats, colors: Coloring) -> Floats:
        return np.diff(np.log(probabilities(bias)[colors] + 1e-300))

    for start in starts[np.argsort(np.abs(starts - 0.5).max(axis=1), kind="stable")][:50]:
        colors = colors_in_ball(colored.coloring, start, 0.25 / size)[: rounding.d + 1]
        bias = np.clip(_scipy.root(partial(imbalance, colors=colors), start), 0, 1)
        found = probabilities(bias)
        if found[colors].min() > found.max() * TIED:
            return Tie(bias, colored.outputs[colors], float(found.max()))
    raise ValueError(f"no {rounding.d + 1} outputs were found to tie, from size = {size}")
