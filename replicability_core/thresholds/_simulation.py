"""Many runs of the threshold learner, at a cost that does not depend on n."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, coins
from replicability_core._arrays import Floats, ReadOnlyArrays, Seed
from replicability_core._rounding import Rounding, require_rounding
from replicability_core.thresholds._learning import decode, query_means

MAX_DRAWS = 2_000_000  # runs times d
_FEW = 12  # sums of up to this many uniform numbers are drawn term by term
_RARE = 1e7  # a count with a smaller mean, out of a huge number, is Poisson


@dataclass(frozen=True, eq=False)
class Simulation(ReadOnlyArrays):
    """Many runs of the threshold learner on one target.

    Attributes
    ----------
    target : (d,) array
        The threshold that labels the examples.
    hypotheses : (runs, d) array
        What each run learned.
    queries : coins.Simulation
        The same runs in query space, where the true means play the part of the coins' bias.
    """

    target: Floats
    hypotheses: Floats
    queries: coins.Simulation


def simulate(
    rounding: Rounding, target: ArrayLike, *, samples: int, runs: int, rng: Seed = None
) -> Simulation:
    """Run `learn` many times over, without drawing the examples.

    Parameters
    ----------
    rounding : Rounding
        Rounds the d query answers. Its `epsilon` is the query accuracy ν, not the error ε.
    target : (d,) array
        The threshold, in [0, 1]^d, that labels the examples.
    samples : int
        Examples in each run, from 1 to 10^100.
    runs : int
        Independent runs. Runs times d may be at most 2 million.
    rng : int or numpy.random.Generator, optional
        The source of randomness.

    Returns
    -------
    Simulation
        Each run's estimates, rounded answers and hypothesis.

    Notes
    -----
    This is an approximation. The number of positive examples is binomial; past 9·10^15 samples it
    is drawn from its normal limit, or its Poisson limit if they are rare. A sum over more than 12
    of them is drawn from its normal limit.
    """
    t = (
        _checks.unit_point("target", target, require_rounding(rounding).d) + 0.0
    )  # a copy, without −0.0
    n = _checks.integer("samples", samples, 1, 10**100)
    shape = (_checks.integer("runs", runs, 1, MAX_DRAWS // rounding.d), rounding.d)
    generator = _checks.generator(rng)
    positives = _positives(generator, n, float(t.prod()), (shape[0], 1))
    sums = generator.normal(positives / 2, np.sqrt(positives / 12), shape).clip(0, positives)
    few = positives[:, 0] <= _FEW
    terms = generator.random((_FEW, np.count_nonzero(few), shape[1]))
    sums[few] = (terms * (np.arange(_FEW)[:, None, None] < positives[few])).sum(axis=0)
    estimates = sums * t / float(n)
    answers = np.clip(rounding.round(estimates), 0, 1)
    return Simulation(
        t, decode(answers), coins.Simulation(rounding, query_means(t), n, estimates, answers)
    )


def _positives(
    generator: np.random.Generator, n: int, volume: float, shape: tuple[int, int]
) -> Floats:
    """Draw how many of n examples fall in a box. The normal limit is used only far from 0."""
    mean = n * volume
    if n <= coins.MAX_TOSSES:
        return generator.binomial(n, volume, shape).astype(np.float64)
    if mean < _RARE:
        return generator.poisson(mean, shape).astype(np.float64)
    return np.minimum(generator.normal(mean, (mean * (1 - volume)) ** 0.5, shape).round(), float(n))


def hardest_target(rounding: Rounding) -> Floats:
    """Return a target whose query means lie at one of the rounding's hardest points.

    Parameters
    ----------
    rounding : Rounding
        Rounds the d query answers. Its `epsilon` is the query accuracy ν, not the error ε.

    Returns
    -------
    (d,) array
        The target. Not every point is the means of a target: if the cells are so large that none
        of those tried is, this is the nearest miss.
    """
    d = require_rounding(rounding).d
    misses = []
    for volume in (0.55, 0.45, 0.65, 0.35, 0.25, 0.15, 0.08):
        wanted = rounding.hardest_point(query_means(np.full(d, volume ** (1 / d))))
        target = decode(wanted)
        if (miss := float(np.abs(query_means(target) - wanted).max())) < 1e-12:
            return target
        misses.append((miss, target))
    return min(misses, key=lambda pair: pair[0])[1]
