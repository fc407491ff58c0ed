"""A tie without a coloring: move the bias until its likeliest output is as unlikely as it gets.

Each output's log-probability is a hill over the biases. The highest of them has its pits where
d+1 hills cross, so a descent finds a tie at a cost that does not grow like size^d.
"""

import numpy as np

from replicability_core import _scipy, coins
from replicability_core._arrays import Floats
from replicability_core._rounding import Rounding
from replicability_core.coins._algorithm import reachable

TIED = 1 - 1e-8  # the least ratio of two probabilities that count as equal

_RIVALS = 512  # twice the cells at a corner of the grid in 8 dimensions
_ROUNDS = 30
_NUDGE = 1e-4  # for derivatives, in standard deviations of a frequency


def lowest_peak(rounding: Rounding, tosses: int) -> coins.OutputDistribution | None:
    """Return the distribution at a bias where its first d+1 outputs tie, if one is found."""
    d = rounding.d
    reachable(rounding)
    corner = rounding._tiling.splitting_point(np.full(d, 0.5))
    # A start of perfect symmetry, such as the top of a hill, would have no way down.
    bias = corner + 0.01 * np.sin(np.arange(1, d + 1)) / tosses
    for _ in range(_ROUNDS):
        found = coins.output_distribution(
            rounding, bias.clip(0, 1), tosses=tosses, max_outputs=8 * _RIVALS
        )
        if len(found.outputs) <= d:
            break
        if found.probabilities[d] > found.probabilities[0] * TIED:
            return found
        bias = _descend(found)
    return None


def _descend(start: coins.OutputDistribution) -> Floats:
    """Lower a ceiling on the log-probabilities, within a standard deviation of the start."""
    d, rivals = start.rounding.d, start.outputs[:_RIVALS]
    deviation = 0.5 / np.sqrt(start.tosses)

    def heights(steps: Floats) -> Floats:
        biases = np.clip(start.bias + deviation * steps, 0, 1)
        chances = coins.output_probabilities(start.rounding, rivals, biases, tosses=start.tosses)
        return np.log(chances + 1e-300)

    def slopes(steps: Floats) -> Floats:
        behind, ahead = heights(steps + _NUDGE * np.array([-np.eye(d), np.eye(d)]))
        return np.asarray((ahead - behind).T / (2 * _NUDGE))

    reach = np.clip(np.array([-start.bias, 1 - start.bias]) / deviation, -1, 1)
    steps = _scipy.lowest_ceiling(heights, slopes, reach, np.log(start.probabilities[0]))
    return np.asarray(start.bias + deviation * steps)
