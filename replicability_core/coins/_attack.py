"""The search behind `audit`: for a bias at which an algorithm's outputs tie.

An output's *class* is the first axis on which it is at most 1/2, or d if there is none. For an
accurate algorithm, some bias gives each class the chance 1/(d+1) (Chase, Moran and Yehudayoff,
arXiv 2304.03757). No output is in two classes, so no list of d will do there.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from replicability_core._arrays import Floats, Ints
from replicability_core.coins._black_box import NOISE, distinct

BALANCING_STEPS, SPREADING_STEPS = 75, 8
_RUNS_A_COIN = 1500
_LONGEST_STEP = 0.7  # in standard deviations


def list_size(counts: Ints, delta: float, margin: float = 0) -> int:
    """Return how many of the commonest outputs it takes to hold 1 - δ, less a margin."""
    held = np.cumsum(np.sort(counts)[::-1]) / counts.sum()
    return int(np.searchsorted(held, 1 - delta - margin - 1e-12)) + 1


@dataclass
class Attack:
    algorithm: Callable[[Floats], Floats]
    d: int
    tosses: int
    rng: np.random.Generator
    report: Callable[[int], None]  # hears of each batch of runs
    path: list[Floats] = field(default_factory=list)  # each bias tried, with its blur at the end

    def run(self, biases: Floats, runs: int) -> tuple[Floats, Floats]:
        """Return the frequencies and the outputs, at one bias or at one for each run."""
        frequencies = self.rng.binomial(self.tosses, biases, (runs, self.d)) / self.tosses
        self.report(runs)
        return frequencies, self.algorithm(frequencies)

    def noise(self, bias: Floats) -> Floats:
        return np.asarray(np.sqrt((bias * (1 - bias) + 0.25 / self.tosses) / self.tosses))

    def _cloud(self, bias: Floats, blur: float) -> tuple[Floats, Floats, Floats]:
        """Return standardized frequencies, their outputs, and the standard deviations."""
        runs = _RUNS_A_COIN * self.d
        self.path.append(np.append(bias, blur))
        biases = (
            (bias + blur * self.rng.standard_normal((runs, self.d))).clip(0, 1) if blur else bias
        )
        frequencies, outputs = self.run(biases, runs)
        spread = np.hypot(blur, self.noise(bias))
        return (frequencies - bias) / spread, outputs, spread

    def balanced(self) -> Floats:
        """Return the bias that came nearest to a tie of the classes.

        A plain search would stall on staggered walls. So each run's bias is blurred, and the blur
        shrinks for as long as every class stays in view."""
        d, bias, blur = self.d, np.full(self.d, 0.5), 0.1
        best, best_share = bias, -1.0
        for _ in range(BALANCING_STEPS):
            cloud, outputs, spread = self._cloud(bias, blur)
            low = outputs <= 0.5 + NOISE
            classes = np.column_stack([low, np.ones(len(low), bool)]).argmax(axis=1)
            counts = np.bincount(classes, minlength=d + 1)
            share = counts.min() / len(cloud) * (d + 1)
            if not blur and share > best_share:
                best, best_share = bias, share
            if not blur and share > 0.88:
                break
            bias = (bias + spread * _step(cloud, classes, counts, np.sign(counts))).clip(0, 1)
            floor = 0.5 * float(self.noise(bias).min())
            if share > 0.6:
                blur = 0.7 * blur if blur > floor else 0
            elif not share:
                blur = min(max(1.3 * blur, floor), 0.4)
        return best if best_share >= 0 else bias

    def spread_out(self, bias: Floats, delta: float) -> Floats:
        """Go on towards equal chances for all outputs, and return the worst bias on the way."""
        tried = []
        for _ in range(SPREADING_STEPS):
            cloud, outputs, spread = self._cloud(bias, 0)
            _, index, counts = distinct(outputs)
            # The margin keeps a list that is long only by luck from winning.
            size = list_size(counts, delta, min(0.01, (1 - delta) / 2))
            tried.append((size, -float(counts @ np.log(counts)), bias))
            bias = (bias + spread * _step(cloud, index, counts, counts)).clip(0, 1)
        return max(tried, key=lambda each: each[:2])[2]


def _step(cloud: Floats, groups: Ints, counts: Ints, weights: Ints) -> Floats:
    """Return a Newton step towards equal counts. The mean of a group's standardized frequencies is
    close to the gradient of the logarithm of its chance."""
    seen = counts > 0
    sums = np.column_stack([np.bincount(groups, axis, len(counts)) for axis in cloud.T])
    slopes, logs = sums[seen] / counts[seen, None], np.log(counts[seen])
    shares = weights[seen] / weights.sum()
    slopes, logs = slopes - shares @ slopes, logs - shares @ logs
    normal = slopes.T @ (shares[:, None] * slopes) + 0.01 * np.eye(cloud.shape[1])
    step = np.linalg.solve(normal, -slopes.T @ (shares * logs))
    return np.asarray(step / max(1, np.abs(step).max() / _LONGEST_STEP))
