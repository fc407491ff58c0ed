"""The two kinds of statistical-query learner (Definitions 5.1 to 5.3)."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_core import _checks, _labeled
from replicability_core._arrays import Floats

H = TypeVar("H")
Batch: TypeAlias = NDArray[Any]
Query: TypeAlias = Callable[[Batch, Batch], ArrayLike]
Progress: TypeAlias = Callable[[int, int], object]


@dataclass(frozen=True)
class NonAdaptiveLearner(Generic[H]):
    """A learner whose queries are all fixed in advance.

    Parameters
    ----------
    queries : sequence of callable
        Each ``query(x, y)`` gives one value in [0, 1] for each example of a batch.
    decode : callable
        Turns the (d,) answers into a hypothesis. It must be deterministic.
    tolerance : float
        The accuracy ν that it needs: how far an answer may be from its query's mean.
    """

    queries: Sequence[Query]
    decode: Callable[[Floats], H]
    _: KW_ONLY
    tolerance: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "queries", tuple(self.queries))
        object.__setattr__(self, "tolerance", _checks.positive("tolerance", self.tolerance))
        _checks.integer("the number of queries", self.d, 1, _checks.MAX_DIMENSION)
        for query in self.queries:
            require_callable("each query", query)
        require_callable("decode", self.decode)

    @property
    def d(self) -> int:
        """The number of queries."""
        return len(self.queries)


@dataclass(frozen=True)
class AdaptiveLearner(Generic[H]):
    """A learner whose queries may depend on earlier answers.

    Parameters
    ----------
    run : callable
        ``run(ask)`` returns a hypothesis, and gets each answer from ``ask(query)``. It must be
        deterministic.
    d : int
        The most queries that it asks.
    tolerance : float
        The accuracy ν that it needs: how far an answer may be from its query's mean.
    """

    run: Callable[[Callable[[Query], float]], H]
    _: KW_ONLY
    d: int
    tolerance: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "d", _checks.dimension(self.d))
        object.__setattr__(self, "tolerance", _checks.positive("tolerance", self.tolerance))
        require_callable("run", self.run)


Learner: TypeAlias = NonAdaptiveLearner[H] | AdaptiveLearner[H]


def require_callable(name: str, value: object) -> None:
    if not callable(value):
        raise TypeError(f"{name} must be callable, got {value!r:.60}")


def converse(learner: AdaptiveLearner[H], answer: Callable[[int, Query], float]) -> H:
    """Run a learner against ``answer(index, query)``, holding it to its d queries."""
    asked = 0

    def ask(query: Query) -> float:
        nonlocal asked
        if asked == learner.d:
            raise ValueError(f"the learner asked more than its d = {learner.d} queries")
        require_callable("each query", query)
        asked += 1
        return answer(asked - 1, query)

    return learner.run(ask)


def evaluate(query: Query, index: int, x: Batch, y: Batch) -> Floats:
    name = f"the values of query {index + 1}"
    values = _checks.numeric(name, query(x, y))
    if values.shape != (len(y),):
        raise ValueError(f"{name} must have shape ({len(y)},), one an example, got {values.shape}")
    return _checks.in_unit_interval(name, values)


def column(x: Batch, d: int, index: int) -> Batch:
    if x.shape[1:] != (d,):
        raise ValueError(f"x must have shape (n, {d}), got {x.shape}")
    return x[:, index]


def checked_examples(name: str, pair: object) -> tuple[Batch, Batch]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(f"{name} must be a pair (x, y), got {pair!r:.60}")
    if any(map(np.ma.is_masked, pair)):
        raise ValueError(f"{name} must have no masked entries")
    x, y = map(_labeled.as_array, pair)
    _labeled.require_known("y", pair[1], y)
    if x.ndim == 0 or y.ndim == 0 or len(x) != len(y):
        raise ValueError(f"{name} must have one y for each x, got shapes {x.shape} and {y.shape}")
    _labeled.require_same_rows("x and y", *pair)
    return x, y
