"""Any one of d, ε, δ and the tosses, from the other three."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from replicability_core import _checks, _hoeffding, _methods, _sharp

_DECADE = 900  # numbers of three digits


def solve(
    *,
    d: int | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    tosses: int | None = None,
    method: str = "secluded",
    bound: str = "hoeffding",
) -> float | None:
    """Given three of d, ε, δ and the tosses, return the best fourth that a method can promise.

    Parameters
    ----------
    d : int, optional
        The number of coins.
    epsilon : float, optional
        The distance ε promised between output and bias.
    delta : float, optional
        As for `compare`.
    tosses : int, optional
        Per coin.
    method : str
        A name in `METHODS`. "blocks" has blocks of ⌊√d⌋.
    bound : {"hoeffding", "sharp"}
        As for `coins.sample_size`.

    Returns
    -------
    int or float or None
        The fewest tosses, the most coins (up to 100,000), or the least ε or δ of three digits (from
        10⁻¹⁰⁰) at which the bound asks for no more than `tosses`. None if there is none. At either
        limit, the true best may lie beyond. An ε of 1/2 or more takes no tosses at all, since 1/2
        is that close to every bias.

    Examples
    --------
    >>> solve(d=5, delta=0.05, tosses=10_000)
    0.163
    >>> solve(epsilon=0.1, delta=0.05, tosses=10_000), solve(d=2, epsilon=0.1, delta=0.05)
    (3, 3506)
    """
    if (given := sum(value is not None for value in (d, epsilon, delta, tosses))) != 3:
        raise TypeError(f"give exactly three of d, epsilon, delta and tosses, got {given}")
    sharp = _sharp.is_chosen(bound)
    needed = partial(_methods.named(method)._tosses, sharp)
    coins = 0 if d is None else _checks.dimension(d)
    accuracy = 0 if epsilon is None else _checks.positive("epsilon", epsilon)
    risk = 0 if delta is None else _checks.delta(delta)
    if tosses is None:
        return needed(coins, accuracy, risk)
    n = _checks.integer("tosses", tosses, 1)
    if epsilon is None:
        reached = (_sharp if sharp else _hoeffding).tolerance(coins, min(n, 10**300), risk)
        guess = reached / _methods.named(method)._tolerance(coins, 1.0, risk)
        return _least(lambda value: needed(coins, value, risk) <= n, decades=200, guess=guess)
    if delta is None:
        return _least(lambda value: needed(coins, accuracy, value) <= n, decades=100)
    counts = range(1, _checks.MAX_DIMENSION + 1)
    return bisect_left(counts, True, key=lambda count: needed(count, accuracy, risk) > n) or None


def _least(fits: Callable[[float], bool], decades: int, guess: float | None = None) -> float | None:
    """Bisect the numbers of three digits, from 10⁻¹⁰⁰ on. A good guess saves the work."""

    def number(rank: int) -> float:
        decade, digits = divmod(rank, _DECADE)
        return float(f"{100 + digits}e{decade - 102}")

    ranks = range(decades * _DECADE)
    if guess is not None:
        digits, power = f"{guess:.2e}".replace(".", "").split("e")
        near = (int(power) + 100) * _DECADE + int(digits) - 100
        first = near + (not fits(number(near)))
        if first in ranks and fits(number(first)) and not fits(number(first - 1)):
            return number(first)
    first = bisect_left(ranks, True, key=lambda rank: fits(number(rank)))
    return number(first) if first in ranks else None
