"""Algorithm 1: a cloud of estimates lands on a short list."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from replicability_app import text
from replicability_app.drawing.colors import ALERT
from replicability_app.engine.settings import Auto, Choice, Integer, Point, Real, Switch
from replicability_app.engine.view import Button, Control, Key, Panel, Play, Readout, View
from replicability_app.figures.bars import MAX_BARS
from replicability_app.figures.cells import Landing
from replicability_app.figures.gauge import gauge
from replicability_app.scenes.list_rounding import panels
from replicability_app.scenes.list_rounding.one_lab import NewestLab
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.collapse import ROUND, Collapsing
from replicability_app.scenes.shared.planning import plan_button, supported
from replicability_app.scenes.shared.settings import coins_setting, delta_setting, epsilon_setting
from replicability_core import ListRounding, coins

BUTTONS = (
    ROUND,
    Button("run-1", "Run 1", {"add": {"runs": 1}}, play=Play("lab", 0, 1, 9, afresh=True)),
    Button("run-100", "Run 100", {"add": {"runs": 100}}),
    Button("start-over", "Start over with one lab", {"set": {"runs": "1"}}, more=True),
)


class ListRoundingScene(shared.CoinScene, Collapsing):
    name = "list-rounding"

    bias = Point(
        "True bias",
        0,
        1,
        {"hardest": "Hardest", "riskiest": "Riskiest", "random": "Random"},
        help="Each coin's chance of heads. The hardest has the longest list, and from the "
        "riskiest a lab easily leaves its list.",
    )
    d = coins_setting(50, marks=(2, 10, 50))
    epsilon = epsilon_setting()
    delta = delta_setting()
    method = Choice("Partition", {"secluded": "Bricks", "grid": "Grid"})
    tosses = Auto(
        Integer("Tosses per coin, n", 1, 10**10, 100, log=True, help="Go low to watch it fail."),
        "guaranteed",
    )
    tight = Switch("Tight variant: larger cells, fewer tosses", False)
    bound = Choice(
        "Tosses by",
        {"hoeffding": "Hoeffding", "sharp": "Sharp bound"},
        help="Both keep the promise. The sharp bound asks for fewer tosses, so more labs stray.",
    )
    lab = Real("The newest lab's run", 0, 1, 1, step=0.005, help="Below 1, it is still at work.")

    def rounding(self, method: str) -> ListRounding:
        block_size = 1 if method == "grid" else None
        return ListRounding(self.d, epsilon=self.epsilon, block_size=block_size, tight=self.tight)

    @property
    def _bound(self) -> Literal["sharp", "hoeffding"]:
        return "sharp" if self.bound == "sharp" else "hoeffding"

    def needed(self, method: str) -> int:
        return coins.sample_size(self.rounding(method), delta=self.delta, bound=self._bound)

    @cached_property
    def n(self) -> int:
        # The grid gets the bricks' tosses, so that only the cells differ.
        return self.tosses or self.needed("secluded")

    @property
    def reach(self) -> float:
        """Half the window's width: room for the outputs, and for three standard deviations."""
        cells = (1.1 if self.d < 3 else 1 if self.tight else 0.7) * self.epsilon
        return self.zoom or max(cells, min(1.5 / self.n**0.5, 0.55))

    def view(self) -> View:
        rounding, n, needed = self.rounding(self.method), self.n, self.needed(self.method)
        truth = self.truth(rounding)
        runs = coins.simulate(rounding, truth, tosses=n, runs=self.runs, rng=self.seed)
        landing = shared.landing_of(runs)
        newest = NewestLab(runs, landing, self.lab, self.seed) if self.lab < 1 else None
        shown = newest.others if newest else landing
        failing = coins.failure_probabilities(rounding, truth, tosses=n)
        off_list, outside = float(failing.off_list), float(failing.outside_tolerance)
        exact = shared.exact_shares(runs, landing.answers, MAX_BARS)
        small, main = panels.pictures(self, shown, newest)
        tosses = Control("tosses", n, marks=[("guaranteed", self.needed("secluded"), "guaranteed")])
        # Once the tosses are set by hand, δ no longer moves the dots.
        fourth, spare = (tosses, Control("delta")) if self.tosses else (Control("delta"), tosses)
        return View(
            panels=[
                small,
                self._gauge(outside, off_list),
                main,
                shared.bars_panel(shown.answers, exact, off_list),
            ],
            readouts=[
                shared.seen_readout(landing.answers),
                Readout("list-size", "outputs on a list, at most", rounding.list_size),
                Readout("tosses", "tosses per coin", n, alert=n < needed),
                self._chance("outside-box", "chance of leaving the ε₀-box", outside),
                self._chance("off-list", "chance of leaving the list", off_list),
            ],
            verdict=newest.sentence if newest else self._verdict(landing, rounding, n, needed),
            warning=n < needed,
            key=self._key(landing),
            controls=["round", "d", "epsilon", fourth],
            more=[
                Control("bias", truth.tolist()),
                "bound",
                "method",
                spare,
                "runs",
                "lab",
                "tight",
                "seed",
            ],
            buttons=[*BUTTONS, *self.drawing_buttons(self.bias), *self._planning(n, needed)],
            hold=self.hold(),
            worked=[
                f"Cells have side {text.number(rounding.side, 4)}, and an estimate must be "
                f"within ε₀ = {text.number(rounding.tolerance, 4)}.",
                shared.sample_size_formula(rounding, self.delta),
                *self._notes(needed),
                f"With n = {text.count(n)}, exactly: "
                f"P(error above ε) {text.equals_chance(float(failing.inaccurate))}; "
                f"P(off the list) {text.equals_chance(off_list)}; "
                f"P(estimate outside the ε₀-box) {text.equals_chance(outside)}.",
            ],
            code=self._code(n),
            results=lambda: shared.answer_rows(
                landing.answers, shared.exact_shares(runs, landing.answers)
            ),
        )

    def _planning(self, n: int, needed: int) -> list[Button]:
        method = "tight" if self.tight and self.method == "secluded" else self.method
        return [plan_button(self.d, self.delta, n, method, self.bound)] if n < needed else []

    def _chance(self, name: str, label: str, chance: float) -> Readout:
        return Readout(name, label, chance, text.chance(chance), chance > self.delta, more=True)

    def _gauge(self, outside: float, off_list: float) -> Panel:
        story = (
            f"A lab leaves the ε₀-box with chance {text.chance(outside)}, and the list with "
            f"chance {text.chance(off_list)}. δ is {self.delta:g}."
        )
        figure = gauge({"the ε₀-box": outside, "the list": off_list}, self.delta)
        return Panel("gauge", "Exact chance to leave", story, figure, weight=0.72, stacked=True)

    def _key(self, landing: Landing) -> Key:
        strays = shared.STRAY_KEY if landing.answers.strays else ()
        if self.d >= self.rows_from:
            return [*shared.BANDS_KEY, ("—", ALERT, "outside the ε₀-box"), *shared.EXACT_KEY]
        return [*shared.CLOUD_KEY, *shared.OUTSIDE_KEY, *shared.EXACT_KEY, *strays]

    def _verdict(self, landing: Landing, rounding: ListRounding, n: int, needed: int) -> str:
        outside, strays = int(landing.outside.sum()), landing.answers.strays
        left = (
            f"Of {text.counted(self.runs, 'lab')}, {outside or 'none'} left the ε₀-box and "
            f"{strays or 'none'} left the list."
        )
        if n < needed:
            epsilon = coins.supported_epsilon(
                rounding, tosses=n, delta=self.delta, bound=self._bound
            )
            return (
                f"The guarantee does not apply: it needs {text.count(needed)} tosses per coin, "
                f"not {text.count(n)}. That many support {supported(epsilon)}. {left}"
            )
        size = landing.answers.listed  # a short list has been written out already
        if rounding.list_size > MAX_BARS:
            size = coins.count_possible_outputs(rounding, landing.truth)
        return (
            f"This bias has a list of {text.counted(size, 'output')}, within ε of the truth. {left}"
        )

    def _notes(self, needed: int) -> Iterator[str]:
        if self.bound == "sharp":
            yield f"The sharp bound needs only n = {text.count(needed)}."
        if self.method == "grid" and self.tosses is None:
            yield f"The grid gets the bricks' {text.count(self.n)}, so that only the cells differ."

    def _code(self, n: int) -> str:
        options = ", block_size=1" if self.method == "grid" else ""
        options += ", tight=True" if self.tight else ""
        return f"""\
import numpy as np
from replicability_core import ListRounding, coins

rounding = ListRounding({self.d}, epsilon={self.epsilon}{options})
bias = {self.truth_code()}
runs = coins.simulate(rounding, bias, tosses={n}, runs={self.runs}, rng={self.seed})
print("distinct-outputs", len(np.unique(runs.outputs, axis=0)))
print("list-size", rounding.list_size)
failing = coins.failure_probabilities(rounding, bias, tosses={n})
print("outside-box", failing.outside_tolerance)
print("off-list", failing.off_list)"""
