"""The pictures of each step of the lower bound."""

from typing import TYPE_CHECKING

import numpy as np

from replicability_app import text
from replicability_app.drawing.axes import decades
from replicability_app.drawing.colors import ALERT, INK, series, tint
from replicability_app.drawing.marks import Figure, Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.engine.view import Panel
from replicability_app.figures import masses
from replicability_app.figures.bars import bars
from replicability_app.figures.boards import window_figure
from replicability_app.scenes.shared import lens
from replicability_app.scenes.shared.coin_scene import flat_title
from replicability_core import costs

if TYPE_CHECKING:
    from replicability_app.scenes.lower_bound.scene import LowerBoundScene


MAX_GAP = 0.06


def of_step(
    scene: "LowerBoundScene", biases: Floats, inspected: Floats, each: float
) -> list[Panel]:
    d = scene.d
    story = f"{d + 1} masses of {each:.2f} each, laid along a bar of capacity 1."
    bar = masses.overflow(d + 1, each, (d + 1) / d)
    title = f"What a list of {d} would need in one distribution"
    strip = Panel("overflow", title, story, bar, strip=0.4 if scene.part == "overflow" else 0.2)
    match scene.part:
        case "color":
            return [_whole(scene, inspected), _inspection(scene, inspected), strip]
        case "zoom":
            return [_whole(scene, None), _zoomed(scene, biases, 1.5 * scene.gap), strip]
        case "merge":
            return [_zoomed(scene, biases, 1.2 * MAX_GAP), _merging(scene, biases), strip]
        case "overflow":
            return [_merging(scene, biases), strip]
    return [_bits(scene), strip]


def _picture(
    scene: "LowerBoundScene", coloring: Ints, low: Floats, high: Floats, dots: Floats, box: float
) -> Figure:
    title = flat_title(scene.d)
    return window_figure(coloring, low, high, scene.algorithm.tie.bias, dots, title, box)


def _whole(scene: "LowerBoundScene", inspected: Floats | None) -> Panel:
    low, high, tie = np.zeros(scene.d), np.ones(scene.d), scene.algorithm.tie.bias
    dot = tie if inspected is None else inspected
    box = max(1.5 * scene.gap, 0.025) if inspected is None else 0
    figure = _picture(scene, scene.algorithm.whole, low, high, dot, box)
    story = f"Biases by likeliest output. {scene.d + 1} colors meet at {text.vector(tie)}."
    handle = None
    if inspected is not None and scene.d < 3:
        handle = lens.handle("bias", "Bias", inspected, low, high, pin=False)
    title = "Each bias, in the color of its likeliest output"
    return Panel("whole", title, story, figure, main=True, handle=handle)


def _zoomed(scene: "LowerBoundScene", biases: Floats, reach: float) -> Panel:
    tie = scene.algorithm.tie.bias
    low, high = np.clip([tie - reach, tie + reach], 0, 1)
    figure = _picture(scene, scene.algorithm.coloring(low, high), low, high, biases, 0)
    story = f"{scene.d + 1} biases of different colors, {text.number(scene.gap)} from the witness."
    return Panel("zoomed", f"The witness, magnified {0.5 / reach:,.0f} times", story, figure)


def _inspection(scene: "LowerBoundScene", bias: Floats) -> Panel:
    shares = scene.algorithm.probabilities(bias)
    top = np.sort(np.argsort(-shares)[: scene.d + 1]).tolist()
    captions = [f"{share:.0%}" for share in shares[top]]
    letters = list(map(text.letter, top))
    figure = bars(letters, list(map(series, top)), shares[top], captions)
    story = ", ".join(f"{letter} {share}" for letter, share in zip(letters, captions, strict=True))
    return Panel("bars", f"Exact outputs at {text.vector(bias)}", story, figure)


def _merging(scene: "LowerBoundScene", biases: Floats) -> Panel:
    shares = scene.algorithm.probabilities(biases)[:, : scene.d + 1]
    names = [f"in {text.letter(i)}" for i in range(scene.d + 1)]
    story = "Each bias gives its own color " + ", ".join(f"{p:.0%}" for p in shares.diagonal())
    title = "Exact output distribution of each bias"
    return Panel("merging", title, story, masses.stacks(shares, names))


def _bits(scene: "LowerBoundScene") -> Panel:
    ds = np.unique(np.geomspace(1, 1000, 70).round().astype(int)).tolist()
    least = [costs.least_bits(d, delta=scene.delta) for d in ds]
    x, titles = np.log10(ds), ("coins, d", "bits")
    plot = Plot((0, 3), (0, 11), titles=titles, x_ticks=decades(0, 3), grid=True)
    plot.polygons(
        [[[0, 0], *np.column_stack([x.repeat(2)[1:], np.repeat(least, 2)[:-1]]), [3, 0]]],
        tint(ALERT, 0.15),
        ALERT,
        3,
    )
    plot.labels([2.55, 1.3], ["no certificate is this short"], ALERT, 17, bold=True)
    plot.dots([np.log10(scene.d), costs.least_bits(scene.d, delta=scene.delta)], INK, 13)
    story = f"The fewest bits grow like log₂ d, to {least[-1]} at d = 1,000."
    return Panel("bits", "Certificates need about log₂ d bits", story, plot.figure())
