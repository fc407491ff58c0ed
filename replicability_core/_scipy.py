"""The core's one way to SciPy. Where it is not installed, as in a browser, `_stand_ins` answers."""

from collections.abc import Callable

import numpy as np

from replicability_core import _stand_ins
from replicability_core._arrays import Floats, Ints

try:
    from scipy import optimize, spatial, special
except ModuleNotFoundError:
    INSTALLED = False
else:
    INSTALLED = True


def beta_tail(a: Floats, b: Floats, x: Floats) -> Floats:
    """Return the incomplete beta function, for vectors of whole a, b ≥ 1 and x < a/(a + b − 1)."""
    if not INSTALLED:
        return _stand_ins.beta_tail(a, b, x)
    return np.asarray(special.betainc(a, b, x), np.float64)


def normal_cdf(z: Floats) -> Floats:
    """Return the standard normal law's mass below each entry of a vector."""
    return special.ndtr(z) if INSTALLED else _stand_ins.normal_cdf(z)


def nearest(sites: Floats, points: Floats) -> Ints:
    """Return the index of the site nearest to each point."""
    if not INSTALLED:
        return _stand_ins.nearest(sites, points)
    return np.asarray(spatial.KDTree(sites).query(points)[1], np.int64)


def root(function: Callable[[Floats], Floats], start: Floats) -> Floats:
    """Return where a search for a zero ends. The caller checks whether it is one."""
    if not INSTALLED:
        return _stand_ins.root(function, start)
    return np.asarray(optimize.root(function, start, tol=1e-12).x)


def lowest_ceiling(
    heights: Callable[[Floats], Floats],
    slopes: Callable[[Floats], Floats],
    reach: Floats,
    ceiling: float,
) -> Floats:
    """Return the step within the (2, d) `reach` at which the greatest of the heights is least.

    The search starts from no step, where that greatest height is `ceiling`.
    """
    if not INSTALLED:
        raise ModuleNotFoundError(
            "finding a tie without a coloring needs SciPy, which is not installed. "
            "Install it, or give a size",
            name="scipy",
        )
    d = reach.shape[1]

    def level(unknowns: Floats) -> float:
        return float(unknowns[d])

    def level_slopes(_: Floats) -> Floats:
        return np.append(np.zeros(d), 1.0)

    def room(unknowns: Floats) -> Floats:
        return np.asarray(unknowns[d] - heights(unknowns[:d]))

    def room_slopes(unknowns: Floats) -> Floats:
        rises = slopes(unknowns[:d])
        return np.column_stack([-rises, np.ones(len(rises))])

    lowest = optimize.minimize(
        level,
        np.append(np.zeros(d), ceiling),
        method="SLSQP",
        jac=level_slopes,
        bounds=[*reach.T.tolist(), (None, None)],
        constraints=optimize.NonlinearConstraint(room, 0, np.inf, jac=room_slopes),
        options={"ftol": 1e-13, "maxiter": 40},
    )
    return np.asarray(lowest.x[:d])
