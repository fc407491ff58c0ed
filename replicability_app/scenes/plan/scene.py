"""Planning an experiment: any three of d, ε, δ and n give the fourth."""

from dataclasses import replace
from itertools import combinations
from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.scene import Menu, Scene, model_from
from replicability_app.engine.settings import SYMBOLS, Auto, Choice, Integer, Real
from replicability_app.engine.view import Button, Control, View
from replicability_app.scenes.plan import jobs, links, panels, shading, words
from replicability_app.scenes.plan.experiment import MAX_COINS, METHODS, QUANTITIES
from replicability_app.scenes.plan.grid import Grid
from replicability_app.scenes.plan.model import ANSWERS, Model
from replicability_app.scenes.shared.planning import USELESS_EPSILON

_SLIDES_TO = {"d": 1000, "tosses": 10**10}  # larger ones can be typed


class PlanScene(Scene[Model]):
    name, menu = "plan", Menu("Plan", "Plan an experiment", 50)

    solve = Choice("Solve for", {name: SYMBOLS[name] for name in ANSWERS}, framing=True)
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
    color = Choice("Color by", shading.COLORS, framing=True)
    axes = Choice(
        "Map over",
        {f"{x},{y}": f"{SYMBOLS[x]}, {SYMBOLS[y]}" for x, y in combinations(QUANTITIES, 2)},
        framing=True,
    )
    longest = Integer("Longest list allowed", 1, 10**6, 100, log=True, marks=(1, 100), framing=True)

    middle = Auto(
        Real("The tosses or the risk that gets no color", 1e-100, 1e100, 1), "plan", framing=True
    )

    @action("solve-for")
    def solve_for(self, name: str) -> Self:
        """The answer that was just found becomes one of the three that are given, or else the
        nearest number that its slider reaches."""
        found, slider = self.model().solution[1], self.settings[self.solve].widget
        if found is None or name == self.solve:
            return self.replace(solve=name)
        return self.replace(**{self.solve: min(max(found, slider.low), slider.high)}, solve=name)

    def model(self) -> Model:
        return model_from(Model, self)

    def view(self, model: Model) -> View:
        asked, answer, plan = model.solution
        useless = answer is None or plan.epsilon > USELESS_EPSILON
        color = model.usable(self.color)
        riskiest = color == "risk"
        grid = Grid.around(plan, self.axes.split(","), coarse=riskiest)
        shaded = model.shaded(color, grid, plan)
        if color != self.color:
            lacking = shading.COLORS[self.color].lower()
            shaded = replace(shaded, remark=f"it has no map of {lacking}")
        heat_map, key = panels.heat_map(
            grid, shaded, plan, marked=answer is not None, riskiest=riskiest
        )
        search = jobs.search(plan)
        return View(
            panels=[heat_map, panels.bars(plan, search)],
            readouts=words.readouts(model, plan, answer, useless),
            verdict=words.remedy(asked, self.solve) if useless else words.promise(plan, self.solve),
            warning=useless,
            key=key,
            controls=[
                Control("solve", action="solve-for"),
                *(self._slider(n) for n in QUANTITIES if n != self.solve),
            ],
            more=[
                "method",
                "bound",
                Control("color", without=self._dull_colors()),
                *(["longest"] if color == "cheapest" else []),
                "axes",
            ],
            buttons=[self._next_color(color), *([] if useless else links.opener(plan, riskiest))],
            work=shaded.work or (None if isinstance(search, str) else search.work),
            worked=words.worked(model, plan),
            code=words.code(model, asked),
            results=lambda: panels.table(grid, shaded, self.longest),
        )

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
