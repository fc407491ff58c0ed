"""Arguments that carry labels, as those of pandas do. pandas itself is never imported."""

import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_core._arrays import Ints


def _axes(values: Any) -> list[Any]:
    return list(values.axes) if hasattr(values, "iloc") else []


def _only_numbered(labels: Any) -> bool:
    """Whether these are the labels that pandas gives to what has none."""
    return (getattr(labels, "start", None), getattr(labels, "step", None)) == (0, 1)


def aligned(name: str, values: ArrayLike, other: str, like: ArrayLike) -> ArrayLike:
    """Put `values` in the order of `like`, on each trailing axis that both have labels for."""
    result: Any = values
    pairs = zip(reversed(_axes(values)), reversed(_axes(like)), strict=False)
    for back, (own, wanted) in enumerate(pairs, 1):
        if own.equals(wanted):
            continue
        have, want = set(own), set(wanted)
        if have == want:
            if not (own.is_unique and wanted.is_unique):
                raise ValueError(f"{name} and {other} repeat a label, so they cannot be matched")
            result = result.take(own.get_indexer(wanted), axis=result.ndim - back)
        elif not (_only_numbered(own) or _only_numbered(wanted)):
            sides = {name: [x for x in own if x not in want]}
            sides[other] = [x for x in wanted if x not in have]
            odd = " and ".join(f"only {n} has {reprlib.repr(x)}" for n, x in sides.items() if x)
            raise ValueError(f"{name} and {other} must have the same labels, but {odd}")
    return result  # type: ignore[no-any-return]


def require_same_rows(names: str, first: object, second: object) -> None:
    """Refuse rows that their labels would pair in one way, and their positions in another.

    Either may be meant, since shuffling a table keeps its row numbers.
    """
    if _axes(first) and _axes(second):
        a, b = _axes(first)[0], _axes(second)[0]
        if len(a) == len(b) and not a.equals(b) and set(a) == set(b):
            raise ValueError(
                f"{names} have the same row labels in different orders: reorder one with .loc, "
                "or pass .to_numpy() to pair them by position"
            )


class NamedColumns(np.ndarray[Any, np.dtype[Any]]):
    """A table as an array, which also gives ``x["a"]`` and ``x[["a", "b"]]``.

    Each such column keeps its own type. Whatever else is made from this array has no names.
    """

    columns: Mapping[str, NDArray[Any]] = {}

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            if key not in self.columns:
                raise KeyError(f"x has no column {key!r}, only {reprlib.repr([*self.columns])}")
            return self.columns[key]
        if isinstance(key, list) and key and all(isinstance(name, str) for name in key):
            return np.column_stack([self[name] for name in key])
        return np.asarray(self)[key]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]


def as_array(table: Any) -> NDArray[Any]:
    """Convert to an array, which keeps the names of any columns."""
    if isinstance(table, NamedColumns):
        return table
    names = [name for name in getattr(table, "columns", ()) if isinstance(name, str)]
    return _named(np.asarray(table), {name: np.asarray(table[name]) for name in names})


def rows(array: NDArray[Any], chosen: slice | Ints) -> NDArray[Any]:
    return _named(array[chosen], {name: own[chosen] for name, own in _columns(array).items()})


def frozen_copy(array: NDArray[Any]) -> NDArray[Any]:
    whole, columns = np.array(array), {name: own.copy() for name, own in _columns(array).items()}
    for each in (whole, *columns.values()):
        each.flags.writeable = False
    return _named(whole, columns)


def _columns(array: NDArray[Any]) -> Mapping[str, NDArray[Any]]:
    return array.columns if isinstance(array, NamedColumns) else {}


def _named(array: NDArray[Any], columns: Mapping[str, NDArray[Any]]) -> NDArray[Any]:
    if not columns:
        return array
    named = array.view(NamedColumns)
    named.columns = columns
    return named
