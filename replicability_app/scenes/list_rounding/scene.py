"""Algorithm 1: a cloud of estimates lands on a short list."""

from replicability_app import text
from replicability_app.engine.settings import Auto, Choice, Integer, Switch
from replicability_app.engine.view import Control, Readout, View
from replicability_app.figures.bars import MAX_BARS
from replicability_app.figures.cells import Landing
from replicability_app.scenes.list_rounding import panels
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.settings import coins_setting, delta_setting, epsilon_setting
from replicability_core import ListRounding, coins


class ListRoundingScene(shared.CoinScene):
    name = "list-rounding"

    d = coins_setting(50, marks=(2, 10, 50))
    epsilon = epsilon_setting()
    delta = delta_setting()
    method = Choice("Partition", {"secluded": "Secluded", "grid": "Grid"})
    tosses = Auto(
        Integer("Tosses, n", 1, 10**10, 100, log=True, help="Per coin. Go low to watch it fail."),
        "guaranteed",
    )
    tight = Switch("Tight variant: larger cells, fewer tosses", False)

    def rounding(self, method: str) -> ListRounding:
        block_size = 1 if method == "grid" else None
        return ListRounding(self.d, epsilon=self.epsilon, block_size=block_size, tight=self.tight)

    def view(self) -> View:
        rounding = self.rounding(self.method)
        # The grid gets the secluded partition's tosses, so that only the cells differ.
        guaranteed = coins.sample_size(self.rounding("secluded"), delta=self.delta)
        n = self.tosses or guaranteed
        truth = self.truth(rounding)
        runs = coins.simulate(rounding, truth, tosses=n, runs=self.runs, rng=self.seed)
        landing = shared.landing_of(runs)
        answers = landing.answers
        failing = coins.failure_probabilities(rounding, truth, tosses=n)
        off_list = float(failing.off_list)
        needed = coins.sample_size(rounding, delta=self.delta)
        exact = shared.exact_shares(runs, answers, MAX_BARS)
        key = shared.CLOUD_KEY if self.d <= 3 else shared.BANDS_KEY
        return View(
            panels=[
                *panels.pictures(self, landing, n),
                shared.bars_panel(answers, exact, off_list),
            ],
            readouts=[
                shared.seen_readout(answers),
                Readout("list-size", "on the list, at worst", rounding.list_size),
                Readout("tosses", "tosses per coin", n, alert=n < needed),
                Readout(
                    "off-list",
                    "chance of leaving the list",
                    off_list,
                    text.chance(off_list),
                    alert=off_list > self.delta,
                ),
            ],
            verdict=self._verdict(landing, rounding, n, needed),
            warning=n < needed,
            key=[*key, *shared.EXACT_KEY, *(shared.STRAY_KEY if answers.strays else ())],
            controls=["d", "epsilon", "delta", Control("bias", truth.tolist())],
            more=[
                "method",
                Control("tosses", n, marks=[("guaranteed", guaranteed, "guaranteed")]),
                "runs",
                "tight",
                "seed",
            ],
            buttons=shared.RUN_BUTTONS,
            worked=[
                f"Cells have side {text.number(rounding.side, 4)}, and an estimate must be "
                f"within ε₀ = {text.number(rounding.tolerance, 4)}.",
                shared.sample_size_formula(rounding, self.delta),
                *self._grid_note(guaranteed),
                f"With n = {text.count(n)}, exactly: "
                f"P(error above ε) {text.equals_chance(float(failing.inaccurate))}; "
                f"P(off the list) {text.equals_chance(off_list)}; "
                "P(estimate outside the ε₀-box) "
                f"{text.equals_chance(float(failing.outside_tolerance))}.",
            ],
            code=self._code(n),
            results=lambda: shared.answer_rows(answers, shared.exact_shares(runs, answers)),
        )

    def _verdict(self, landing: Landing, rounding: ListRounding, n: int, needed: int) -> str:
        strays = landing.answers.strays
        left = f"{text.count(strays)} of {text.counted(self.runs, 'lab')} left the list"
        if n < needed:
            return (
                f"The guarantee does not apply: it needs {text.count(needed)} tosses, "
                f"not {text.count(n)}. Here {left}."
            )
        size = coins.count_possible_outputs(rounding, landing.truth)
        bound = "2ᵈ" if self.method == "grid" else "d+1"
        return (
            f"This bias has a list of {text.counted(size, 'output')}, within ε of the truth. No "
            f"list is longer than {bound} = {text.count(rounding.list_size)}. "
            + (
                f"{left}: δ allows a chance of {self.delta:g}."
                if strays
                else "No lab left the list."
            )
        )

    def _grid_note(self, n: int) -> list[str]:
        note = f"The grid gets the secluded partition's {text.count(n)}, so that only cells differ."
        return [note] if self.method == "grid" and self.tosses is None else []

    def _code(self, n: int) -> str:
        options = ", block_size=1" * (self.method == "grid") + ", tight=True" * self.tight
        return f"""\
import numpy as np
from replicability_core import ListRounding, coins

rounding = ListRounding({self.d}, epsilon={self.epsilon}{options})
bias = {self.truth_code()}
runs = coins.simulate(rounding, bias, tosses={n}, runs={self.runs}, rng={self.seed})
print("distinct-outputs", len(np.unique(runs.outputs, axis=0)))
print("list-size", rounding.list_size)
print("off-list", coins.failure_probabilities(rounding, bias, tosses={n}).off_list)"""
