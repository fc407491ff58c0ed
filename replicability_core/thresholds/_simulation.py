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


@dataclass(frozen=True, eq=False)
class Simulation(ReadOnlyArrays):
    """The (runs, d) `hypotheses`. `queries` holds the same runs in query space, where the true
    means play the part of a coin's bias."""

    target: Floats
    hypotheses: Floats
    queries: coins.Simulation


def simulate(
    rounding: Rounding, target: ArrayLike, *, samples: int, runs: int, rng: Seed = None
) -> Simulation:
    """Run `learn` many times over, without drawing the examples.

    This is an approximation. The number of positive examples is binomial (normal, past
    9·10^15 samples), and a sum over more than 12 of them is drawn from its normal limit.
    """
    t = _checks.unit_point("target", target, require_rounding(rounding).d).copy()
    n = _checks.integer("samples", samples, 1, 10**100)
    shape = (_checks.integer("runs", runs, 1, MAX_DRAWS // rounding.d), rounding.d)
    generator, volume = _checks.generator(rng), float(t.prod())
    if n <= coins.MAX_TOSSES:
        positives = generator.binomial(n, volume, (shape[0], 1)).astype(np.float64)
    else:
        spread = (n * volume * (1 - volume)) ** 0.5
        positives = generator.normal(n * volume, spread, (shape[0], 1)).round().clip(0, float(n))
    sums = generator.normal(positives / 2, np.sqrt(positives / 12), shape).clip(0, positives)
    few = positives[:, 0] <= _FEW
    terms = generator.random((_FEW, np.count_nonzero(few), shape[1]))
    sums[few] = (terms * (np.arange(_FEW)[:, None, None] < positives[few])).sum(axis=0)
    estimates = sums * t / float(n)
    answers = np.clip(rounding.round(estimates), 0, 1)
    return Simulation(
        t, decode(answers), coins.Simulation(rounding, query_means(t), n, estimates, answers)
    )


def hardest_target(rounding: Rounding) -> Floats:
    """Return a target whose query means lie at one of the rounding's hardest points.

    Not every point is the means of a target. If the cells are so large that none of those tried
    is, this returns the nearest miss.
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
