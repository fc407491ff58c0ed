"""What the core asks of SciPy, in NumPy alone, for a Python that has no SciPy."""

import math
from collections.abc import Callable

import numpy as np

from replicability_core._arrays import Floats, Ints

_BATCH = 2**16  # numbers in a temporary array

_DEPTH = 38.0  # an integrand is cut where its logarithm has fallen this far
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(32)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2

_SERIES_FROM = 64
_STIRLING_ERRORS = np.array(
    [0.0]
    + [
        math.lgamma(m + 1) - m * math.log(m) + m - math.log(2 * math.pi * m) / 2
        for m in range(1, _SERIES_FROM + 1)
    ]
)

_NEWTON_STEPS, _HALVINGS, _NUDGE = 60, 30, 1e-8


def beta_tail(a: Floats, b: Floats, x: Floats) -> Floats:
    """With X ~ Binomial(a + b − 1, x), this is P(X ≥ a), which equals

    a · P(X = a) · ∫₀¹ (1 − u)^(a−1) · (1 + u·x/(1−x))^(b−1) du.
    """
    with np.errstate(all="ignore"):  # x = 0 and b = 1 pass through infinities
        tail, odds = np.where(b > 1, a * _binomial_mass(a, b - 1, x), x**a), x / (1 - x)
    unfinished, size = np.flatnonzero((b > 1) & (tail > 0)), _BATCH // len(_NODES)
    for begin in range(0, len(unfinished), size):
        some = unfinished[begin : begin + size]
        tail[some] *= _integral(a[some] - 1, b[some] - 1, odds[some])
    return tail


def _binomial_mass(heads: Floats, tails: Floats, p: Floats) -> Floats:
    """Loader's saddle-point form, in which no large logarithms cancel."""
    n, excess = heads + tails, heads * (1 - p) - tails * p
    counts = np.array([n, heads, tails])
    errors = np.where(
        counts > _SERIES_FROM,
        (1 / 12 - 1 / 360 / (counts * counts)) / counts,
        _STIRLING_ERRORS[np.minimum(counts, _SERIES_FROM).astype(np.intp)],
    )
    deviance = heads * np.log1p(excess / (n * p)) - tails * np.log1p(excess / tails)
    height = np.exp(errors[0] - errors[1] - errors[2] - deviance)
    return np.asarray(height * np.sqrt(n / (2 * np.pi * heads * tails)))


def _integral(falling: Floats, rising: Floats, odds: Floats) -> Floats:
    """Return ∫₀¹ (1 − u)^falling · (1 + odds·u)^rising du, by Gauss–Legendre."""
    # The logarithm is below about −slope·u − curvature·u² / (2 + 2·odds·u). Solve that for the cut.
    pull = rising * odds
    slope, curvature = np.maximum(falling - pull, 0), falling + pull * odds
    linear, square = slope - _DEPTH * odds, curvature + 2 * slope * odds
    cut = 1 / np.maximum((linear + np.sqrt(linear * linear + 2 * _DEPTH * square)) / 2 / _DEPTH, 1)
    u = _NODES[:, None] * cut
    heights = np.exp(falling * np.log1p(-u) + rising * np.log1p(odds * u))
    return np.asarray(cut * (_WEIGHTS @ heights))


def normal_cdf(z: Floats) -> Floats:
    return np.fromiter(map(math.erfc, (z / -math.sqrt(2)).tolist()), np.float64, len(z)) / 2


def nearest(sites: Floats, points: Floats) -> Ints:
    found, size = np.empty(len(points), np.int64), max(1, _BATCH // len(sites))
    for begin in range(0, len(points), size):
        axes = zip(points[begin : begin + size].T, sites.T, strict=True)
        squares = sum((along[:, None] - site) ** 2 for along, site in axes)
        found[begin : begin + size] = np.argmin(squares, axis=1)
    return found


def root(function: Callable[[Floats], Floats], start: Floats) -> Floats:
    """Newton's method, with each step halved until it helps."""
    x, value = start, function(start)
    for _ in range(_NEWTON_STEPS):
        slopes = np.array([function(near) - value for near in x + _NUDGE * np.eye(len(x))]).T
        step = np.linalg.lstsq(slopes / _NUDGE, -value, rcond=None)[0]
        if np.abs(step).max() < 1e-13:
            return np.asarray(x + step)
        for _ in range(_HALVINGS):
            ahead = function(x + step)
            if ahead @ ahead < value @ value:
                break
            step /= 2
        else:
            break
        x, value = x + step, ahead
    return x
