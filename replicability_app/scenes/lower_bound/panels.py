"""The pictures of each step of the lower bound."""

from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.axes import decades
from replicability_app.drawing.colors import ALERT, INK, series, tint
from replicability_app.drawing.marks import Figure, Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.engine.view import Panel
from replicability_app.figures import stories
from replicability_app.figures.bars import bars
from replicability_app.figures.boards import window_figure
from replicability_app.scenes.lower_bound import masses
from replicability_app.scenes.lower_bound.algorithm import Algorithm
from replicability_app.scenes.lower_bound.model import Model
from replicability_app.scenes.shared import lens
from replicability_app.scenes.shared.coin_scene import flat_title
from replicability_core import costs

MAX_GAP = 0.06


def of_step(model: Model, inspected: Floats) -> list[Panel]:
    match model.part:
        case "color":
            shown = [_whole(model, inspected), _inspection(model, inspected)]
        case "zoom":
            shown = [_whole(model, None), _zoomed(model, 1.5 * model.gap)]
        case "merge":
            shown = [_zoomed(model, 1.2 * MAX_GAP), _merging(model)]
        case "overflow":
            return [_needed(model, 0), _achieved(model)]
        case _:
            shown = [_bits(model)]
    return [*shown, _needed(model, 0.12)] if model.ahead else shown


def _longest(d: int) -> float:
    return (d + 1) / d


def _needed(model: Model, strip: float) -> Panel:
    d, each = model.d, model.needed / (model.d + 1)
    story = f"{d + 1} shares of {text.number(each, 4)} each, laid along a bar of length 1."
    bar = masses.overflow(np.full(d + 1, each), _longest(d))
    title = f"A list of {d} needs {d + 1} × {text.number(each, 4)} at the meeting point"
    return Panel("overflow", title, story, bar, strip=strip)


def _achieved(model: Model) -> Panel:
    d, algorithm = model.d, model.algorithm
    if short := model.shorter:
        kept = algorithm.numbers(short.outputs)
        bar = masses.shortened(short.probabilities, kept, 1 - model.delta, _longest(d))
        removed = text.letter(*algorithm.numbers(short.removed))
        held = text.beside(1 - short.risk, 1 - model.delta)
        title = f"Drop {removed}, the lightest: a list of {d} holds {held}"
        story = f"The list holds {held}, which is at least 1−δ."
        return Panel("shorter", title, story, bar, strip=0.5)
    bar = masses.overflow(np.full(d + 1, algorithm.tie.probability), _longest(d))
    each = text.number(algorithm.tie.probability, 4)
    title = f"Our list of {d + 1} fits, with {each} for each output"
    return Panel(
        "achieved", title, f"{d + 1} outputs have probability {each} each.", bar, strip=0.5
    )


def _picture(
    model: Model, coloring: Ints, low: Floats, high: Floats, dots: Floats, box: float
) -> Figure:
    title = flat_title(model.d)
    return window_figure(coloring, low, high, model.algorithm.tie.bias, dots, title, box)


def _whole(model: Model, inspected: Floats | None) -> Panel:
    low, high, tie = np.zeros(model.d), np.ones(model.d), model.algorithm.tie.bias
    dot = tie if inspected is None else inspected
    box = max(1.5 * model.gap, 0.025) if inspected is None else 0
    figure = _picture(model, model.algorithm.whole, low, high, dot, box)
    story = (
        f"Each bias has its likeliest output's color. {stories.wall(model.algorithm.rounding)} "
        f"The colors follow those cells, and {model.d + 1} of them meet at {text.vector(tie)}."
    )
    handle = None
    if inspected is not None and model.d < 3:
        handle = lens.handle("bias", "Bias", inspected, low, high, pin=False)
    title = "Each bias, in the color of its likeliest output"
    if model.d == 3:
        title = "Four of the colors" + (", pulled apart" if inspected is None else ", and one bias")
    return Panel("whole", title, story, figure, main=inspected is not None, handle=handle)


@lru_cache(maxsize=16)
def _window(algorithm: Algorithm, reach: float) -> tuple[Ints, Floats, Floats]:
    low, high = np.clip([algorithm.tie.bias - reach, algorithm.tie.bias + reach], 0, 1)
    return algorithm.coloring(low, high), low, high


def _zoomed(model: Model, reach: float) -> Panel:
    figure = _picture(model, *_window(model.algorithm, reach), model.rivals.biases, 0)
    story = (
        f"{model.d + 1} biases of different colors, each {text.number(model.gap)} from the "
        "meeting point."
    )
    return Panel("zoomed", f"The meeting point, magnified {0.5 / reach:,.0f} times", story, figure)


def _inspection(model: Model, bias: Floats) -> Panel:
    shares = model.algorithm.probabilities(bias)
    top = np.sort(np.argsort(-shares)[: model.d + 1]).tolist()
    captions = list(map(text.percent, shares[top]))
    letters = list(map(text.letter, top))
    figure = bars(letters, list(map(series, top)), shares[top], captions)
    story = ", ".join(f"{letter} {share}" for letter, share in zip(letters, captions, strict=True))
    title = f"The {model.d + 1} likeliest outputs at {text.vector(bias)}"
    return Panel("bars", title, story, figure, weight=0.7)


def _merging(model: Model) -> Panel:
    shares = model.rivals.shares
    names = [f"bias in {text.letter(i)}" for i in range(model.d + 1)]
    story = (
        "Each bias has a column, divided by the chances of its outputs. The biases give their own "
        f"colors {', '.join(map(text.percent, shares.diagonal()))}."
    )
    title = "Exact chance of each output, at each bias"
    return Panel("merging", title, story, masses.stacks(shares, names))


def _bits(model: Model) -> Panel:
    ds = np.unique(np.geomspace(1, 1000, 70).round().astype(int)).tolist()
    least = [costs.least_bits(d, delta=model.delta) for d in ds]
    x, titles = np.log10(ds), ("coins, d", "bits")
    plot = Plot((-0.04, 3), (-0.4, 11), titles=titles, x_ticks=decades(0, 3), grid=True)
    plot.polygons(
        [[[0, 0], *np.column_stack([x.repeat(2)[1:], np.repeat(least, 2)[:-1]]), [3, 0]]],
        tint(ALERT, 0.15),
        ALERT,
        3,
    )
    plot.labels([2.55, 1.3], ["no certificate is this short"], ALERT, 17, bold=True)
    plot.dots([np.log10(model.d), model.least_bits], INK, 13)
    story = f"The lower bound grows like log₂ d, to {least[-1]} at d = 1,000."
    return Panel(
        "bits", "The bits that a certificate needs grow at least like log₂ d", story, plot.figure()
    )
