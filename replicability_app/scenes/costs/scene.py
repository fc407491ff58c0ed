"""What each method costs: list size, shared bits and tosses."""

import math
from collections.abc import Iterator, Sequence
from typing import Self

from replicability_app import text
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Choice, Integer
from replicability_app.engine.view import Cell, Control, Readout, View
from replicability_app.scenes.costs import panels
from replicability_app.scenes.shared.settings import delta_setting, epsilon_setting
from replicability_core import costs

MAX_EXACT_D = 10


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
        table = panels.compared(self.d, self.epsilon, self.delta, self.block)
        views = {
            "growth": panels.growth,
            "table": panels.tabled,
            "frontier": panels.frontier,
            "failure": panels.failure,
        }
        shown, verdict = views[self.show](self, table)
        marks = [("√d", math.isqrt(self.d), "root"), ("grid", 1, "1"), ("d", self.d, str(self.d))]
        block = Control("block", self.f, self.d, marks)
        frontier = self.show == "frontier"
        return View(
            panels=shown,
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


def _rows(table: dict[str, costs.Cost]) -> Iterator[Sequence[Cell]]:
    yield panels.COLUMNS
    for method, cost in table.items():
        size = "none promised" if cost.list_size is None else cost.list_size
        bits = "real numbers" if cost.bits is None else cost.bits
        yield [method, size, bits, cost.tolerance, cost.tosses]
