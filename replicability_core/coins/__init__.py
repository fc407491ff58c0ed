"""Estimating the biases of d coins replicably (Algorithm 1), with any rounding.

Toss each coin n times, round the vector of frequencies, and clip it to [0, 1]^d.
"""

from replicability_core.coins._agreement import agreement_probability
from replicability_core.coins._algorithm import (
    Simulation,
    count_possible_outputs,
    estimate,
    hardest_bias,
    possible_outputs,
    riskiest_bias,
    sample_size,
    simulate,
    supported_epsilon,
)
from replicability_core.coins._audit import Audit, audit
from replicability_core.coins._binomial import MAX_TOSSES
from replicability_core.coins._conflicts import conflicting_coins
from replicability_core.coins._distribution import (
    OutputDistribution,
    output_distribution,
    output_probabilities,
)
from replicability_core.coins._failures import FailureProbabilities, failure_probabilities
from replicability_core.coins._paths import (
    PathProbabilities,
    path_probabilities,
    total_variation,
    total_variation_bound,
    unsure_share,
)
from replicability_core.coins._search import MAX_SEARCH_DIMENSION, TossSearch, search_tosses
from replicability_core.coins._shorter_list import ShorterList, shorter_list

__all__ = [
    "MAX_SEARCH_DIMENSION",
    "MAX_TOSSES",
    "Audit",
    "FailureProbabilities",
    "OutputDistribution",
    "PathProbabilities",
    "ShorterList",
    "Simulation",
    "TossSearch",
    "agreement_probability",
    "audit",
    "conflicting_coins",
    "count_possible_outputs",
    "estimate",
    "failure_probabilities",
    "hardest_bias",
    "output_distribution",
    "output_probabilities",
    "path_probabilities",
    "possible_outputs",
    "riskiest_bias",
    "sample_size",
    "search_tosses",
    "shorter_list",
    "simulate",
    "supported_epsilon",
    "total_variation",
    "total_variation_bound",
    "unsure_share",
]
