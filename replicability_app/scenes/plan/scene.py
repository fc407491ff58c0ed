"""Planning an experiment: any three of d, ε, δ and n give the fourth."""

from dataclasses import replace
from itertools import combinations
from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.scene import Menu, Scene, model_from
from replicability_app.engine.settings import SYMBOLS, Auto, Choice, Integer, Real
from replicability_app.engine.view import Button, Control, Details, View
from replicability_app.scenes.plan import jobs, links, panels, shading, words
from replicability_app.scenes.plan.experiment import LEAST_RISK, MAX_COINS, METHODS, QUANTITIES
from replicability_app.scenes.plan.grid import Grid
from replicability_app.scenes.plan.model import ANSWERS, Model


class PlanScene(Scene[Model]):
    name, menu = "plan", Menu("Plan", "Plan an experiment", 50)

    solve = Choice("Solve for", {name: SYMBOLS[name] for name in ANSWERS}, framing=True)
    # An answer becomes a given number, so these reach far beyond their sliders.
    d = Integer("Coins, d", 1, MAX_COINS, 5, log=True, marks=(1, 10, 100), slides=(1, 1000))
    epsilon = Real(
        "Accuracy, ε",
        1e-40,
        1e40,
        0.1,
        step=0.001,
        log=True,
        marks=(0.01, 0.1),
        slides=(0.001, 0.5),
    )
    delta = Real(
        "Risk, δ",
        LEAST_RISK,
        0.999,
        0.05,
        step=1e-6,
        log=True,
        marks=(0.001, 0.05),
        slides=(1e-6, 0.5),
    )
    tosses = Integer(
        "Tosses per coin, n", 1, 10**300, 10_000, log=True, marks=(10_000,), slides=(1, 10**10)
    )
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
        """The answer that was just found becomes one of the three that are given."""
        found = self.model().solution[1]
        kept = {} if found is None or name == self.solve else {self.solve: found}
        return self.replace(solve=name, **kept)

    def model(self) -> Model:
        return model_from(Model, self)

    def view(self, model: Model) -> View:
        asked, answer, plan = model.solution
        useless, costed = model.useless, model.costed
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
        search = jobs.search(costed)
        searched = [] if isinstance(search, str) else [panels.SEARCH_KEY]
        return View(
            panels=[heat_map, panels.bars(costed, search, self.solve if useless else "")],
            readouts=words.readouts(model, plan, answer, useless),
            verdict=words.remedy(model) if useless else words.promise(plan, self.solve),
            warning=useless,
            key=[*key, *searched],
            keys={"map": key, "suffice": searched},
            in_effect={self.solve: answer and getattr(plan, self.solve)},
            controls=[
                Control("solve", action="solve-for"),
                *(name for name in QUANTITIES if name != self.solve),
            ],
            more=[
                "method",
                "bound",
                Control("color", options=self._colors()),
                *(["longest"] if color == "cheapest" else []),
                "axes",
            ],
            buttons=[self._next_color(color), *([] if useless else links.opener(plan, riskiest))],
            slow_work=shaded.work or (None if isinstance(search, str) else search.work),
            details=lambda: Details(worked=words.worked(model, plan)),
            code=words.code(model, asked),
            results=lambda: panels.table(grid, shaded, self.longest),
        )

    def _colors(self) -> dict[str, str]:
        return {
            c: label for c, label in shading.COLORS.items() if shading.available(c, self.method)
        }

    def _next_color(self, color: str) -> Button:
        colors = list(self._colors())
        following = colors[(colors.index(color) + 1) % len(colors)]
        label = f"Color by {shading.COLORS[following].lower()}"
        return Button("next-color", label, {"set": {"color": following}})
