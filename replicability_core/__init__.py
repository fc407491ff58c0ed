"""The mathematics of *List and Certificate Complexities in Replicable Learning*.

Theorem numbers are those of arXiv 2304.02240. Every distance is in the max norm, so a
*ball* is a closed axis-aligned box.

=========  ==================================================================
d          number of coins, queries or thresholds
epsilon    accuracy promised for the output
tolerance  accuracy that the raw estimate needs (the paper's ε₀)
delta      allowed failure probability
candidate  an output that some estimate within the tolerance of the truth gives
=========  ==================================================================
"""

from replicability_core import (
    binary_search,
    coins,
    conjunctions,
    costs,
    queries,
    sperner,
    thresholds,
)
from replicability_core._certificate_rounding import CertificateRounding
from replicability_core._list_rounding import ListRounding
from replicability_core._partition import SecludedPartition
from replicability_core._random_shift import RandomShiftRounding
from replicability_core._rounding import Rounding
from replicability_core._row_shift import RowShiftPartition
from replicability_core._shifted_partition import ShiftedPartition

__all__ = [
    "CertificateRounding",
    "ListRounding",
    "RandomShiftRounding",
    "Rounding",
    "RowShiftPartition",
    "SecludedPartition",
    "ShiftedPartition",
    "binary_search",
    "coins",
    "conjunctions",
    "costs",
    "queries",
    "sperner",
    "thresholds",
]
