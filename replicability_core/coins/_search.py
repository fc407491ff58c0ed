"""How many tosses really suffice: a search for the biases that need the most."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import numpy as np

from replicability_core import _checks
from replicability_core._arrays import Floats, ReadOnlyArrays
from replicability_core._list_rounding import ListRounding
from replicability_core.coins import _best_list, _binomial
from replicability_core.coins._algorithm import hardest_bias, riskiest_bias, sample_size

MAX_SEARCH_DIMENSION = 6

_ROUNDS = 5
_SCATTERS = 16  # batches of fresh biases in a round
_CLIMBS = 14  # moves of each climber in a round
_CLIMBERS = 16
_BATCH = 1024  # biases in a batch, and in a move of all the climbers
_RUNGS = 16  # counts of tosses tried at a time
_CELLS_PER_STEP = 1 << 13  # a bias has about 2^d accurate outputs

_Result = TypeVar("_Result")
_Work: TypeAlias = Generator[None, None, _Result]  # pauses often, and returns its result


@dataclass(frozen=True, eq=False)
class TossSearch(ReadOnlyArrays):
    """The state of `search_tosses`.

    Attributes
    ----------
    tosses : int
        Per coin: one more than the largest count at which a risk above δ has been found, or 1 if
        there is none. It never falls from one state to the next.
    bias : (d,) array
        The riskiest bias found for that many tosses.
    risk : float
        Its exact risk with that many, which is at most δ.
    done : bool
        Whether this is the last state.
    progress : float
        The share of the search that is done, from 0 to 1.
    """

    tosses: int
    bias: Floats
    risk: float
    done: bool
    progress: float


def search_tosses(rounding: ListRounding, *, delta: float) -> Iterator[TossSearch]:
    """Search the biases for the number of tosses that really suffices.

    The *risk* of a bias is the exact chance that a run misses the `list_size` likeliest of the
    outputs within ε of it. No list for that bias does better. This one can hold more outputs
    than `possible_outputs`, so the risk is at most `FailureProbabilities.off_list`.

    Parameters
    ----------
    rounding : ListRounding
        With d at most 6.
    delta : float
        The risk allowed.

    Returns
    -------
    iterator of TossSearch
        The best result so far, every few milliseconds, and the same ones on every call. The last
        is `done`.

    Notes
    -----
    *Guarantee.* One toss fewer than `tosses` is too few: some bias then has a risk above δ. And
    `tosses` is at most the sharp `sample_size`.

    That `tosses` suffices is found by search, and not proven. Head counts are whole, so the risk
    falls in a sawtooth as the tosses grow, and some smaller counts may suffice too. The search aims
    at the last tooth above δ, and so tries larger counts as well, though not all of them.
    Up to d = 2 it agrees with a dense grid. At d = 5 a much longer search can find 1 or 2% more.

    Examples
    --------
    >>> *_, found = search_tosses(ListRounding(2, epsilon=0.1), delta=0.05)
    >>> found.tosses, found.risk <= 0.05, found.done
    (679, True, True)
    """
    if not isinstance(rounding, ListRounding):
        raise TypeError(f"rounding must be a ListRounding, got {rounding!r:.60}")
    if rounding.d > MAX_SEARCH_DIMENSION:
        raise ValueError(
            f"d must be at most {MAX_SEARCH_DIMENSION} to search the biases, got {rounding.d:,}. "
            "`sample_size` gives a proven count for any d"
        )
    return _Search(rounding, _checks.delta(delta)).states()


class _Search:
    """Rounds of scattering biases and climbing from the riskiest, at counts from `tosses` up."""

    def __init__(self, rounding: ListRounding, delta: float) -> None:
        self.rounding, self.delta = rounding, delta
        self.proven = _binomial.toss_count(sample_size(rounding, delta=delta, bound="sharp"))
        self.rng = np.random.default_rng(0)
        self.tosses = 1
        self.kept = np.array([riskiest_bias(rounding), hardest_bias(rounding)])
        self.best = TossSearch(1, self.kept[0], 0.0, done=False, progress=0.0)
        self.stages = 0

    def states(self) -> Iterator[TossSearch]:
        for _ in self._keep(self.kept):
            pass  # There is nothing to report before the first result.
        for _ in self._rounds():
            yield self.best
        yield replace(self.best, done=True, progress=1.0)

    def _rounds(self) -> _Work[None]:
        for round_ in range(_ROUNDS):
            for turn in range(_SCATTERS):
                counts = self._counts_ahead()
                ahead = counts[turn % len(counts)] if round_ % 2 else self.rng.choice(counts)
                yield from self._scatter(int(ahead) if round_ else self.tosses)
            yield from self._climb(look_ahead=round_ > 0)

    def _weigh(self, tosses: Floats | int, biases: Floats) -> _Work[Floats]:
        """Return the risks of (..., d) biases, with tosses that broadcast against them."""
        counts, points = np.broadcast_arrays(np.asarray(tosses, np.float64)[..., None], biases)
        n, flat = counts[..., 0].ravel(), points.reshape(-1, self.rounding.d)
        risks, size = np.empty(len(n)), _CELLS_PER_STEP >> self.rounding.d
        for begin in range(0, len(n), size):
            part = slice(begin, begin + size)
            risks[part] = _best_list.risks(self.rounding, n[part], flat[part], self.delta * 1e-14)
            yield
        return risks.reshape(points.shape[:-1])

    def _keep(self, biases: Floats) -> _Work[None]:
        """Keep the riskiest bias in each box of side ε₀, and raise `tosses` until none fails."""
        pool = np.concatenate([self.kept, biases])
        risks = yield from self._weigh(self.tosses, pool)
        while risks.max() > self.delta:
            self.tosses += 1
            yield from self._raise(pool[[np.argmax(risks)]])
            risks = yield from self._weigh(self.tosses, pool)
        order = np.argsort(-risks, kind="stable")
        cells = np.floor(pool[order] / self.rounding.tolerance)
        best = order[np.sort(np.unique(cells, axis=0, return_index=True)[1])[:_CLIMBERS]]
        self.kept = pool[best]
        progress = self.stages / (_ROUNDS * (_SCATTERS + _CLIMBS) + 1)
        self.best = TossSearch(self.tosses, self.kept[0], float(risks.max()), False, progress)
        self.stages += 1

    def _raise(self, bias: Floats) -> _Work[None]:
        """Move `tosses` past the last count at which one bias is seen to fail."""
        high = self.proven
        while high > self.tosses:
            counts = np.unique(np.linspace(self.tosses, high, _RUNGS, endpoint=False).round())
            failed = counts[(yield from self._weigh(counts, bias)) > self.delta]
            if not len(failed):
                return
            self.tosses = int(failed[-1]) + 1
            high = int(counts[counts >= self.tosses].min(initial=high))

    def _counts_ahead(self) -> Floats:
        """Return `tosses` and some larger counts, at which a tooth may still be above δ."""
        # A tooth is the chance of one head count. About 2/ε₀ more tosses lower a tail as much.
        span = min(2 / self.rounding.tolerance, self.proven - self.tosses)
        shares = np.linspace(0, 1, 3 * _RUNGS) ** (1 + self.rng.random())
        return self.tosses + np.unique((shares * span).round())

    def _scatter(self, tosses: int) -> _Work[None]:
        """Keep the riskiest of a batch of biases around 1/2, where frequencies vary most.

        An output stops being accurate at a multiple of ε₀, and the risk jumps there. So the
        coordinates lie just to either side of the multiples of ε₀/2.
        """
        step, reach = self.rounding.tolerance / 2, 2 * self.rounding.side
        ends = np.clip([0.5 - reach, 0.5 + reach], 0, 1) / step
        marks = np.arange(np.floor(ends[0]), np.ceil(ends[1]) + 1)
        values = np.clip(np.add.outer(marks, [-1e-6, 1e-6]).ravel() * step, 0, 1)
        # Each starts from a kept bias, and has a share of its coordinates drawn anew.
        shape = (_BATCH, self.rounding.d)
        anew = self.rng.random(shape) < self.rng.choice([0.3, 0.3, 0.6, 1], (_BATCH, 1))
        biases = np.where(anew, self.rng.choice(values, shape), self.rng.choice(self.kept, _BATCH))
        risks = yield from self._weigh(tosses, biases)
        if risks.max() > self.delta:
            self.tosses = tosses + 1
        yield from self._keep(biases[np.argsort(-risks, kind="stable")[:_CLIMBERS]])

    def _starts(self, look_ahead: bool) -> _Work[tuple[Floats, Floats]]:
        """Return the counts and biases to climb from: at `tosses`, or on the teeth beyond it."""
        if not look_ahead:
            return np.full(len(self.kept), float(self.tosses)), self.kept
        counts = self._counts_ahead()
        risks = yield from self._weigh(counts[:, None], self.kept)
        best = np.argsort(-risks.max(axis=1), kind="stable")[:_CLIMBERS]
        return counts[best], self.kept[risks.argmax(axis=1)[best]]

    def _climb(self, look_ahead: bool) -> _Work[None]:
        """Move each climber to the riskiest of some points of an ever finer grid around it."""
        counts, climbers = yield from self._starts(look_ahead)
        shape = (len(climbers), min(_BATCH // _CLIMBERS, 8 * self.rounding.d**2), self.rounding.d)
        for stride in np.geomspace(0.25, 0.002, _CLIMBS) * self.rounding.tolerance:
            moves = self.rng.integers(-2, 3, shape)
            moves[:, 0] = 0
            tried = np.clip(climbers[:, None] + stride * moves, 0, 1)
            risks = yield from self._weigh(counts[:, None], tried)
            climbers = tried[np.arange(len(tried)), risks.argmax(axis=1)]
            failed = counts[risks.max(axis=1) > self.delta]
            self.tosses = max(self.tosses, int(failed.max(initial=0)) + 1)
            yield from self._keep(climbers)
            counts = np.maximum(counts, self.tosses)
