"""Many runs of two learners: one asks all at once, and one adaptively."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from replicability_app.figures.answers import distinct_rows
from replicability_core import CertificateRounding, binary_search, conjunctions, queries

RUNS = 300
Learner = queries.NonAdaptiveLearner[Any] | queries.AdaptiveLearner[Any]


@dataclass(frozen=True)
class Trial:
    """Many runs of one learner."""

    kind: str
    learner: Learner
    distribution: queries.FiniteDistribution
    certificate: int | None
    runs: queries.Runs[Any]
    errors: dict[Any, float]  # of each hypothesis seen

    @property
    def transcripts(self) -> int:
        return len(distinct_rows(self.runs.transcripts)[0])


@dataclass(frozen=True)
class Model:
    method: str
    d: int
    offset: float
    luck: str
    epsilon: float
    delta: float
    seed: int

    def trial(self, kind: str, learner: Learner, error: Callable[..., float]) -> Trial:
        """The target labels everything 1, and what tells so are rare examples, each of a mass
        near ν: that puts the means on the walls at which the learner decides."""
        certificate = 0 if self.method == "certificate" else None
        plan = queries.plan(learner, delta=self.delta, certificate=certificate)
        rounding, nu = plan.roundings[0], learner.tolerance
        rare = rounding.hardest_point(np.full(rounding.d, nu)) + self.offset * nu
        if kind == "adaptive":
            x = np.array([2**self.d - 1, 0])
        else:
            x = 1 - np.eye(self.d + 1, self.d, dtype=int)
        distribution = queries.FiniteDistribution(x, np.ones(len(x), int), [*rare, 1 - rare.sum()])
        if isinstance(rounding, CertificateRounding):
            parts = np.random.default_rng([self.seed, 2]).integers(
                2**rounding.bits, size=len(plan.roundings)
            )
            if self.luck == "worst":
                parts[:] = rounding.bad_certificates(rare)[0]
            certificate = sum(part << i * rounding.bits for i, part in enumerate(parts.tolist()))
        runs = queries.simulate(
            learner,
            distribution,
            delta=self.delta,
            runs=RUNS,
            certificate=certificate,
            rng=self.seed,
        )
        errors = {
            hypothesis: error(hypothesis, distribution) for hypothesis in set(runs.hypotheses)
        }
        return Trial(kind, learner, distribution, certificate, runs, errors)

    @cached_property
    def trials(self) -> tuple[Trial, Trial]:
        d, epsilon = self.d, self.epsilon
        return (
            self.trial(
                "non-adaptive", conjunctions.learner(d, epsilon=epsilon), conjunctions.error
            ),
            self.trial("adaptive", binary_search.learner(d, epsilon=epsilon), binary_search.error),
        )
