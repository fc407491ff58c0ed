"""Many runs of a learner on a known finite distribution, at a cost that does not depend on n."""

from dataclasses import dataclass
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _labeled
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
class FiniteDistribution:
    """A known distribution on finitely many labeled examples.

    Parameters
    ----------
    x : (m, ...) array_like
        The examples. A DataFrame's columns keep their names, as in `learn`.
    y : (m,) array_like
        Their labels.
    probabilities : (m,) array_like
        They must add up to 1.
    """

    x: Batch
    y: Batch
    probabilities: Floats

    def __init__(self, x: ArrayLike, y: ArrayLike, probabilities: ArrayLike) -> None:
        examples, labels = checked_examples("the examples", (x, y))
        weights = _checks.unit_point("probabilities", probabilities, len(labels))
        for name, each in {"x": x, "y": y}.items():
            _labeled.require_same_rows(f"{name} and probabilities", each, probabilities)
        if abs(weights.sum() - 1) > 1e-9:
            raise ValueError(f"probabilities must add up to 1, got {weights.sum():g}")
        fields = {"x": examples, "y": labels, "probabilities": weights / weights.sum()}
        for name, array in fields.items():
            object.__setattr__(self, name, _labeled.frozen_copy(array))

    def mean(self, query: Query) -> float:
        """Return a query's exact mean.

        Parameters
        ----------
        query : callable
            ``query(x, y)`` gives one value in [0, 1] for each example.

        Returns
        -------
        float
            From 0 to 1.
        """
        return min(1.0, float(evaluate(query, 0, self.x, self.y) @ self.probabilities))

    def sample(self, count: int, *, rng: Seed = None) -> tuple[Batch, Batch]:
        """Draw independent labeled examples.

        Parameters
        ----------
        count : int
            How many, at most 10^9.
        rng : int or numpy.random.Generator, optional
            A seed, or the generator to draw from.

        Returns
        -------
        x, y : array
            The examples and their labels, `count` of each.
        """
        size = _checks.integer("count", count, 0, 10**9)
        chosen = _checks.generator(rng).choice(len(self.y), size, p=self.probabilities)
        return _labeled.rows(self.x, chosen), _labeled.rows(self.y, chosen)


def require_distribution(value: object) -> FiniteDistribution:
    if not isinstance(value, FiniteDistribution):
        raise TypeError(f"distribution must be a FiniteDistribution, got {value!r:.60}")
    return value


@dataclass(frozen=True, eq=False)
class Runs(ReadOnlyArrays, Generic[H]):
    """Independent runs of a learner, from `simulate`.

    Attributes
    ----------
    transcripts : (runs, d) array
        The rounded answers that each run was given, with NaN for a query that it did not ask.
    hypotheses : tuple
        What each run returned.
    plan : Plan
        The reduction that was run.
    """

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
    block_size: int | None = None,
    tight: bool = False,
    samples: int | None = None,
    rng: Seed = None,
    progress: Progress | None = None,
) -> Runs[H]:
    """Run `learn` many times over, drawing only how often each example comes up.

    Parameters
    ----------
    learner : NonAdaptiveLearner or AdaptiveLearner
        Its `tolerance` is the accuracy ν that it needs of each answer.
    distribution : FiniteDistribution
        The labeled examples, and how likely each is.
    delta : float
        The chance that a run may fail. It also bounds the share of bad certificates.
    runs : int
        Times the larger of d and the number of examples, at most 20 million.
    certificate : int, optional
        Shared random bits, as many as ``plan(..., certificate=0).bits``. Without one, the result is
        list replicable.
    block_size, tight : optional
        Which list rounding to use, as for `plan`.
    samples : int, optional
        For each run, at most `coins.MAX_TOSSES`. By default, as many as the guarantee needs.
    rng : int or numpy.random.Generator, optional
        A seed, or the generator to draw from.
    progress : callable, optional
        Called as ``progress(done, runs)`` as runs finish.

    Returns
    -------
    Runs
        Each run's answers and hypothesis. They have exactly the law of real runs.
    """
    chosen = plan(learner, delta=delta, certificate=certificate, block_size=block_size, tight=tight)
    size = len(require_distribution(distribution).y)
    runs = _checks.integer("runs", runs, 1, MAX_DRAWS // max(size, learner.d))
    if samples is None and chosen.samples > MAX_TOSSES:
        raise ValueError(
            f"the guarantee needs {chosen.samples:,} samples, and the limit is {MAX_TOSSES:,}: "
            "raise the tolerance, or pass fewer as `samples`"
        )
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
