"""The map of a sweep, and the bars of the tosses that suffice."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import FAINT, INK, MUTED, PAPER, SERIES, Color, tint
from replicability_app.drawing.marks import HEAT_LEVELS, Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.engine.settings import SYMBOLS
from replicability_app.engine.slices import Job
from replicability_app.engine.view import Cell, Chart, Key, Panel
from replicability_app.scenes.plan import links, words
from replicability_app.scenes.plan.experiment import QUANTITIES, Experiment
from replicability_app.scenes.plan.grid import Grid, contour
from replicability_app.scenes.plan.shading import ABOVE, BELOW, ENOUGH, Shading

_TITLES = {
    "d": "coins, d",
    "epsilon": "accuracy, ε",
    "delta": "risk, δ",
    "tosses": "tosses per coin, n",
}
_RAMP = [
    tint(ABOVE if level > 0 else BELOW, abs(level) / HEAT_LEVELS)
    for level in range(-HEAT_LEVELS, HEAT_LEVELS + 1)
]
_LARGEST = 1e308  # JSON has no infinity


def _needed(grid: Grid, shading: Shading) -> Floats:
    if shading.chosen is not None:
        return shading.values
    return grid.costs(shading.methods[0])["tosses"]


def heat_map(
    grid: Grid, shading: Shading, plan: Experiment, *, marked: bool, riskiest: bool
) -> tuple[Panel, Key]:
    across, up = grid.across, grid.up
    rows, columns = grid.shape
    plot = Plot(
        (0.5, columns + 0.5),
        (0.5, rows + 0.5),
        titles=(_TITLES[across.name], _TITLES[up.name]),
        x_ticks=across.ticks,
        y_ticks=up.ticks,
        right=26,
    )
    colors, shades = _paint(plot, shading)
    margin = np.log(grid.of("tosses")) - np.log(np.minimum(_needed(grid, shading), _LARGEST))
    swept = "tosses" in (across.name, up.name)
    budget = (
        "the n that the bound asks for"
        if swept
        else f"your budget, n = {words.exactly(plan.tosses)}"
    )
    key = [*shading.key]
    if len(path := contour(margin)):
        with plot.layer("budget"):
            plot.line(path, INK, 3)
        key.append(("━", INK, budget))
    if marked:
        x, y = (each.place(getattr(plan, each.name)) for each in (across, up))
        with plot.layer("plan"):
            plot.line([[0.5, y], [x, y], [x, 0.5]], INK, 1.5, "dot")
            plot.dots([x, y], PAPER, 15, edge=INK, width=3)
        key.append(("○", INK, "your plan"))
    buttons, clicks = links.clicks(grid, shading.methods, shading.chosen, riskiest)
    chart = Chart(
        (SYMBOLS[across.name], SYMBOLS[up.name]),
        [str(value) for value in across.values],
        [str(value) for value in up.values],
        colors,
        shades.ravel(),
        () if shading.chosen is None else shading.methods,
        shading.label,
        np.nan_to_num(shading.values, nan=-1, posinf=_LARGEST).ravel(),
        buttons,
        clicks.ravel(),
    )
    held = ", ".join(f"{SYMBOLS[n]} = {words.exactly(v)}" for n, v in grid.fixed if n in SYMBOLS)
    story = (
        f"A heat map over {chart.symbols[0]} and {chart.symbols[1]}, at {held}. {shading.title}. "
        f"The tosses suffice in {text.percent(float((margin >= 0).mean()))} of its cells."
    )
    panel = Panel("map", shading.title, story, plot.figure(), finding=shading.remark, chart=chart)
    return panel, key


def _paint(plot: Plot, shading: Shading) -> tuple[Sequence[Color], Ints]:
    """Draw the cells. Return their colors, and each cell's place among those."""
    if shading.chosen is not None:
        colors, shades = list(SERIES[: len(shading.methods)]), shading.chosen
        boxed = range(len(colors))
    else:
        plot.heat(shading.heat)
        colors, boxed = [*_RAMP, FAINT], range(len(_RAMP), len(_RAMP) + 1)
        levels = np.rint(shading.heat * HEAT_LEVELS).astype(np.int64) + HEAT_LEVELS
        shades = np.where(np.isnan(shading.values), len(_RAMP), levels)
    for shade in boxed:
        edges = np.diff((shades == shade).astype(int), axis=1, prepend=0, append=0)
        starts, ends = (np.argwhere(edges == sign)[:, ::-1] for sign in (1, -1))
        plot.boxes(starts + 0.5, ends + np.array([0.5, 1.5]), colors[shade])
    return colors, shades


def table(grid: Grid, shading: Shading, longest: int) -> Iterator[Sequence[Cell]]:
    """One row for each cell of the map, with every setting. What is unknown is left empty."""
    risky, several = shading.label == "exact risk", shading.chosen is not None
    extra = ["longest list"] if several else ["exact risk"] if risky else []
    yield [*QUANTITIES, "method", "bound", ENOUGH, "list size", "bits", *extra]
    found = [grid.costs(method) for method in shading.methods]
    for cell, plan in enumerate(grid.plans()):
        index = 0 if shading.chosen is None else int(shading.chosen.flat[cell])
        numbers: list[float] = [
            found[index][name].flat[cell] for name in ("tosses", "list_size", "bits")
        ]
        numbers += [longest] if several else [shading.values.flat[cell]] if risky else []
        settings = {**vars(plan), "method": shading.methods[index]}
        yield [*settings.values(), *(_cell(float(number)) for number in numbers)]


def _cell(value: float) -> Cell:
    if not math.isfinite(value):
        return "" if math.isnan(value) else "over 1e308"
    return int(value) if value.is_integer() and value < 1e12 else value


SEARCHED = "for a list of the likeliest outputs, which is not the one on List rounding"
SEARCH_KEY = "■", SERIES[2], f"the search: {SEARCHED}"


def bars(plan: Experiment, search: Job[int] | str, stated: str) -> Panel:
    """The title gives the quantity `stated`, which has no slider and is no answer."""
    counts = {
        bound: (name, plan.but(bound=bound).solved("tosses"), "proven", MUTED)
        for bound, name in {"hoeffding": "Hoeffding's bound", "sharp": "Sharp bound"}.items()
    }
    if not isinstance(search, str):
        work = search.work
        state = f"so far ({work.progress:.0%} done)" if work else "not proven"
        counts["search"] = "Found by search", search.result, state, SERIES[2]
    plot = Plot((0, 1), (3, 0), x_ticks={}, y_ticks={}, framed=False, right=4)
    told = []
    for row, (layer, (name, count, state, color)) in enumerate(counts.items()):
        with plot.layer(layer):
            plot.labels([0, row + 0.2], [name], INK, 15, "right", bold=True)
            plot.boxes(
                [0.02, row + 0.33], [0.02 + 0.98 * count / counts["hoeffding"][1], row + 0.6], color
            )
            plot.labels([0, row + 0.73], [f"{text.count(count)}, {state}"], INK, 15, "right")
        told.append(f"{name}: {text.count(count)}, {state}.")
    if not isinstance(search, str):
        told.append(f"The search is {SEARCHED}.")
    else:
        plot.labels([[0, 2.2], [0, 2.45]], ["No search", search], MUTED, 15, "right")
        told.append(f"No search {search}.")
    title = "Tosses that suffice"
    if stated:
        title += f" at {SYMBOLS[stated]}\u00a0=\u00a0{words.exactly(getattr(plan, stated))}"
    return Panel("suffice", title, " ".join(told), plot.figure(), weight=0.44)
