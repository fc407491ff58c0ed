"""The exact chance of each output of one coin, at every bias."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_core import ListRounding, coins

SURE = 0.95


@lru_cache(maxsize=16)
def _path(rounding: ListRounding, tosses: int) -> tuple[coins.PathProbabilities, float]:
    path = coins.path_probabilities(rounding, [0], [1], tosses=tosses)
    return path, coins.unsure_share(rounding, path, tosses=tosses, level=SURE)


@dataclass(frozen=True)
class Model:
    epsilon: float
    tosses: int
    bias: float
    tie: float  # a bias at which two outputs tie
    path: coins.PathProbabilities
    here: Floats  # the chance of each output at this bias
    highest: float  # the bottom of the highest dip
    unsure: float  # the share of biases that give no output a sure chance


def make_model(epsilon: float, tosses: int, bias: float | None) -> Model:
    """With no bias, it stands on the tie."""
    rounding = ListRounding(1, epsilon=epsilon)
    path, unsure = _path(rounding, tosses)
    dips = path.biases[path.switches, 0]
    wall = round(0.56 / epsilon) * epsilon  # one wall, whatever n is
    tie = round(float(dips[np.abs(dips - wall).argmin()]), 9)
    bias = tie if bias is None else bias
    here = coins.output_probabilities(rounding, path.outputs, [bias], tosses=tosses)
    highest = float(path.probabilities[path.switches].max())
    return Model(epsilon, tosses, bias, tie, path, here, highest, unsure)
