"""Planning an experiment: any three of d, ε, δ and n give the fourth."""

from dataclasses import replace
from itertools import combinations

from replicability_app import text
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import SYMBOLS, Choice, Integer, Real
from replicability_app.engine.view import Button, Control, Readout, View
from replicability_app.scenes.plan import jobs, links, panels, shading, words
from replicability_app.scenes.plan.grid import Grid
from replicability_app.scenes.plan.plan import MAX_COINS, METHODS, QUANTITIES, Plan
from replicability_app.scenes.shared.planning import USELESS_EPSILON

_ANSWERS = {
    "epsilon": "the finest accuracy, ε",
    "tosses": "tosses per coin, n",
    "d": "the most coins, d",
    "delta": "the least risk, δ",
}
_SLIDES_TO = {"d": 1000, "tosses": 10**10}  # larger ones can be typed


class PlanScene(Scene):
    name = "plan"

    solve = Choice("Solve for", {name: SYMBOLS[name] for name in _ANSWERS})
    d = Integer("Coins, d", 1, MAX_COINS, 5, log=True, marks=(1, 10, 100))
    epsilon = Real("Accuracy, ε", 0.001, 0.5, 0.1, step=0.001, log=True, marks=(0.01, 0.1))
    delta = Real("Risk, δ", 1e-6, 0.5, 0.05, step=1e-6, log=True, marks=(0.001, 0.05))
    tosses = Integer("Tosses per coin, n", 1, 10**15, 10_000, log=True, marks=(10_000,))
    method = Choice("Method", METHODS, help="The Costs page describes each.")
    bound = Choice(
        "Tosses by",
        {"hoeffding": "Hoeffding", "sharp": "Sharp bound"},
        help="Both are proven. The sharp bound holds only for independent coins.",
    )
    color = Choice("Color by", shading.COLORS)
    axes = Choice(
        "Map over",
        {f"{x},{y}": f"{SYMBOLS[x]}, {SYMBOLS[y]}" for x, y in combinations(QUANTITIES, 2)},
    )
    longest = Integer("Longest list allowed", 1, 10**6, 100, log=True, marks=(1, 100))

    def view(self) -> View:
        asked = Plan(self.d, self.epsilon, self.delta, self.tosses, self.method, self.bound)
        answer = asked.solved(self.solve)
        plan = asked if answer is None else asked.but(**{self.solve: answer})
        useless = answer is None or plan.epsilon > USELESS_EPSILON
        color = self.color if shading.available(self.color, self.method) else "tosses"
        riskiest = color == "risk"
        grid = Grid.around(plan, self.axes.split(","), coarse=riskiest)
        shaded = self._shading(color, grid, plan)
        if color != self.color:
            lacking = shading.COLORS[self.color].lower()
            shaded = replace(shaded, remark=f"it has no map of {lacking}")
        heat_map, key = panels.heat_map(
            grid, shaded, plan, marked=answer is not None, riskiest=riskiest
        )
        search = jobs.search(plan)
        return View(
            panels=[heat_map, panels.bars(plan, search)],
            readouts=self._readouts(plan, answer, useless),
            verdict=words.remedy(asked, self.solve) if useless else words.promise(plan, self.solve),
            warning=useless,
            key=key,
            controls=["solve", *(self._slider(n) for n in QUANTITIES if n != self.solve)],
            more=[
                "method",
                "bound",
                Control("color", without=self._dull_colors()),
                *(["longest"] if color == "cheapest" else []),
                "axes",
            ],
            buttons=[self._next_color(color), *([] if useless else links.opener(plan, riskiest))],
            work=shaded.work or (None if isinstance(search, str) else search.work),
            worked=self._worked(plan),
            code=self._code(asked),
            results=lambda: panels.table(grid, shaded, self.longest),
        )

    def _shading(self, color: str, grid: Grid, plan: Plan) -> shading.Shading:
        if color == "cheapest":
            return shading.cheapest(grid, self.longest)
        others = {"list": shading.list_sizes, "bits": shading.bits, "risk": shading.risks}
        return others.get(color, shading.tosses)(grid, plan)

    def _dull_colors(self) -> list[str]:
        return [color for color in shading.COLORS if not shading.available(color, self.method)]

    def _next_color(self, color: str) -> Button:
        colors = [each for each in shading.COLORS if each not in self._dull_colors()]
        following = colors[(colors.index(color) + 1) % len(colors)]
        label = f"Color by {shading.COLORS[following].lower()}"
        return Button("next-color", label, {"set": {"color": following}})

    def _slider(self, name: str) -> Control:
        high = max(_SLIDES_TO[name], self.values[name]) if name in _SLIDES_TO else None
        return Control(name, high=high)

    def _readouts(self, plan: Plan, answer: float | None, useless: bool) -> list[Readout]:
        label = _ANSWERS[self.solve]
        if answer is None:
            return [Readout("answer", label, "none", alert=True)]
        size, bits = plan.cost.list_size, plan.cost.bits
        written = "no list" if size is None else words.list_size(size)
        listed = size if size and size < 10**300 else written
        return [
            Readout("answer", label, answer, words.exactly(answer), alert=useless),
            Readout("list-size", f"longest list, by the {self.method} method", listed, written),
            Readout("bits", "random bits to share", "real numbers" if bits is None else bits),
        ]

    def _worked(self, plan: Plan) -> list[str]:
        bound = "the sharp bound" if self.bound == "sharp" else "Hoeffding's bound"
        answers = {method: plan.but(method=method).solved(self.solve) for method in METHODS}
        return [
            f"At d = {plan.d:,}, ε = {words.exactly(plan.epsilon)} and "
            f"δ = {words.exactly(plan.delta)}, the {self.method} method has "
            f"ε₀ = {text.number(plan.cost.tolerance)}, and {bound} asks for "
            f"n = {words.exactly(plan.solved('tosses'))}.",
            f"Each method's answer for {SYMBOLS[self.solve]}: "
            + "; ".join(f"{m} {words.exactly(a) if a else 'none'}" for m, a in answers.items())
            + ".",
        ]

    def _code(self, asked: Plan) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in asked.given(self.solve).items())
        return f"""\
from replicability_core import costs

answer = costs.solve({given})
print("answer", answer or "none")"""
