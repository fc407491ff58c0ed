"""Somebody else's algorithm, as a function from frequencies to outputs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks
from replicability_core._arrays import Floats, Ints, row_hashes
from replicability_core._rounding import Rounding

Function: TypeAlias = Callable[[Floats], ArrayLike]
Algorithm: TypeAlias = Rounding | Function

_ONE_AT_A_TIME = (
    "the algorithm takes one point at a time, but it is given all runs at once, with shape "
    "(runs, d). Wrap it: lambda rows: np.array([algorithm(row) for row in rows]). "
    "If it takes one number, np.vectorize(algorithm) will do"
)
_NOT_INDEPENDENT = (
    "the algorithm does not treat its rows independently: its output for the frequencies {} "
    "changed with the call, or with the other rows. Each row is a run by another lab, so the "
    "theorem says nothing of this. Fit nothing to the batch, and either draw random numbers for "
    "each row, or fix them outside the function, as a certificate"
)
NOISE = 1e-11  # outputs that differ by far less than this are the same
_PROBES, _COPIES, _CALLS = 6, 160, 12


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
        if _takes_only_one_point(algorithm, frequencies[0]):
            raise TypeError(f"{_ONE_AT_A_TIME}. It raised {error!r}") from error
        raise
    if returned is None:
        raise TypeError("the algorithm returned None. End it with: return outputs")
    outputs = _checks.numeric("the algorithm's outputs", returned)
    if outputs.shape != frequencies.shape:
        if _takes_only_one_point(algorithm, frequencies[0]):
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


def _takes_only_one_point(algorithm: Function, point: Floats) -> bool:
    """Whether it copes with this point alone, and not with rows of the very same point."""
    with suppress(Exception):
        rows = np.tile(point, (len(point) + 2, 1))
        if np.shape(algorithm(rows.copy())) == rows.shape:
            return False
    forms: list[Any] = [point.copy(), *point.tolist() * (len(point) == 1)]
    for form in forms:
        with suppress(Exception):
            return np.size(algorithm(form)) == len(point)
    return False


def require_independent_rows(algorithm: Function, frequencies: Floats) -> None:
    """Give it a few of these rows in several calls, each time among others from another side.

    If rows are independent, a row's outputs in all calls have one law. That the lowest three
    quarters in one call lie below the highest three quarters in another then has a chance below
    10⁻¹⁴, by the two-sample Kolmogorov-Smirnov bound."""
    rng, size, d = np.random.default_rng(0), _PROBES * _COPIES, frequencies.shape[1]
    probes, quartiles = rng.choice(frequencies, _PROBES), []
    pool = rng.choice(frequencies, size)
    for _ in range(_CALLS):
        side = pool[np.argsort(pool @ rng.normal(size=d))[: size // 8]]
        rows = np.vstack([probes.repeat(_COPIES, axis=0), rng.choice(side, 2 * size)])
        order = rng.permutation(len(rows))
        outputs = call(algorithm, rows[order])[order.argsort()[:size]].reshape(_PROBES, _COPIES, d)
        quartiles.append(np.sort(outputs, axis=1)[:, [_COPIES // 4 - 1, -_COPIES // 4]])
    low, high = np.moveaxis(np.array(quartiles), 2, 0)
    if (apart := (low.max(axis=0) > high.min(axis=0) + NOISE).any(axis=1)).any():
        raise ValueError(_NOT_INDEPENDENT.format(probes[apart.argmax()].round(4).tolist()))


def distinct(outputs: Floats) -> tuple[Floats, Ints, Ints]:
    """Return the distinct rows, which of them each row is, and their counts."""
    if not (outputs.view(np.uint64) << np.uint64(35)).any():  # all were worked out in float32
        steps = outputs.round(6)
    else:
        steps = np.floor(outputs / NOISE + 0.3719)  # which puts no wall at a simple fraction
    _, first, index, counts = np.unique(row_hashes(steps.T), True, True, True)
    return outputs[first], index, counts


def without_noise(outputs: Floats) -> Floats:
    """Give equal bits to the outputs that differ only by the noise of floats."""
    found, index, _ = distinct(outputs)
    return found[index]
