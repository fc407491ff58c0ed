"""The four views of the costs, each with the sentence that sums it up."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Panel, Table
from replicability_app.figures import tradeoffs
from replicability_core import ListRounding, SecludedPartition, coins, costs

if TYPE_CHECKING:
    from replicability_app.scenes.costs.scene import CostsScene


DS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)


COLUMNS = ("Method", "List size", "Shared bits", "Tolerance ε₀", "Tosses per coin")


@lru_cache(maxsize=256)
def compared(d: int, epsilon: float, delta: float, block: int | None) -> dict[str, costs.Cost]:
    return costs.compare(d, epsilon=epsilon, delta=delta, block_size=block and min(block, d))


@lru_cache(maxsize=32)
def _exact_failures(d: int, epsilon: float) -> tuple[Floats, dict[str, Floats]]:
    rounding = ListRounding(d, epsilon=epsilon)
    most = 2 * coins.sample_size(rounding, delta=0.001)
    sizes = np.unique(np.geomspace(max(1, most / 1000), most, 48).round())
    hardest = coins.hardest_bias(rounding)
    at_hardest = coins.failure_probabilities(rounding, hardest, tosses=sizes)
    at_corner = coins.failure_probabilities(rounding, coins.riskiest_bias(rounding), tosses=sizes)
    bound = [costs.hoeffding_bound(d, tolerance=rounding.tolerance, tosses=int(n)) for n in sizes]
    return sizes, {
        "Hoeffding's bound": np.array(bound),
        "exact: outside the ε₀-box": at_hardest.outside_tolerance,
        "exact: off the list, ε₀ from a corner": at_corner.off_list,
        "exact: off the list, where d+1 cells meet": at_hardest.off_list,
    }


def growth(scene: "CostsScene", table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
    last = next(d for d in (20, 100, 1000) if d >= scene.d)
    ds = sorted({scene.d, *(d for d in DS if d <= last)})
    tables = [compared(d, scene.epsilon, scene.delta, scene.block) for d in ds]
    lists = {m: [t[m].list_size or 0 for t in tables] for m in ("grid", "blocks", "secluded")}
    tosses = {method: [t[method].tosses for t in tables] for method in table}
    bits = {"certificate": [t["certificate"].bits or 0 for t in tables]}
    if scene.epsilon < 0.5:  # from there on, always answering 1/2 needs no bits
        bits["at least"] = [costs.least_bits(d, delta=scene.delta) for d in ds]
    story = "{} against d, for each method. The table gives the numbers."
    panels = [
        Panel(
            name,
            title,
            story.format(title),
            tradeoffs.growth(ds, values, scene.d, log=log),
            weight=weight,
        )
        for name, title, values, log, weight in [
            ("lists", "List size", lists, True, 1),
            ("bits", "Shared bits", bits, False, 0.9),
            ("tosses", "Tosses per coin", tosses, True, 1.3),
        ]
    ]
    return panels, _price(scene, table)


def _price(scene: "CostsScene", table: dict[str, costs.Cost]) -> str:
    listed, certified = (
        table[m].tosses / table["plain"].tosses for m in ("secluded", "certificate")
    )
    return (
        f"A list of {scene.d + 1:,} takes {text.number(listed)} times the tosses of plain "
        f"estimation. One answer takes {text.number(certified)} times, and "
        f"{text.counted(table['certificate'].bits or 0, 'shared bit')}."
    )


def tabled(scene: "CostsScene", table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
    rows = [
        [
            method + f" of {scene.f}" * (method == "blocks"),
            "none promised" if cost.list_size is None else text.count(cost.list_size),
            text.counted(scene.d, "real number") if cost.bits is None else str(cost.bits),
            text.number(cost.tolerance),
            text.count(cost.tosses),
        ]
        for method, cost in table.items()
    ]
    title = f"The cost of {text.counted(scene.d, 'coin')}"
    return [Panel("table", title, title, table=Table(COLUMNS, rows))], _price(scene, table)


def frontier(scene: "CostsScene", table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
    def place(f: int) -> list[float]:
        partition = SecludedPartition(scene.d, block_size=f)
        return [math.log10(partition.tolerance), math.log10(partition.degree)]

    sizes = sorted({scene.f, *np.geomspace(1, scene.d, 60).round().astype(int).tolist()})
    radii = np.geomspace(0.25 / scene.d, 0.7, 50)
    bound = [[math.log10(r), costs.log_volume_bound(scene.d, radius=r)] for r in radii]
    figure = tradeoffs.frontier(
        np.array(list(map(place, sizes))),
        np.array(place(scene.f)),
        np.array(bound),
        math.log10(scene.d + 1),
        math.log10(costs.largest_tolerance(scene.d)),
    )
    blocks = table["blocks"]
    verdict = (
        f"Blocks of {scene.f} give a list of {text.count(blocks.list_size or 0)} at tolerance "
        f"1/{2 * scene.f}, for {text.count(blocks.tosses)} tosses. No partition into unit "
        "cubes reaches the shaded regions."
    )
    return [Panel("frontier", "A shorter list, or a wider tolerance", verdict, figure)], verdict


def failure(scene: "CostsScene", table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
    d = scene.d
    sizes, chances = _exact_failures(d, scene.epsilon)
    worst = np.max(list(chances.values())[2:], axis=0)
    enough = int(sizes[np.flatnonzero(worst > scene.delta).max(initial=-1) + 1])
    enough = -(-enough // (unit := 10 ** max(0, len(str(enough)) - 2))) * unit
    asked = table["secluded"].tosses
    verdict = (
        f"For {text.counted(d, 'coin')}, Hoeffding asks for {asked:,} tosses. At the "
        "two biases "
        f"drawn, about {enough:,} keep the exact chance of leaving the list below δ."
    )
    title = f"Algorithm 1 at d = {d}"
    return [
        Panel("failure", title, verdict, tradeoffs.failures(sizes, chances, scene.delta))
    ], verdict
