"""Array types, and the one way in which results are made read-only."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = int | np.random.SeedSequence | np.random.Generator | None

_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9], np.uint64)


class ReadOnlyArrays:
    """Base of frozen dataclasses, whose array fields then refuse writes too."""

    def __post_init__(self: Any) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, np.ndarray):
                view = value.view()
                view.flags.writeable = False
                object.__setattr__(self, field.name, view)


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """Give item i `counts[i]` children, and return each child's parent and rank."""
    parents = np.arange(len(counts)).repeat(counts)
    return parents, np.arange(len(parents)) - (counts.cumsum() - counts)[parents]


def merge(values: Ints) -> tuple[Ints, Ints]:
    """Return the distinct values, sorted, and each one's place among them. A walk does this on
    every axis, to a few values, and `np.unique` takes several times as long over those."""
    distinct = np.sort(values)
    distinct = np.append(distinct[:1], distinct[1:][distinct[1:] != distinct[:-1]])
    return distinct, distinct.searchsorted(values).astype(np.int64, copy=False)


def row_hashes(columns: Iterable[Floats]) -> NDArray[np.uint64]:
    """Return 64 bits for each row, which sort many times faster than the rows do."""
    keys: Any = np.uint64(0)
    for column in columns:
        keys = keys ^ (column + 0.0).view(np.uint64)  # -0.0 is 0.0
        for mixer in _MIXERS:
            keys ^= keys >> np.uint64(31)
            keys *= mixer
    return np.asarray(keys)
