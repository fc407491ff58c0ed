"""An experiment solved for one of its four numbers, and the map around it."""

from dataclasses import dataclass
from functools import cached_property

from replicability_app.scenes.plan import shading
from replicability_app.scenes.plan.experiment import LEAST_RISK, MAX_COINS, Experiment
from replicability_app.scenes.plan.grid import Grid
from replicability_app.scenes.shared.planning import USELESS_EPSILON

ANSWERS = {
    "epsilon": "the finest accuracy, ε",
    "tosses": "n, enough tosses per coin",
    "d": "the most coins, d",
    "delta": "the least risk, δ",
}


@dataclass(frozen=True)
class Model:
    solve: str
    d: int
    epsilon: float
    delta: float
    tosses: int
    method: str
    bound: str
    longest: int
    middle: float | None

    @cached_property
    def solution(self) -> tuple[Experiment, float | None, Experiment]:
        """The sliders' values, the answer, and the plan with that answer in it."""
        asked = Experiment(self.d, self.epsilon, self.delta, self.tosses, self.method, self.bound)
        answer = asked.solved(self.solve)
        if answer is None:
            return asked, None, asked.but(d=1) if self.solve == "d" else asked
        return asked, answer, asked.but(**{self.solve: answer})

    @property
    def useless(self) -> bool:
        _, answer, plan = self.solution
        return answer is None or (self.solve == "epsilon" and plan.epsilon > USELESS_EPSILON)

    @property
    def costed(self) -> Experiment:
        """What the sentence and the bars give tosses for: the plan, or else a modest one."""
        plan = self.solution[2]
        return plan.but(epsilon=0.25) if self.useless and self.solve == "epsilon" else plan

    def at_limit(self, answer: float) -> str:
        """Return "≤" or "≥" if the search stopped at this answer, and the best may lie beyond."""
        limits = {("delta", LEAST_RISK): "≤", ("d", MAX_COINS): "≥"}
        return limits.get((self.solve, answer), "")

    def white(self, color: str) -> float:
        plan = self.solution[2]
        return self.middle or (plan.delta if color == "risk" else plan.tosses)

    def usable(self, wanted: str) -> str:
        return wanted if shading.available(wanted, self.method) else "tosses"

    def shaded(self, color: str, grid: Grid, plan: Experiment) -> shading.Shading:
        if color == "cheapest":
            return shading.cheapest(grid, self.longest)
        if color in ("list", "bits"):
            return (shading.list_sizes if color == "list" else shading.bits)(grid, plan)
        shade = shading.risks if color == "risk" else shading.tosses
        return shade(grid, plan, self.white(color))
