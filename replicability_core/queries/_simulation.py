"""Many runs of a learner on a known finite distribution, at a cost that does not depend on n."""

from dataclasses import dataclass
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays, Seed
from replicability_core.coins import MAX_TOSSES
from replicability_core.queries._learners import (
    Batch,
    H,
    Learner,
    NonAdaptiveLearner,
    Progress,
    Query,
    checked_examples,
    converse,
    evaluate,
)
from replicability_core.queries._plan import Plan, plan, share_of

MAX_DRAWS = 20_000_000  # runs times examples


@dataclass(frozen=True, eq=False, init=False)
class FiniteDistribution(ReadOnlyArrays):
    """Labeled examples `x` and `y`, with `probabilities` that add up to 1."""

    x: Batch
    y: Batch
    probabilities: Floats

    def __init__(self, x: ArrayLike, y: ArrayLike, probabilities: ArrayLike) -> None:
        examples, labels = checked_examples("the examples", (x, y))
        weights = _checks.unit_point("probabilities", probabilities, len(labels))
        if abs(weights.sum() - 1) > 1e-9:
            raise ValueError(f"probabilities must add up to 1, got {weights.sum():g}")
        object.__setattr__(self, "x", examples.copy())
        object.__setattr__(self, "y", labels.copy())
        object.__setattr__(self, "probabilities", weights / weights.sum())
        self.__post_init__()

    def mean(self, query: Query) -> float:
        """Return a query's exact mean."""
        return min(1.0, float(evaluate(query, 0, self.x, self.y) @ self.probabilities))

    def sample(self, count: int, *, rng: Seed = None) -> tuple[Batch, Batch]:
        """Draw `count` labeled examples."""
        size = _checks.integer("count", count, 0, 10**9)
        chosen = _checks.generator(rng).choice(len(self.y), size, p=self.probabilities)
        return self.x[chosen], self.y[chosen]


def require_distribution(value: object) -> FiniteDistribution:
    if not isinstance(value, FiniteDistribution):
        raise TypeError(f"distribution must be a FiniteDistribution, got {value!r:.60}")
    return value


@dataclass(frozen=True, eq=False)
class Runs(ReadOnlyArrays, Generic[H]):
    """Each run's rounded answers in `transcripts` (runs, d; NaN if not asked), and `hypotheses`."""

    transcripts: Floats
    hypotheses: tuple[H, ...]
    plan: Plan


def simulate(
    learner: Learner[H],
    distribution: FiniteDistribution,
    *,
    delta: float,
    runs: int,
    certificate: int | None = None,
    samples: int | None = None,
    rng: Seed = None,
    progress: Progress | None = None,
) -> Runs[H]:
    """Run `learn` many times over, drawing only how often each example comes up.

    The runs have exactly the law of real ones. `progress(done, runs)` counts finished runs.
    """
    chosen = plan(learner, delta=delta, certificate=certificate)
    size = len(require_distribution(distribution).y)
    runs = _checks.integer("runs", runs, 1, MAX_DRAWS // max(size, learner.d))
    wanted = chosen.samples if samples is None else samples
    n = share_of(chosen, _checks.integer("samples", wanted, 0, MAX_TOSSES))
    generator = _checks.generator(rng)
    transcripts = np.full((runs, learner.d), np.nan)

    def draw(turn: int, queries: list[Query], group: Ints) -> None:
        x, y = distribution.x, distribution.y
        values = np.column_stack([evaluate(q, turn + i, x, y) for i, q in enumerate(queries)])
        counts = generator.multinomial(n, distribution.probabilities, size=len(group))
        rounded = chosen.roundings[turn].round(counts @ values / n)
        transcripts[group, turn : turn + len(queries)] = np.clip(rounded, 0, 1)

    # A deterministic learner treats equal answers alike, so it runs once for each transcript.
    pending = [np.arange(runs)]
    group = pending[0]

    def split(columns: slice) -> None:
        nonlocal group
        same = (transcripts[group, columns] == transcripts[group[0], columns]).all(axis=1)
        if not same.all():
            pending.append(group[~same])
        group = group[same]

    def answer(turn: int, query: Query) -> float:
        if np.isnan(transcripts[group[0], turn]):
            draw(turn, [query], group)
        split(slice(turn, turn + 1))
        return float(transcripts[group[0], turn])

    if isinstance(learner, NonAdaptiveLearner):
        draw(0, list(learner.queries), group)
    hypotheses: dict[int, H] = {}
    while pending:
        group = pending.pop()
        if isinstance(learner, NonAdaptiveLearner):
            split(slice(None))
            hypothesis = learner.decode(transcripts[group[0]].copy())
        else:
            hypothesis = converse(learner, answer)
        hypotheses.update(dict.fromkeys(group.tolist(), hypothesis))
        if progress:
            progress(len(hypotheses), runs)
    return Runs(transcripts, tuple(hypotheses[run] for run in range(runs)), chosen)
