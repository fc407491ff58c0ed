"""What each method costs: list size, shared bits and tosses."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.figures import tradeoffs
from replicability_app.figures.plot import Floats
from replicability_app.scenes.scene import Scene, delta_setting, epsilon_setting
from replicability_app.scenes.view import Cell, Control, Panel, Readout, Table, View
from replicability_app.settings import Auto, Choice, Integer
from replicability_core import ListRounding, SecludedPartition, coins, costs

MAX_EXACT_D = 10
DS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
COLUMNS = ("Method", "List size", "Shared bits", "Tolerance ε₀", "Tosses per coin")


@lru_cache(maxsize=256)
def _compare(d: int, epsilon: float, delta: float, block: int | None) -> dict[str, costs.Cost]:
    return costs.compare(d, epsilon=epsilon, delta=delta, block_size=block and min(block, d))


@lru_cache(maxsize=32)
def _exact_failures(d: int, epsilon: float) -> tuple[Floats, dict[str, Floats]]:
    rounding = ListRounding(d, epsilon=epsilon)
    most = 2 * coins.sample_size(rounding, delta=0.001)
    sizes = np.unique(np.geomspace(max(1, most / 1000), most, 48).round())
    hardest = coins.hardest_bias(rounding)
    # The nearest that a bias comes to a corner of its cell while its list is that cell alone.
    cornered = rounding.round(np.full(d, 0.5)) - rounding.side / 2 + rounding.tolerance
    at_hardest = coins.failure_probabilities(rounding, hardest, tosses=sizes)
    at_corner = coins.failure_probabilities(rounding, cornered.clip(0, 1), tosses=sizes)
    bound = [costs.hoeffding_bound(d, tolerance=rounding.tolerance, tosses=int(n)) for n in sizes]
    return sizes, {
        "Hoeffding's bound": np.array(bound),
        "exact: outside the ε₀-box": at_hardest.outside_tolerance,
        "exact: off the list, ε₀ from a corner": at_corner.off_list,
        "exact: off the list, where d+1 cells meet": at_hardest.off_list,
    }


class CostsScene(Scene):
    name = "costs"

    show = Choice(
        "Show",
        {"growth": "Growth", "table": "Table", "frontier": "Frontier", "failure": "Exact risk"},
    )
    d = Integer("Coins, d", 1, 1000, 10, log=True, marks=(1, 10, 100, 1000))
    epsilon = epsilon_setting()
    delta = delta_setting()
    block = Auto(Integer("Block size, f", 1, 1000, 1, log=True), "root")

    def settled(self) -> Self:
        d = min(self.d, MAX_EXACT_D) if self.show == "failure" else self.d
        return self.replace(d=d, block=self.block and min(self.block, d))

    @property
    def f(self) -> int:
        return self.block or math.isqrt(self.d)

    def view(self) -> View:
        table = _compare(self.d, self.epsilon, self.delta, self.block)
        views = {
            "growth": self._growth,
            "table": self._table,
            "frontier": self._frontier,
            "failure": self._failure,
        }
        panels, verdict = views[self.show](table)
        marks = [("√d", math.isqrt(self.d), "root"), ("grid", 1, "1"), ("d", self.d, str(self.d))]
        block = Control("block", self.f, self.d, marks)
        frontier = self.show == "frontier"
        return View(
            panels=panels,
            readouts=[
                Readout("grid-list-size", "grid's list, 2ᵈ", table["grid"].list_size or 0),
                Readout("list-size", "secluded list, d+1", table["secluded"].list_size or 0),
                Readout("tosses", "tosses for that list", table["secluded"].tosses),
                Readout("bits", "bits for one answer", table["certificate"].bits or 0),
            ],
            verdict=verdict,
            controls=[
                "show",
                Control("d", high=MAX_EXACT_D if self.show == "failure" else None),
                "epsilon",
                block if frontier else "delta",
            ],
            more=["delta" if frontier else block],
            worked=[
                f"Every method takes n = ⌈ln(2d/δ) / (2ε₀²)⌉, with ln(2d/δ) = "
                f"{math.log(2 * self.d / self.delta):.3f}:",
                *(
                    f"{method}: ε₀ = {text.number(cost.tolerance)}, n = {text.count(cost.tosses)}"
                    for method, cost in table.items()
                ),
            ],
            code=f"""\
from replicability_core import costs

table = costs.compare({self.d}, epsilon={self.epsilon}, delta={self.delta}, block_size={self.f})
print("grid-list-size", table["grid"].list_size)
print("list-size", table["secluded"].list_size)
print("tosses", table["secluded"].tosses)
print("bits", table["certificate"].bits)""",
            results=lambda: _rows(table),
        )

    def _growth(self, table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
        last = next(d for d in (20, 100, 1000) if d >= self.d)
        ds = sorted({self.d, *(d for d in DS if d <= last)})
        tables = [_compare(d, self.epsilon, self.delta, self.block) for d in ds]
        lists = {m: [t[m].list_size or 0 for t in tables] for m in ("grid", "blocks", "secluded")}
        tosses = {method: [t[method].tosses for t in tables] for method in table}
        bits = {"certificate": [t["certificate"].bits or 0 for t in tables]}
        if self.epsilon < 0.5:  # from there on, always answering 1/2 needs no bits
            bits["at least"] = [costs.least_bits(d, delta=self.delta) for d in ds]
        story = "{} against d, for each method. The table gives the numbers."
        panels = [
            Panel(
                name,
                title,
                story.format(title),
                tradeoffs.growth(ds, values, self.d, log=log),
                weight=weight,
            )
            for name, title, values, log, weight in [
                ("lists", "List size", lists, True, 1),
                ("bits", "Shared bits", bits, False, 0.9),
                ("tosses", "Tosses per coin", tosses, True, 1.3),
            ]
        ]
        return panels, self._price(table)

    def _price(self, table: dict[str, costs.Cost]) -> str:
        listed, certified = (
            table[m].tosses / table["plain"].tosses for m in ("secluded", "certificate")
        )
        return (
            f"A list of {self.d + 1:,} takes {text.number(listed)} times the tosses of plain "
            f"estimation. One answer takes {text.number(certified)} times, and "
            f"{text.counted(table['certificate'].bits or 0, 'shared bit')}."
        )

    def _table(self, table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
        rows = [
            [
                method + f" of {self.f}" * (method == "blocks"),
                "none promised" if cost.list_size is None else text.count(cost.list_size),
                text.counted(self.d, "real number") if cost.bits is None else str(cost.bits),
                text.number(cost.tolerance),
                text.count(cost.tosses),
            ]
            for method, cost in table.items()
        ]
        title = f"The cost of {text.counted(self.d, 'coin')}"
        return [Panel("table", title, title, table=Table(COLUMNS, rows))], self._price(table)

    def _frontier(self, table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
        def place(f: int) -> list[float]:
            partition = SecludedPartition(self.d, block_size=f)
            return [math.log10(partition.tolerance), math.log10(partition.degree)]

        sizes = sorted({self.f, *np.geomspace(1, self.d, 60).round().astype(int).tolist()})
        radii = np.geomspace(0.25 / self.d, 0.7, 50)
        bound = [[math.log10(r), costs.log_volume_bound(self.d, radius=r)] for r in radii]
        figure = tradeoffs.frontier(
            np.array(list(map(place, sizes))),
            np.array(place(self.f)),
            np.array(bound),
            math.log10(self.d + 1),
            math.log10(costs.largest_tolerance(self.d)),
        )
        blocks = table["blocks"]
        verdict = (
            f"Blocks of {self.f} give a list of {text.count(blocks.list_size or 0)} at tolerance "
            f"1/{2 * self.f}, for {text.count(blocks.tosses)} tosses. No partition into unit "
            "cubes reaches the shaded regions."
        )
        return [Panel("frontier", "A shorter list, or a wider tolerance", verdict, figure)], verdict

    def _failure(self, table: dict[str, costs.Cost]) -> tuple[list[Panel], str]:
        d = self.d
        sizes, chances = _exact_failures(d, self.epsilon)
        worst = np.max(list(chances.values())[2:], axis=0)
        enough = int(sizes[np.flatnonzero(worst > self.delta).max(initial=-1) + 1])
        enough = -(-enough // (unit := 10 ** max(0, len(str(enough)) - 2))) * unit
        asked = table["secluded"].tosses
        verdict = (
            f"For {text.counted(d, 'coin')}, Hoeffding asks for {asked:,} tosses. At the "
            "two biases "
            f"drawn, about {enough:,} keep the exact chance of leaving the list below δ."
        )
        title = f"Algorithm 1 at d = {d}"
        return [
            Panel("failure", title, verdict, tradeoffs.failures(sizes, chances, self.delta))
        ], verdict


def _rows(table: dict[str, costs.Cost]) -> Iterator[Sequence[Cell]]:
    yield COLUMNS
    for method, cost in table.items():
        size = "none promised" if cost.list_size is None else cost.list_size
        bits = "real numbers" if cost.bits is None else cost.bits
        yield [method, size, bits, cost.tolerance, cost.tosses]
