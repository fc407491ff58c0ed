"""Arguments that carry labels, as those of pandas, xarray and Polars do. None is ever imported."""

import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_core._arrays import Floats, Ints
from replicability_core.names import name_key


class _Axis(NamedTuple):
    labels: Any  # a sequence, which may be empty
    only_numbered: bool  # these are the labels that pandas gives to what has none


def _axes(values: Any) -> list[_Axis]:
    """Return the labels along the last axes, as far as there are any."""
    if isinstance(values, np.ndarray | list | tuple):
        return []
    if hasattr(values, "iloc"):
        found = values.axes
    elif hasattr(values, "dims") and hasattr(values, "indexes"):
        along = {each.dims: each.values.tolist() for each in values.coords.values()}
        found = [
            values.indexes.get(dim, along.get((dim,), range(n))) for dim, n in values.sizes.items()
        ]
    else:
        columns = getattr(values, "column_names", None) or getattr(values, "columns", None)
        found = [] if columns is None else [columns]
    return [
        _Axis(x, (getattr(x, "start", None), getattr(x, "step", None)) == (0, 1)) for x in found
    ]


def aligned(name: str, values: ArrayLike, other: str, like: ArrayLike) -> ArrayLike:
    """Put `values` in the order of `like`, on each trailing axis that both have labels for."""
    dims = [getattr(each, "dims", ()) for each in (values, like)]
    if all(dims) and dims[0] != dims[1][-len(dims[0]) :]:
        raise ValueError(
            f"{name} must have the last dimensions of {other}, {dims[1]}, got {dims[0]}"
        )
    pairs = zip(reversed(_axes(values)), reversed(_axes(like)), strict=False)
    for back, (mine, theirs) in enumerate(pairs, 1):
        own, wanted = list(mine.labels), list(theirs.labels)
        if own == wanted:
            continue
        have, want = {label: place for place, label in enumerate(own)}, set(wanted)
        if have.keys() == want:
            if not len(own) == len(want) == len(wanted):
                raise ValueError(f"{name} and {other} repeat a label, so they cannot be matched")
            values = np.take(np.asarray(values), [have[label] for label in wanted], axis=-back)
        elif not (mine.only_numbered or theirs.only_numbered):
            sides = {name: [x for x in own if x not in want]}
            sides[other] = [x for x in wanted if x not in have]
            odd = " and ".join(f"only {n} has {reprlib.repr(x)}" for n, x in sides.items() if x)
            raise ValueError(f"{name} and {other} must have the same labels, but {odd}")
    return values


class NameOrder:
    """The way from labelled coins to the order of their names, in which they are rounded, and back.
    Coins without labels stay as they are."""

    def __init__(self, name: str, values: object) -> None:
        self._order: list[int] | None = None
        if (axes := _axes(values)) and not axes[-1].only_numbered:
            keys = [name_key(str(label)) for label in axes[-1].labels]
            if len(set(keys)) < len(keys):
                raise ValueError(f"{name} has two coins of one name; case does not count")
            if keys != sorted(keys):
                self._order = sorted(range(len(keys)), key=keys.__getitem__)

    def sorted(self, points: Floats) -> Floats:
        return points if self._order is None else points[..., self._order]

    def restored(self, points: Floats) -> Floats:
        return points if self._order is None else points[..., np.argsort(self._order)]

    def places(self, coins: Ints) -> Ints:
        """Return where the caller has these sorted coins."""
        return (
            coins if self._order is None else np.sort(np.take(self._order, coins)).astype(np.int64)
        )


def require_name_order(name: str, values: object) -> None:
    """For results that hold on to the order, and so cannot be handed back in another."""
    if NameOrder(name, values)._order:
        raise ValueError(
            f"{name} must have its coins in the order of their names, in which they are rounded: "
            "sort the labels with key=names.name_key, or pass a plain array"
        )


def require_known(name: str, given: Any, values: NDArray[Any]) -> None:
    """`values` is the array of what was `given`. In a list of texts, it spells NaN as "nan"."""
    if values.dtype.kind == "O" or (values.dtype.kind == "U" and isinstance(given, list | tuple)):
        unknown = any(
            type(x).__name__ in ("NoneType", "NAType", "NaTType")
            or (isinstance(x, float | np.floating) and x != x)
            for x in np.asarray(given, object).flat
        )
    else:
        unknown = values.dtype.kind == "f" and values.size > 0 and bool(np.isnan(values.min()))
    if unknown:
        raise ValueError(f"{name} must have no missing values, such as NaN or None")


def require_same_rows(names: str, first: Any, second: Any) -> None:
    """Refuse rows that their labels would pair in one way, and their positions in another.

    Either may be meant, since shuffling a table keeps its row numbers.
    """
    axes = [_axes(each) for each in (first, second)]
    if all(
        own and len(own) == len(each.shape) for own, each in zip(axes, (first, second), strict=True)
    ):
        a, b = (own[0].labels for own in axes)
        if len(a) == len(b) and not np.array_equal(a, b) and set(a) == set(b):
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
