"""The costs of many settings at once. Floats do the work, and fractions decide the close calls."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_core import _checks, _methods, _sharp
from replicability_core._arrays import Floats
from replicability_core._partition import degree

MAX_ROWS = 1_000_000
_EXACT_BELOW = 1e12
_DOUBT = 1e-14  # well above the relative error of the floats here


def sweep(
    *,
    d: ArrayLike,
    epsilon: ArrayLike,
    delta: ArrayLike,
    method: str | Sequence[str] = "secluded",
    bound: str = "hoeffding",
) -> dict[str, NDArray[Any]]:
    """Return the cost of every combination of the settings, as columns for `pandas.DataFrame`.

    Parameters
    ----------
    d, epsilon, delta : number or sequence
        As for `compare`.
    method : str or sequence of str
        Names in `METHODS`. "blocks" has blocks of ⌊√d⌋.
    bound : {"hoeffding", "sharp"}
        As for `coins.sample_size`.

    Returns
    -------
    dict of str to (rows,) array
        "method", "d", "epsilon" and "delta", of which the last changes fastest. Then the fields of
        a `Cost` as floats, with NaN for None: "list_size", "bits", "tolerance" and "tosses".
        Tosses are exact below 10¹², and good to 13 digits above. What outgrows a float is
        infinite. More than a million rows raise ValueError.

    Examples
    --------
    >>> columns = sweep(d=[1, 2], epsilon=[0.1, 0.2], delta=0.05)
    >>> columns["d"].tolist(), columns["tosses"].tolist()
    ([1, 1, 2, 2], [738.0, 185.0, 3506.0, 877.0])
    """
    sharp = _sharp.is_chosen(bound)
    given = {"method": method, "d": d, "epsilon": epsilon, "delta": delta}
    listed = {name: _listed(name, values) for name, values in given.items()}
    if (rows := math.prod(map(len, listed.values()))) > MAX_ROWS:
        raise ValueError(f"a sweep must have at most {MAX_ROWS:,} rows, got {rows:,}")
    methods = [_methods.named(name) for name in listed["method"]]
    coins = [_checks.dimension(value) for value in listed["d"]]
    epsilons = np.array([_checks.positive("epsilon", value) for value in listed["epsilon"]])
    deltas = np.array([_checks.delta(value) for value in listed["delta"]])
    settings = np.meshgrid(
        list(listed["method"]), np.array(coins, np.int64), epsilons, deltas, indexing="ij"
    )
    with np.errstate(over="ignore", divide="ignore"):
        found = [_costs(each, sharp, coins, epsilons, deltas) for each in methods]
    columns = dict(zip(given, settings, strict=True))
    columns |= {name: np.array([each[name] for each in found]) for name in found[0]}
    return {name: column.ravel() for name, column in columns.items()}


def _listed(name: str, values: Any) -> Any:
    """Return something with a length, and copy nothing that may yet be refused as too long."""
    if isinstance(values, np.ndarray):
        values = np.atleast_1d(values)
    elif isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    if not hasattr(values, "__len__"):
        raise TypeError(f"{name} must be one value or a sequence, got a {type(values).__name__}")
    if not len(values):
        raise ValueError(f"{name} must have at least one value, got none")
    return values


def _costs(
    method: _methods.Method, sharp: bool, coins: list[int], epsilons: Floats, deltas: Floats
) -> dict[str, Floats]:
    """Return arrays with an axis each for d, ε and δ."""
    d, epsilon = np.array(coins, np.float64)[:, None, None], epsilons[:, None]
    f = np.array(list(map(method._block, coins)), np.float64)[:, None, None]
    bits: Floats | float = math.nan if method.promise == "reals" else 0.0
    if method.promise == "bits":
        bits = _ceiling(np.log2(d / deltas), lambda i, _, k: method._bits(coins[i], deltas[k]))
    tolerance = epsilon / method._divisor(d=d, f=f, delta=deltas, bits=bits)
    size = {"nothing": math.nan, "list": degree(d, f)}.get(method.promise, 1.0)
    enough = np.log(2 * d / deltas) / (2 * tolerance**2)
    if sharp:
        risks = deltas.tolist()
        z = np.array([[[_sharp.quantile(count, risk) for risk in risks]] for count in coins])
        root = _sharp.MARGIN * (z + np.sqrt(z * z + 16 * tolerance)) / (4 * tolerance)
        enough = np.minimum(enough, root**2)
    tosses = _ceiling(
        enough, lambda i, j, k: method._tosses(sharp, coins[i], epsilons[j], deltas[k])
    )
    found = {"list_size": size, "bits": bits, "tolerance": tolerance, "tosses": tosses}
    return {name: np.broadcast_to(values, tosses.shape) for name, values in found.items()}


def _ceiling(values: Floats, exact: Callable[[int, int, int], int]) -> Floats:
    """Round up, and ask `exact` at each index where floats cannot tell."""
    result, small = np.ceil(values), np.minimum(values, _EXACT_BELOW)
    close = (values < _EXACT_BELOW) & (np.abs(small - np.rint(small)) <= _DOUBT * small)
    for index in np.argwhere(close).tolist():
        result[tuple(index)] = exact(*index)
    return result
