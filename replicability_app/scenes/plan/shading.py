"""What a map's colors stand for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import FAINT, INK, SERIES, tint
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.engine.view import Key, SlowWork
from replicability_app.scenes.plan import jobs
from replicability_app.scenes.plan.experiment import LISTING, SHARING, Experiment, method_name
from replicability_app.scenes.plan.grid import Grid
from replicability_core import costs

COLORS = {
    "tosses": "Tosses",
    "list": "List size",
    "bits": "Bits",
    "cheapest": "Cheapest method",
    "risk": "Exact risk",
}
ENOUGH = "tosses that suffice"
BELOW, ABOVE = SERIES[0], SERIES[5]
_DECADES = 3  # from white to a full color
_MOST_BITS = 20


@dataclass(frozen=True)
class Shading:
    title: str
    label: str  # of the values
    values: Floats  # NaN where there is none
    heat: Floats  # from -1 to 1
    key: Key
    methods: Sequence[str]
    chosen: Ints | None = None  # each cell's place in `methods`, if they are several
    remark: str = ""
    work: SlowWork | None = None


def available(color: str, method: str) -> bool:
    """Say whether a method has anything to show in these colors."""
    if color == "bits":
        return costs.METHODS[method].promise == "bits"
    return color in ("tosses", "cheapest") or method in LISTING


def tosses(grid: Grid, plan: Experiment, middle: float) -> Shading:
    needed = grid.costs(plan.method)["tosses"]
    heat, key = _around(needed, middle, 1, math.inf)
    if "tosses" in (grid.across.name, grid.up.name):  # each cell has a budget of its own
        heat, key = _around(needed / grid.of("tosses"), 1, 0, math.inf)
        key = [(glyph, color, f"n × {words}") for glyph, color, words in key]
    title = f"Tosses per coin that suffice for the {method_name(plan.method)}"
    return Shading(title, ENOUGH, needed, heat, key, [plan.method])


def list_sizes(grid: Grid, plan: Experiment) -> Shading:
    sizes = grid.costs(plan.method)["list_size"]
    full = 10**_DECADES
    key = [
        ("■", tint(ABOVE, power / _DECADES), f"{10**power:,}{_end(10**power, 0, full)}")
        for power in range(1, _DECADES + 1)
    ]
    heat = np.log10(np.minimum(sizes, full)) / _DECADES
    title = f"List size of the {method_name(plan.method)}"
    return Shading(title, "list size", sizes, heat, key, [plan.method])


def bits(grid: Grid, plan: Experiment) -> Shading:
    shared = grid.costs(plan.method)["bits"]
    key = [
        ("■", tint(ABOVE, count / _MOST_BITS), f"{count}{_end(count, 0, _MOST_BITS)}")
        for count in (5, 10, 15, _MOST_BITS)
    ]
    heat = np.minimum(shared / _MOST_BITS, 1)
    return Shading("Bits in the certificate", "bits", shared, heat, key, [plan.method])


def cheapest(grid: Grid, longest: int) -> Shading:
    """A tie goes to the earlier method. Those with a list of 1 are always allowed."""
    methods = [*LISTING, *SHARING]
    tables = [grid.costs(name) for name in methods]
    needed = np.array([np.where(t["list_size"] <= longest, t["tosses"], np.inf) for t in tables])
    chosen = needed.argmin(axis=0).astype(np.int64)
    key = [("■", SERIES[i], methods[i]) for i in np.unique(chosen).tolist()]
    title = f"The method with the fewest tosses, for a list of at most {longest:,}"
    flat = np.zeros(grid.shape)
    return Shading(title, ENOUGH, needed.min(axis=0), flat, key, methods, chosen)


def risks(grid: Grid, plan: Experiment, middle: float) -> Shading:
    job = jobs.risks(grid)
    chances, work = job.result.copy(), job.work
    heat, key = _around(chances, middle, 0, 1)
    remark = f"{work.progress:.0%} done" if work else ""
    if np.isnan(chances).any():
        why = "not yet known" if work else f"past {jobs.MAX_RISK_COINS} coins, or too fine"
        key = [*key, ("■", FAINT, why)]
    title = "Exact chance of leaving the list, at the riskiest bias"
    return Shading(title, "exact risk", chances, heat, key, [plan.method], None, remark, work)


def _around(values: Floats, middle: float, least: float, most: float) -> tuple[Floats, Key]:
    """Shade by the ratio to `middle`, and explain the shades that a value can have."""
    reach = 10.0**_DECADES
    heat = np.log10(np.clip(values, middle / reach, middle * reach) / float(middle)) / _DECADES
    key = []
    for power in (-_DECADES, -1, 0, 1, _DECADES):
        if least <= (value := middle * 10.0**power) <= most:
            color = tint(ABOVE if power > 0 else BELOW, abs(power) / _DECADES)
            words = text.number(value) + _end(power, -_DECADES, _DECADES)
            key.append(("■", color, words) if power else ("□", INK, words))
    return np.nan_to_num(heat), key


def _end(value: int, low: int, high: int) -> str:
    return " or less" if value == low else " or more" if value == high else ""
