"""Making any statistical-query learner replicable (Theorems 5.6 to 5.8).

A *query* maps a batch of examples x and labels y to one value in [0, 1] each. The learner
needs the query's mean only to within its `tolerance` ν, and is deterministic. Rounding those
means gives four reductions:

===================  ==============  ===================
learner              no certificate  with a certificate
===================  ==============  ===================
NonAdaptiveLearner   list of d+1     ℓ bits
AdaptiveLearner      list of 2^d     d·ℓ bits
===================  ==============  ===================
"""

from replicability_core.queries._learners import AdaptiveLearner, NonAdaptiveLearner, Query
from replicability_core.queries._plan import Plan, plan
from replicability_core.queries._reductions import Result, learn
from replicability_core.queries._simulation import FiniteDistribution, Runs, simulate

__all__ = [
    "AdaptiveLearner",
    "FiniteDistribution",
    "NonAdaptiveLearner",
    "Plan",
    "Query",
    "Result",
    "Runs",
    "learn",
    "plan",
    "simulate",
]
