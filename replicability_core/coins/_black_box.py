"""Somebody else's algorithm, as a function from frequencies to outputs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks
from replicability_core._arrays import Floats, Ints
from replicability_core._rounding import Rounding

Function: TypeAlias = Callable[[Floats], ArrayLike]
Algorithm: TypeAlias = Rounding | Function

_ONE_AT_A_TIME = (
    "the algorithm takes one point at a time, but it is given all runs at once, with shape "
    "(runs, d). Wrap it: lambda rows: np.array([algorithm(row) for row in rows]). "
    "If it takes one number, np.vectorize(algorithm) will do"
)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9], np.uint64)


def call(algorithm: Function, frequencies: Floats) -> Floats:
    """Return its outputs for (runs, d) frequencies, or say how to mend it."""
    if not callable(algorithm):
        raise TypeError(
            "the algorithm must be a Rounding, such as ListRounding, or a function of the "
            f"frequencies, got {algorithm!r:.60}"
        )
    try:
        returned = algorithm(frequencies.copy())  # it may round in place
    except Exception as error:
        if _takes_one_point(algorithm, frequencies[0]):
            raise TypeError(_ONE_AT_A_TIME) from error
        raise
    if returned is None:
        raise TypeError("the algorithm returned None. End it with: return outputs")
    outputs = _checks.numeric("the algorithm's outputs", returned)
    if outputs.shape != frequencies.shape:
        if _takes_one_point(algorithm, frequencies[0]):
            raise TypeError(_ONE_AT_A_TIME)
        raise ValueError(
            f"the algorithm must return a row for each run and a column for each coin, with shape "
            f"{frequencies.shape}, got {outputs.shape}. Join columns with np.column_stack([x, y])"
        )
    if not np.isfinite(outputs).all():
        run = np.isfinite(outputs).all(axis=1).argmin()
        raise ValueError(
            f"the algorithm returned NaN or infinity, for the frequencies "
            f"{frequencies[run].tolist()}. "
            "These can be exactly 0 or 1: guard divisions and logarithms, as with np.clip"
        )
    return outputs + 0.0  # -0.0 is the same output as 0.0


def _takes_one_point(algorithm: Function, point: Floats) -> bool:
    forms: list[Any] = [point.copy(), *point.tolist() * (len(point) == 1)]
    for form in forms:
        with suppress(Exception):
            return np.size(algorithm(form)) == len(point)
    return False


def distinct(outputs: Floats) -> tuple[Floats, Ints, Ints]:
    """Return the distinct rows, which of them each row is, and their counts. Rows are told apart
    by a 64-bit hash, which sorts many times faster than they do."""
    keys = np.zeros(len(outputs), np.uint64)
    for column in np.ascontiguousarray(outputs.T).view(np.uint64):
        keys ^= column
        for mixer in _MIXERS:
            keys ^= keys >> np.uint64(31)
            keys *= mixer
    _, first, index, counts = np.unique(keys, True, True, True)
    return outputs[first], index, counts
