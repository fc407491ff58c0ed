"""From a plan to the page that shows it at work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import numpy as np

from replicability_app.drawing.marks import Ints
from replicability_app.engine.scene import Scene
from replicability_app.engine.state import declared
from replicability_app.engine.view import Button
from replicability_app.scenes import all_scenes
from replicability_app.scenes.plan.experiment import QUANTITIES, Experiment
from replicability_app.scenes.plan.grid import Grid


@dataclass(frozen=True)
class _Page:
    title: str
    name: str
    settings: Mapping[str, str]

    @property
    def kind(self) -> type[Scene[Any]]:
        return all_scenes()[self.name]

    @property
    def taken(self) -> list[str]:
        return [name for name in QUANTITIES if name in declared(self.kind)]

    def holds(self, values: Mapping[str, Any]) -> Any:
        """Say whether its settings take these numbers, or each of these arrays' entries."""
        settings = declared(self.kind)
        ranges: dict[str, Any] = {n: getattr(settings[n], "inner", settings[n]) for n in self.taken}
        return np.all([(s.low <= values[n]) & (values[n] <= s.high) for n, s in ranges.items()], 0)

    def route(self, values: Mapping[str, Any]) -> str:
        query = {name: values[name] for name in self.taken} | dict(self.settings)
        return f"{self.name}?{urlencode(query, safe='{}')}"


def _pages(method: str, bound: str, riskiest: bool) -> list[_Page]:
    """List the pages that can show a method, the best first."""
    table = _Page("Costs", "costs", {"show": "table", "method": method})
    if bound == "sharp":  # which Costs and Certificates do not have
        table = _Page("Plan", "plan", {"solve": "tosses", "method": method, "bound": bound})
    elif method == "certificate":
        return [_Page("Certificates", "certificates", {}), table]
    variants = {"secluded": {}, "tight": {"tight": "1"}, "grid": {"method": "grid"}}
    if method not in variants:
        return [table]
    settings = {**variants[method], "bound": bound, "bias": "riskiest" if riskiest else "hardest"}
    return [_Page("List rounding", "list-rounding", settings), table]


def opener(plan: Experiment, riskiest: bool) -> list[Button]:
    for page in _pages(plan.method, plan.bound, riskiest):
        if page.name != "plan" and page.holds(vars(plan)):
            return [
                Button("open", f"Open in {page.title} →", goes=page.route(vars(plan)), primary=True)
            ]
    return []


def clicks(
    grid: Grid, methods: Sequence[str], chosen: Ints | None, riskiest: bool
) -> tuple[list[Button], Ints]:
    """Return what a click can do, and which of those it does at each cell."""
    values = {name: grid.of(name) for name in QUANTITIES}
    stated = {**dict(grid.fixed), grid.across.name: "{x}", grid.up.name: "{y}"}
    buttons, found = (
        [Button("cell", "No page reaches this setting")],
        np.zeros(grid.shape, np.int64),
    )
    for index, method in enumerate(methods):
        for page in _pages(method, stated["bound"], riskiest):
            free = (found == 0) & (chosen is None or chosen == index)
            found[free & page.holds(values)] = len(buttons)
            buttons.append(Button("cell", f"Click for {page.title}", goes=page.route(stated)))
    return buttons, found
