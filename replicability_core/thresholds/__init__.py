"""Thresholds in d dimensions, under the uniform distribution on [0, 1]^d (Problem 5.9).

Threshold t labels x with 1 just when x_i ≤ t_i on every axis.

Three accuracies appear here. An argument named `epsilon` is the error ε that a hypothesis may
have. A rounding's `epsilon`, like a learner's `tolerance`, is the accuracy ν of a rounded query
answer. A rounding's `tolerance` is the accuracy ε₀ that an estimate needs before it is rounded.
"""

from replicability_core.thresholds._learning import (
    decode,
    error,
    learn,
    learner,
    query_means,
    query_tolerance,
)
from replicability_core.thresholds._lower_bound import (
    TargetColoring,
    Witness,
    cube_corner,
    find_witness,
    opposite_pair,
    target_coloring,
)
from replicability_core.thresholds._simulation import Simulation, hardest_target, simulate

__all__ = [
    "Simulation",
    "TargetColoring",
    "Witness",
    "cube_corner",
    "decode",
    "error",
    "find_witness",
    "hardest_target",
    "learn",
    "learner",
    "opposite_pair",
    "query_means",
    "query_tolerance",
    "simulate",
    "target_coloring",
]
