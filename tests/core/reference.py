"""The definitions, in exact fractions and by brute force, to test the library against."""

import itertools
import json
import math
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import numpy as np

from replicability_core import coins

VECTORS = json.loads((Path(__file__).parents[1] / "data" / "vectors.json").read_text())


def binomial_masses(n, p):
    """Return P(X = k) for k from 0 to n."""
    p = Fraction(p)
    return np.array([float(math.comb(n, k) * p**k * (1 - p) ** (n - k)) for k in range(n + 1)])


def binomial_below(heads, n, p):
    """Return P(X < heads), from the ratios of neighboring masses within 8 deviations."""
    reach = 8 * math.sqrt(n * p * (1 - p)) + 20
    k = np.arange(max(0, math.floor(n * p - reach)), min(n, math.ceil(n * p + reach)), dtype=float)
    logarithms = np.append(0, np.cumsum(np.log((n - k) * p / ((k + 1) * (1 - p)))))
    masses = np.exp(logarithms - logarithms.max())
    return masses[: max(0, heads - int(k[0]))].sum() / masses.sum()


def floats(value):
    return [floats(item) for item in value] if isinstance(value, list) else float(Fraction(value))


def rows(array):
    return set(map(tuple, np.asarray(array).tolist()))


def center(point, f):
    """Solve corner = A·n by back substitution, with A as in Theorem 3.2, block by block."""
    d = len(point)
    n, result = [0] * d, [None] * d
    for i in reversed(range(d)):
        end = d - (d - 1 - i) // f * f
        shift = sum(Fraction(end - j, f) * n[j] for j in range(i + 1, end))
        n[i] = math.floor(point[i] - shift)
        result[i] = shift + n[i] + Fraction(1, 2)
    return tuple(result)


def neighbors(point, radius, f):
    """Locate one point of every fine cell that the ball meets."""
    ranges = [range(math.floor(f * (x - radius)), math.floor(f * (x + radius)) + 1) for x in point]
    return {center([Fraction(y, f) for y in cell], f) for cell in itertools.product(*ranges)}


def outcomes(rounding, bias, n):
    """Yield every vector of head counts, with its output and its exact probability."""
    heads = list(itertools.product(range(n + 1), repeat=rounding.d))
    outputs = coins.estimate(rounding, heads, tosses=n).tolist()
    masses = [[math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)] for p in bias]
    for counts, output in zip(heads, outputs, strict=True):
        yield counts, tuple(output), math.prod(m[k] for m, k in zip(masses, counts, strict=True))


def distribution(rounding, bias, n):
    total = defaultdict(Fraction)
    for _, output, mass in outcomes(rounding, bias, n):
        total[output] += mass
    return total


def as_dict(exact):
    return dict(zip(map(tuple, exact.outputs.tolist()), exact.probabilities, strict=True))
