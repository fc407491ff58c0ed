"""The exact chance that a run misses the best list that its bias could have."""

import math

import numpy as np

from replicability_core import _floats
from replicability_core._arrays import Floats
from replicability_core._list_rounding import ListRounding
from replicability_core.coins import _binomial


def risks(rounding: ListRounding, tosses: Floats, biases: Floats, negligible: float) -> Floats:
    """Return the mass outside the `list_size` likeliest accurate outputs, for each of m runs.

    `tosses` is (m,) and `biases` is (m, d). Tails below `negligible` count as 0. The cost is
    least when the runs share their coordinates.
    """
    tiling, m = rounding._tiling, len(biases)
    coins, coin_of = np.unique((biases + 1j * tosses[:, None]).ravel(), return_inverse=True)
    p, n = coins.real[:, None], coins.imag[:, None]
    # A side is at least ε, so only the bias's own cell and the two beside it can be accurate.
    own = _floats.floor(p * tiling.scale).astype(np.int64)
    walls = own + np.arange(1 - 2 * tiling.width, 2 * tiling.width + 1)
    heads = _binomial.first_heads(tiling, 0, walls, n)
    gap = np.maximum(np.abs(heads - n * p) - 1, 0)
    near = np.nonzero(2 * gap**2 < -math.log(negligible) * n)  # Hoeffding
    below = (heads > n * p).astype(np.float64)
    above = 1 - below
    below[near], above[near] = _binomial.tails(heads[near], n[near[0], 0], p[near[0], 0])
    columns = np.arange(3 * tiling.width)
    inside = _binomial.around(below.T, above.T, columns, columns + tiling.width)[1].T
    centers = np.clip(tiling.position(2 * walls[:, columns] + tiling.width, 0.0), 0, 1)
    accurate = np.abs(centers - p) <= rounding.epsilon + _floats.slack(1.0)

    # Tables by coin, by the place of the first of its three cells, and by cell.
    accurate, inside = (
        table.reshape(len(coins), 3, tiling.width).swapaxes(1, 2) for table in (accurate, inside)
    )
    strays = (
        below[:, : tiling.width]
        + above[:, -tiling.width :]
        + np.where(accurate, 0, inside).sum(axis=2)
    )

    run, states, masses, lost = np.arange(m), np.zeros(m, np.int64), np.ones(m), np.zeros(m)
    for axis in tiling.axes:
        coin = coin_of.reshape(m, -1)[run, axis]
        first, place = np.divmod(walls[coin, 0] - states + tiling.width - 1, tiling.width)
        place = tiling.width - 1 - place
        lost += np.bincount(run, masses * strays[coin, place], m)
        parents, cells = np.nonzero(accurate[coin, place])
        masses = masses[parents] * inside[coin[parents], place[parents], cells]
        run, states = run[parents], tiling.advance(axis, states[parents], first[parents] + cells)
    ranks = np.arange(len(run)) - np.searchsorted(run, np.arange(m))[run]
    table = np.zeros((m, ranks.max(initial=0) + 1))
    table[run, ranks] = masses
    table.sort(axis=1)
    return np.asarray(np.minimum(lost + table[:, : -rounding.list_size].sum(axis=1), 1))
