"""Algorithm 1: how long to toss, what to answer, and runs of it."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, Context

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats, _hoeffding
from replicability_core._arrays import Bools, Floats, Ints, ReadOnlyArrays, Seed
from replicability_core._rounding import Rounding, require_rounding
from replicability_core.coins._binomial import toss_count, toss_counts

MAX_DRAWS = 100_000_000


@dataclass(frozen=True, eq=False)
class Simulation(ReadOnlyArrays):
    """Independent runs: their raw frequencies `estimates` and their `outputs`, both (runs, d)."""

    rounding: Rounding
    bias: Floats
    tosses: int
    estimates: Floats
    outputs: Floats

    @property
    def on_list(self) -> Bools:
        """Whether each run's output is among the `possible_outputs` of the bias."""
        tiling = self.rounding._tiling
        low, high = list_range(self.rounding, self.bias)
        corners = tiling.corners("a frequency", self.estimates)
        return np.asarray(((corners <= high) & (corners + tiling.width > low)).all(axis=1))


def sample_size(rounding: Rounding, *, delta: float) -> int:
    """Return the tosses per coin, ⌈ln(2d/δ) / (2ε₀²)⌉.

    Notes
    -----
    *Guarantee.* With that many, whatever the bias, `estimate` returns one of its
    `possible_outputs` with probability at least 1 - δ (Theorems 4.4 and 4.6).

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> sample_size(ListRounding(2, epsilon=0.1), delta=0.05)
    3506
    """
    require_rounding(rounding)
    return _hoeffding.sample_size(rounding.d, rounding._exact_tolerance, _checks.delta(delta))


def supported_epsilon(rounding: Rounding, *, tosses: int, delta: float) -> float:
    """Return the least ε, rounded up to three digits, at which this kind of rounding would need
    no more than `tosses`.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> supported_epsilon(ListRounding(2, epsilon=0.1), tosses=100, delta=0.05)
    0.593
    """
    tolerance = _hoeffding.tolerance(
        require_rounding(rounding).d, toss_count(tosses), _checks.delta(delta)
    )
    least = tolerance * rounding.epsilon / rounding.tolerance * (1 + 1e-12)
    return float(Context(prec=3, rounding=ROUND_CEILING).create_decimal_from_float(least))


def estimate(rounding: Rounding, heads: ArrayLike, *, tosses: ArrayLike) -> Floats:
    """Round the frequencies of (..., d) head counts, and clip them to [0, 1].

    `tosses` is one number, or an array that broadcasts to the shape of `heads`.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> estimate(ListRounding(2, epsilon=0.2), [[61, 65], [58, 69]], tosses=100).tolist()
    [[0.6, 0.7], [0.6, 0.7]]
    """
    require_rounding(rounding)
    counts = _checks.whole_numbers("heads", _checks.points("heads", heads, rounding.d), 0)
    totals = toss_counts(tosses)
    try:
        totals = np.broadcast_to(totals, counts.shape)
    except ValueError:
        raise ValueError(
            f"tosses must be one number or fit the shape {counts.shape}, got {totals.shape}"
        ) from None
    if (over := counts > totals).any():
        raise ValueError(
            f"heads must not exceed tosses, got {counts[over][0]:.0f} of {totals[over][0]:.0f}"
        )
    return _answer(rounding, counts / totals)


def simulate(
    rounding: Rounding, bias: ArrayLike, *, tosses: int, runs: int, rng: Seed = None
) -> Simulation:
    """Run the algorithm `runs` times, at a cost that does not depend on `tosses`.

    With one seed, more runs extend fewer runs. `runs` times d is at most 100 million.
    """
    truth = checked_bias(rounding, bias)
    n = toss_count(tosses)
    shape = (_checks.integer("runs", runs, 1, MAX_DRAWS // rounding.d), rounding.d)
    estimates = _checks.generator(rng).binomial(n, truth, size=shape) / n
    return Simulation(rounding, truth, n, estimates, _answer(rounding, estimates))


def hardest_bias(rounding: Rounding) -> Floats:
    """Return a bias near (1/2, …, 1/2) at which replicating is hardest.

    Notes
    -----
    *Guarantee.* For a list rounding with cells of side below 1, and at least `sample_size`
    tosses, all `list_size` outputs occur, with shares near or above 1/(2(d+1)); with blocks,
    shares multiply. At a cube's own corner they would be 1/2, 1/4, 1/8, …, and most would
    stay unseen. For a certificate rounding, d different certificates are bad, and each splits
    the runs about evenly.

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> rounding = ListRounding(10, epsilon=0.1)
    >>> len(possible_outputs(rounding, hardest_bias(rounding)))
    11
    """
    _require_coarse(require_rounding(rounding))
    return rounding.hardest_point(np.full(rounding.d, 0.5))


def possible_outputs(rounding: Rounding, bias: ArrayLike) -> Floats:
    """Return the list of a bias: the (k, d) clipped candidates that frequencies can reach."""
    truth = checked_bias(rounding, bias)
    return np.clip(rounding._tiling.cells(*list_range(rounding, truth)), 0, 1)


def count_possible_outputs(rounding: Rounding, bias: ArrayLike) -> int:
    """Return the number of `possible_outputs`, even where they are too many to list."""
    truth = checked_bias(rounding, bias)
    return rounding._tiling.count(*list_range(rounding, truth))


def checked_bias(rounding: Rounding, bias: ArrayLike) -> Floats:
    return _checks.unit_point("bias", bias, require_rounding(rounding).d).copy()


def reachable(rounding: Rounding) -> tuple[Ints, Ints]:
    """Return the fine cells of the frequencies 0 and 1."""
    _require_coarse(rounding)
    low, high = rounding._tiling.fine("a frequency", np.repeat([[0.0], [1.0]], rounding.d, axis=1))
    return low, high


def list_range(rounding: Rounding, bias: Floats) -> tuple[Ints, Ints]:
    """Return the fine cells of the frequencies within the tolerance of the bias."""
    low, high = np.clip(rounding._tiling.ball(bias, rounding.tolerance), *reachable(rounding))
    return low, high


def _require_coarse(rounding: Rounding) -> None:
    if rounding._tiling.scale > _floats.MAX_INDEX and rounding._tiling.width <= _floats.MAX_INDEX:
        raise ValueError(
            f"epsilon is too small to round frequencies exactly: {rounding.epsilon:g} gives a "
            f"tolerance of {rounding.tolerance:.3g}, and the limit is {0.5 / _floats.MAX_INDEX:.3g}"
        )


def _answer(rounding: Rounding, frequencies: Floats) -> Floats:
    _require_coarse(rounding)
    centers = rounding._tiling.locate("a frequency", frequencies)
    return np.clip(centers, 0, 1, out=centers)
