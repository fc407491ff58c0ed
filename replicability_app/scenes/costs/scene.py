"""What each method costs: list size, shared bits and tosses."""

import math
from collections.abc import Mapping
from typing import ClassVar, Self

from replicability_app import text
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Choice, Integer, Switch
from replicability_app.engine.view import Button, Control, Readout, View
from replicability_app.scenes.costs import panels
from replicability_app.scenes.shared.settings import delta_setting, epsilon_setting

MAX_EXACT_D = 10


class CostsScene(Scene):
    name = "costs"
    unstated: ClassVar[Mapping[str, str]] = {"others": "1"}

    show = Choice(
        "Show",
        {"growth": "Growth", "table": "Table", "frontier": "Frontier", "failure": "Exact risk"},
    )
    d = Integer("Coins, d", 1, 1000, 10, log=True, marks=(1, 10, 100, 1000))
    epsilon = epsilon_setting()
    delta = delta_setting()
    block = Auto(
        Integer(
            "Block size, f",
            1,
            1000,
            1,
            log=True,
            help="The blocks method rounds the coins in groups of f, each on bricks of its own.",
        ),
        "root",
    )
    others = Switch("Plot all methods", False, help="Adds blocks, tight and random shift.")

    def settled(self) -> Self:
        return self.replace(block=self.block and min(self.block, self.d))

    @property
    def drawn_d(self) -> int:
        """The d that the view is about. The setting keeps its value for the other views."""
        return min(self.d, MAX_EXACT_D) if self.show == "failure" else self.d

    def block_at(self, d: int) -> int:
        return min(self.block, d) if self.block else math.isqrt(d)

    @property
    def f(self) -> int:
        return self.block_at(self.d)

    def view(self) -> View:
        d, f = self.drawn_d, self.block_at(self.drawn_d)
        table = panels.compared(d, self.epsilon, self.delta, self.block)
        views = {
            "growth": panels.growth,
            "table": panels.tabled,
            "frontier": panels.frontier,
            "failure": panels.failure,
        }
        shown = views[self.show](self, table)
        marks = [("√d", math.isqrt(self.d), "root"), ("grid", 1, "1"), ("d", self.d, str(self.d))]
        block = Control("block", self.f, self.d, marks)
        frontier = self.show == "frontier"
        note = f"d = {d}" if d < self.d else ""
        grid, secluded = table["grid"], table["secluded"]
        bits = table["certificate"].bits or 0
        others = Button(
            "others",
            "Plot four methods" if self.others else "Plot all methods",
            {"set": {"others": str(int(not self.others))}},
        )
        return View(
            panels=shown.panels,
            readouts=[
                Readout(
                    "grid-list-size", "grid's list, 2ᵈ", grid.list_size or 0, note=note, more=True
                ),
                Readout("list-size", "secluded list, d+1", secluded.list_size or 0, note=note),
                Readout("tosses", "tosses per coin suffice for it", secluded.tosses, note=note),
                Readout("bits", f"{text.noun(bits, 'bit')} in the certificate", bits, note=note),
            ],
            verdict=shown.verdict,
            key=shown.key,
            controls=["show", "d", "epsilon", block if frontier else "delta"],
            more=["delta" if frontier else block, "others"],
            buttons=[others] if self.show == "growth" else [],
            worked=[
                f"At d = {d:,}, each method uses n = ⌈ln(2d/δ) / (2ε₀²)⌉ tosses per coin, with "
                f"ln(2d/δ) = {math.log(2 * d / self.delta):.3f}:",
                *(
                    f"{method}: ε₀ = {text.number(cost.tolerance)}, n = {text.count(cost.tosses)}"
                    for method, cost in table.items()
                ),
            ],
            code=f"""\
from replicability_core import costs

table = costs.compare({d}, epsilon={self.epsilon}, delta={self.delta}, block_size={f})
print("grid-list-size", table["grid"].list_size)
print("list-size", table["secluded"].list_size)
print("tosses", table["secluded"].tosses)
print("bits", table["certificate"].bits)""",
            results=shown.results,
        )
