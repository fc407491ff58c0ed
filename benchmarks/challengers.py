"""Algorithms for `coins.audit` to attack, as plain functions for any number of coins."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from replicability_core import ListRounding

Points = NDArray[np.float64]
Function = Callable[[Points], Points]


def _shuffled(d: int) -> Function:
    order, rounding = np.random.default_rng(d).permutation(d), ListRounding(d, epsilon=0.13)
    return lambda x: rounding.round(x[:, order])[:, np.argsort(order)]


def _warped(d: int) -> Function:
    rounding = ListRounding(d, epsilon=0.1)
    return lambda x: rounding.round(x + 0.02 * np.sin(9 * np.roll(x, 1, axis=1)))


def _voronoi(d: int) -> Function:
    lattice = np.indices((4,) * d).reshape(d, -1).T
    sites = (lattice + np.random.default_rng(d).uniform(0.1, 0.9, lattice.shape)) / 4
    halves = (sites**2).sum(axis=1) / 2
    return lambda x: sites[(x @ sites.T - halves).argmax(axis=1)]


CHALLENGERS: dict[str, Callable[[int], Function]] = {
    "bricks": lambda d: ListRounding(d, epsilon=0.1).round,
    "reversed": lambda d: lambda x: ListRounding(d, epsilon=0.07).round(x[:, ::-1])[:, ::-1],
    "shuffled": _shuffled,
    "tight": lambda d: ListRounding(d, epsilon=0.1, tight=True).round,
    "warped": _warped,
    "grid": lambda d: lambda x: np.round(x, 1),
    "voronoi": _voronoi,
}
