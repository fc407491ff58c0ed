"""Exact probabilities that a coin's frequency falls between two walls."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _floats, _scipy
from replicability_core._arrays import Floats, Ints
from replicability_core._tiling import Tiling

MAX_TOSSES = 9 * 10**15  # just below 2^53, so that every head count is an exact float

# Past this variance the incomplete beta function is slow, and no more accurate than the
# normal law with a skewness term, whose error is then below 1e-10.
_NORMAL_VARIANCE = 1e9
_BATCH = 50_000


def toss_counts(tosses: ArrayLike) -> Floats:
    too_many = isinstance(tosses, int) and tosses > MAX_TOSSES
    if isinstance(tosses, bool):
        raise TypeError(f"tosses must be an integer, got {tosses}")
    if too_many or ((counts := _checks.whole_numbers("tosses", tosses, 1)) > MAX_TOSSES).any():
        raise ValueError(
            f"tosses is too large to simulate or count exactly: the limit is {MAX_TOSSES:,}. "
            "Raise epsilon or delta; `sample_size` itself has no limit"
        )
    return counts


def toss_count(tosses: ArrayLike) -> int:
    counts = toss_counts(tosses)
    if counts.ndim:
        raise ValueError(f"tosses must be one number, got shape {counts.shape}")
    return int(counts)


def tails(heads: Floats, n: Floats | float, p: Floats | float) -> tuple[Floats, Floats]:
    """Return P(X < heads) and P(X ≥ heads) for X ~ Binomial(n, p), each accurate when small."""
    k, n, p = np.broadcast_arrays(heads, n, p)
    upper = k > n * p
    variance = n * p * (1 - p)
    small = np.zeros(k.shape)
    exact = (k > 0) & (k <= n) & (variance <= _NORMAL_VARIANCE)
    rest = n - k + 1
    small[exact] = _scipy.beta_tail(
        np.where(upper, k, rest)[exact],
        np.where(upper, rest, k)[exact],
        np.where(upper, p, 1 - p)[exact],
    )
    if (normal := variance > _NORMAL_VARIANCE).any():
        sigma, sign = np.sqrt(variance[normal]), np.where(upper[normal], 1, -1)
        z = (k - n * p - 0.5)[normal] / sigma
        skew = (1 - 2 * p[normal]) / (6 * sigma) * (z * z - 1) * np.exp(-z * z / 2)
        tail = _scipy.normal_cdf(-sign * z) + sign * skew / np.sqrt(2 * np.pi)
        small[normal] = np.maximum(tail, 0)
    return np.where(upper, 1 - small, small), np.where(upper, small, 1 - small)


def likely_heads(n: int, p: Floats) -> tuple[Floats, Floats]:
    """Return the range of head counts outside which each tail is below 1e-20 (Bernstein)."""
    logarithm = 46.1
    reach = logarithm / 3 + np.sqrt(logarithm**2 / 9 + 2 * logarithm * n * p * (1 - p))
    return np.maximum(np.floor(n * p - reach), 0), np.minimum(np.ceil(n * p + reach), n)


def fine_cell(tiling: Tiling, axis: int | Ints, heads: Floats, n: Floats | float) -> Floats:
    """Return the fine cell of the frequency, by the very arithmetic that rounding uses."""
    return _floats.floor(heads / n * tiling.scale - tiling.origin[axis])


def first_heads(tiling: Tiling, axis: int | Ints, walls: Ints, n: Floats | float) -> Floats:
    """Return the fewest heads that round to or above each wall."""
    place = (walls - _floats.slack(walls.astype(np.float64)) + tiling.origin[axis]) / tiling.scale
    margin = 1 + int(np.max(n, initial=1) * 2.0**-49)
    heads = np.ceil(np.clip(place, 0, 2) * n) - margin
    nearby = heads + np.arange(2 * margin).reshape(-1, *[1] * heads.ndim)
    return np.asarray(heads + (fine_cell(tiling, axis, nearby, n) < walls).sum(axis=0))


def cell_masses(tiling: Tiling, axis: int, corners: Ints, n: int, p: Floats | float) -> Floats:
    """Return each cell's probability on one axis: (cells,), or (cells, m) for m values of p."""
    walls, index = np.unique(np.concatenate([corners, corners + tiling.width]), return_inverse=True)
    below, above = tails(
        first_heads(tiling, axis, walls[:, None] if np.ndim(p) else walls, n), n, p
    )
    return around(below, above, *index.reshape(2, -1))[1]


def masses_by_axis(
    tiling: Tiling, corners: Sequence[Ints], n: Floats, bias: Floats
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Yield, for the corners of each axis in the order of the walk, the (cells, len(n))
    probabilities of falling below, inside and above. Axes go in batches, for speed."""
    size = max(1, _BATCH // (len(n) * max(map(len, corners)) + 1))
    for begin in range(0, tiling.d, size):
        batch = corners[begin : begin + size]
        lengths = list(map(len, batch))
        keys = np.concatenate(batch) * tiling.d + np.repeat(
            tiling.axes[begin : begin + size], lengths
        )
        unique, index = np.unique([keys, keys + tiling.width * tiling.d], return_inverse=True)
        walls, axes = np.divmod(unique[:, None], tiling.d)
        below, above = tails(first_heads(tiling, axes, walls, n), n, bias[axes])
        low, inside, high = around(below, above, *index.reshape(2, -1))
        for first, last in itertools.pairwise([0, *itertools.accumulate(lengths)]):
            yield low[first:last], inside[first:last], high[first:last]


def around(below: Floats, above: Floats, low: Ints, high: Ints) -> tuple[Floats, Floats, Floats]:
    """Subtract on the side where the tails are small, so that a tiny mass keeps its digits."""
    inside = np.where(below[high] < 0.5, below[high] - below[low], above[low] - above[high])
    return below[low], np.maximum(inside, 0), above[high]
