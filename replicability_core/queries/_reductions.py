"""Running a learner replicably, on real samples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _labeled
from replicability_core._arrays import Floats, Ints, ReadOnlyArrays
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
from replicability_core.queries._shuffling import shuffled

CHUNK = 2**15
MAX_SAMPLES = 10**11

Examples: TypeAlias = tuple[ArrayLike, ArrayLike]
Sampler: TypeAlias = Callable[[int], Examples]


@dataclass(frozen=True, eq=False)
class Result(ReadOnlyArrays, Generic[H]):
    """One run of a learner, from `learn`.

    Attributes
    ----------
    hypothesis : object
        What the learner returned.
    answers : array
        The rounded answers that it was given, in order.
    samples : int
        How many were used.
    guaranteed : bool
        Whether every query had the samples that the plan asks for.
    plan : Plan
        The reduction that was run.
    """

    hypothesis: H
    answers: Floats
    samples: int
    guaranteed: bool
    plan: Plan


def learn(
    learner: Learner[H],
    data: Examples | Sampler,
    *,
    delta: float,
    certificate: int | None = None,
    block_size: int | None = None,
    tight: bool = False,
    samples: int | None = None,
    progress: Progress | None = None,
) -> Result[H]:
    """Answer a learner's queries from samples, rounded so that it replicates.

    Parameters
    ----------
    learner : NonAdaptiveLearner or AdaptiveLearner
        Its `tolerance` is the accuracy ν that it needs of each answer.
    data : (x, y) or callable
        Independent examples: two arrays, or ``sampler(count) -> (x, y)``. Either is read 32,768 at
        a time. The order of the arrays' rows does not matter: where a query gets only some, they
        are drawn at random, the same ones on every call, which takes about 32 bytes a row. Masked
        entries, and missing labels, are refused. If x is a DataFrame, a query gets an array whose
        columns it may also take by name: ``x["a"]`` as well as ``x[:, 0]``.
    delta : float
        The chance that a run may fail. It also bounds the share of bad certificates.
    certificate : int, optional
        Shared random bits, as many as ``plan(..., certificate=0).bits``. Without one, the result is
        list replicable.
    block_size, tight : optional
        Which list rounding to use, as for `plan`.
    samples : int, optional
        How many to use: from a sampler, at most 10^11. By default, all in the arrays, or from a
        sampler as many as the guarantee needs. An adaptive learner's are split evenly among its d
        queries.
    progress : callable, optional
        Called as ``progress(done, total)`` after each chunk.

    Returns
    -------
    Result
        The hypothesis, and whether the guarantee applies to it.

    Notes
    -----
    *Guarantee.* If the result is `guaranteed`, then with probability at least 1 - δ every answer is
    within the learner's tolerance ν of its query's mean, and the hypothesis is on a list of
    ``plan.list_size``. With a certificate that list of one holds for all but at most a δ share of
    the certificates (Theorems 5.6 to 5.8).

    Examples
    --------
    >>> mean = NonAdaptiveLearner([lambda x, y: y], lambda answers: answers[0], tolerance=0.2)
    >>> result = learn(mean, ([0] * 500, [1] * 220 + [0] * 280), delta=0.05)
    >>> float(result.hypothesis), result.samples, result.guaranteed
    (0.5, 500, True)
    """
    chosen = plan(learner, delta=delta, certificate=certificate, block_size=block_size, tight=tight)
    stream = _Stream(data)
    if samples is None and stream.available is None and chosen.samples > MAX_SAMPLES:
        raise ValueError(
            f"the guarantee needs {chosen.samples:,} samples, and the limit is {MAX_SAMPLES:,}: "
            "raise the tolerance, or pass fewer as `samples`"
        )
    if samples is None:
        samples = chosen.samples if stream.available is None else stream.available
    limit = MAX_SAMPLES if stream.available is None else stream.available
    share = share_of(chosen, _checks.integer("samples", samples, 0, limit))
    total, answers = share * len(chosen.roundings), list[float]()
    stream.prepare(share)

    def answer(turn: int, queries: Sequence[Query]) -> Floats:
        sums = np.zeros(len(queries))
        for begin in range(0, share, CHUNK):
            x, y = stream.take(min(CHUNK, share - begin))
            sums += [evaluate(query, turn + i, x, y).sum() for i, query in enumerate(queries)]
            if progress:
                progress(stream.taken, total)
        rounded = np.clip(chosen.roundings[turn].round(sums / share), 0, 1)
        answers.extend(rounded.tolist())
        return rounded

    if isinstance(learner, NonAdaptiveLearner):
        hypothesis = learner.decode(answer(0, learner.queries))
    else:
        hypothesis = converse(learner, lambda turn, query: float(answer(turn, [query])[0]))
    return Result(hypothesis, np.array(answers), stream.taken, total >= chosen.samples, chosen)


class _Stream:
    """Fresh examples, from arrays or from a sampler."""

    def __init__(self, data: Examples | Sampler) -> None:
        self._source = data if callable(data) else checked_examples("data", data)
        self.available = None if callable(self._source) else len(self._source[1])
        self.taken = 0
        self._order: Ints | None = None

    def prepare(self, share: int) -> None:
        """Shuffle arrays, unless each query's `share` is all of them."""
        if not callable(self._source) and share < len(self._source[1]):
            self._order = shuffled(*self._source)

    def take(self, count: int) -> tuple[Batch, Batch]:
        begin, self.taken = self.taken, self.taken + count
        if not callable(self._source):
            rows = slice(begin, self.taken)
            chosen = rows if self._order is None else self._order[rows]
            x, y = (_labeled.rows(each, chosen) for each in self._source)
            return x, y
        x, y = checked_examples("what the sampler returns", self._source(count))
        if len(y) != count:
            raise ValueError(f"the sampler was asked for {count} examples, and gave {len(y)}")
        return x, y
