"""The algorithm whose coloring the page draws."""

import itertools
from dataclasses import dataclass

import numpy as np

from replicability_app.drawing.marks import Floats, Ints
from replicability_core import ListRounding, coins, sperner

OWN_DELTA = 0.05  # of the algorithm that is drawn; the slider's δ is its imagined rival's
SIZES = {1: 400, 2: 64, 3: 20}


@dataclass(frozen=True)
class Rivals:
    """One bias of each color at the meeting point, and how much their outputs differ."""

    biases: Floats
    shares: Floats  # of the d+1 colors, at each bias
    variation: float  # the largest between two of them
    bound: float


class Algorithm:
    """Algorithm 1, with its outputs numbered so that the d+1 that tie come first."""

    def __init__(self, d: int, epsilon: float) -> None:
        self.rounding = ListRounding(d, epsilon=epsilon)
        self.tosses = coins.sample_size(self.rounding, delta=OWN_DELTA)
        self.tie = sperner.find_tie(self.rounding, tosses=self.tosses)
        every = np.clip(self.rounding.window(np.zeros(d), np.ones(d)), 0, 1)
        ordered = dict.fromkeys(map(tuple, [*self.tie.outputs.tolist(), *every.tolist()]))
        self.outputs = np.array(list(ordered))
        self._numbers = {output: number for number, output in enumerate(ordered)}
        self.whole = self.coloring(np.zeros(d), np.ones(d))

    def coloring(self, low: Floats, high: Floats) -> Ints:
        size = SIZES[self.rounding.d]
        found = sperner.algorithm_coloring(
            self.rounding, tosses=self.tosses, size=size, low=low, high=high
        )
        return np.array(self.numbers(found.outputs))[found.coloring]

    def numbers(self, outputs: Floats) -> list[int]:
        return [self._numbers[tuple(output)] for output in outputs.tolist()]

    def rivals(self, gap: float) -> Rivals:
        biases, n = self.tie.rivals(self.rounding, gap), self.tosses
        exact = [coins.output_distribution(self.rounding, bias, tosses=n) for bias in biases]
        pairs = list(itertools.combinations(exact, 2))
        return Rivals(
            biases,
            coins.output_probabilities(self.rounding, self.tie.outputs, biases, tosses=n),
            max(coins.total_variation(a, b) for a, b in pairs),
            max(coins.total_variation_bound(a.bias, b.bias, tosses=n) for a, b in pairs),
        )

    def probabilities(self, biases: Floats) -> Floats:
        return coins.output_probabilities(self.rounding, self.outputs, biases, tosses=self.tosses)
