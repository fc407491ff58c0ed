"""The four views of the costs, each with the sentence that sums it up."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, SERIES
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Key, Panel, Table
from replicability_app.figures import tradeoffs
from replicability_app.scenes.costs import rows
from replicability_core import ListRounding, SecludedPartition, coins, costs

if TYPE_CHECKING:
    from replicability_app.scenes.costs.scene import CostsScene


DS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
MAIN_METHODS = ("plain", "grid", "secluded", "certificate")


@dataclass(frozen=True)
class Shown:
    panels: list[Panel]
    verdict: str
    results: Callable[[], rows.Rows]
    key: Key = ()


@lru_cache(maxsize=256)
def compared(d: int, epsilon: float, delta: float, block: int | None) -> dict[str, costs.Cost]:
    return costs.compare(d, epsilon=epsilon, delta=delta, block_size=block and min(block, d))


@lru_cache(maxsize=32)
def _exact_failures(d: int, epsilon: float) -> tuple[Floats, dict[str, Floats]]:
    rounding = ListRounding(d, epsilon=epsilon)
    most = 2 * coins.sample_size(rounding, delta=0.001)
    # Two digits each, so that the verdict quotes a size that was really worked out.
    sizes = np.unique(
        [float(f"{n:.2g}") for n in np.geomspace(max(1, most / 1000), most, 48).round()]
    )
    hardest = coins.hardest_bias(rounding)
    at_hardest = coins.failure_probabilities(rounding, hardest, tosses=sizes)
    at_corner = coins.failure_probabilities(rounding, coins.riskiest_bias(rounding), tosses=sizes)
    bound = [costs.hoeffding_bound(d, tolerance=rounding.tolerance, tosses=int(n)) for n in sizes]
    return sizes, {
        "Hoeffding's bound": np.array(bound),
        "outside the ε₀-box, hardest bias": at_hardest.outside_tolerance,
        "off the list, bias near a corner": at_corner.off_list,
        "off the list, hardest bias": at_hardest.off_list,
    }


def growth(scene: "CostsScene", table: dict[str, costs.Cost]) -> Shown:
    last = next(d for d in (20, 100, 1000) if d >= scene.d)
    ds = sorted({scene.d, *(d for d in DS if d <= last)})
    methods = tuple(table) if scene.others else MAIN_METHODS
    whole = {d: compared(d, scene.epsilon, scene.delta, scene.block) for d in ds}
    tables = {d: {method: whole[d][method] for method in methods} for d in ds}
    listing = [method for method in ("grid", "blocks", "secluded") if method in methods]
    lists: dict[str, list[int]] = {m: [tables[d][m].list_size or 0 for d in ds] for m in listing}
    tosses = {m: [tables[d][m].tosses for d in ds] for m in methods}
    bits: dict[str, list[int]] = {"certificate": [tables[d]["certificate"].bits or 0 for d in ds]}
    least: dict[int, int] = {}
    key = [("●", INK, f"at d = {scene.d:,}")]
    if scene.epsilon < 0.5:  # from there on, always answering 1/2 needs no bits
        least = {d: costs.least_bits(d, delta=scene.delta) for d in ds}
        bits["at least"] = list(least.values())
        key.append(("···", ALERT, "at least: no certificate can have fewer bits"))
    panels = [
        Panel(
            name,
            title,
            f"{title} against d, for each method. The table gives the numbers.",
            tradeoffs.growth(ds, values, scene.d, log=log),
            weight=weight,
        )
        for name, title, values, log, weight in [
            ("lists", "List size", lists, True, 1),
            ("bits", "Shared bits", bits, False, 0.9),
            ("tosses", "Tosses per coin", tosses, True, 1.3),
        ]
    ]
    return Shown(panels, _price(scene, table), lambda: rows.of_methods(scene, tables, least), key)


def _price(scene: "CostsScene", table: dict[str, costs.Cost]) -> str:
    listed, certified = (
        table[m].tosses / table["plain"].tosses for m in ("secluded", "certificate")
    )
    return (
        f"For a list of {scene.d + 1:,}, the secluded method uses {text.number(listed)} times as "
        "many tosses as plain estimation. The certificate method, with "
        f"{text.counted(table['certificate'].bits or 0, 'shared bit')}, uses "
        f"{text.number(certified)} times as many. These are upper bounds: fewer may do."
    )


def tabled(scene: "CostsScene", table: dict[str, costs.Cost]) -> Shown:
    cells = [
        [
            f"blocks of {scene.f:,}" if method == "blocks" else method,
            "none promised" if cost.list_size is None else text.count(cost.list_size),
            text.counted(scene.d, "real number") if cost.bits is None else str(cost.bits),
            text.number(cost.tolerance),
            text.count(cost.tosses),
        ]
        for method, cost in table.items()
    ]
    title = f"What each method uses for {text.counted(scene.d, 'coin')}"
    return Shown(
        [Panel("table", title, title, table=Table(rows.COLUMNS, cells))],
        _price(scene, table),
        lambda: rows.of_methods(scene, {scene.d: table}, {}),
    )


def frontier(scene: "CostsScene", table: dict[str, costs.Cost]) -> Shown:
    def place(f: int) -> list[float]:
        partition = SecludedPartition(scene.d, block_size=f)
        return [math.log10(partition.tolerance), math.log10(partition.degree)]

    sizes = sorted({scene.f, *np.geomspace(1, scene.d, 60).round().astype(int).tolist()})
    radii = np.geomspace(0.25 / scene.d, 0.7, 50).tolist()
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
        f"Blocks of {text.counted(scene.f, 'coin')} give a list of "
        f"{text.count(blocks.list_size or 0)} at radius ρ = 1/{2 * scene.f}, and "
        f"{text.count(blocks.tosses)} tosses per coin are enough. No partition into unit cubes "
        "reaches the shaded regions."
    )
    return Shown(
        [Panel("frontier", "A shorter list, or a wider probe", verdict, figure)],
        verdict,
        lambda: rows.of_frontier(scene, sizes, radii),
        [
            ("●", SERIES[0], "one block size"),
            ("●", INK, f"blocks of {scene.f:,}"),
            ("■", ALERT, "thick line: no list of d+1 has ρ > 1/(2√d)"),
        ],
    )


def failure(scene: "CostsScene", table: dict[str, costs.Cost]) -> Shown:
    d = scene.drawn_d
    sizes, chances = _exact_failures(d, scene.epsilon)
    worst = np.max(list(chances.values())[2:], axis=0)
    enough = int(sizes[np.flatnonzero(worst > scene.delta).max(initial=-1) + 1])
    verdict = (
        f"Hoeffding's bound asks for {table['secluded'].tosses:,} tosses per coin. At the two "
        f"biases drawn, the exact chance of leaving the list is at most δ with {enough:,}."
    )
    if d < scene.d:
        verdict = f"This view stops at {d} coins, so it shows d = {d}, not {scene.d:,}. {verdict}"
    title = f"The secluded method with {text.counted(d, 'coin')}"
    figure = tradeoffs.failures(sizes, chances.values(), scene.delta)
    named = enumerate(zip(chances, tradeoffs.FAILURE_STYLES, strict=True), 1)
    return Shown(
        [Panel("failure", title, verdict, figure)],
        verdict,
        lambda: rows.of_failures(scene, sizes, chances),
        [("●", color, f"{number}: {name}") for number, (name, (color, _)) in named],
    )
