"""The experiment, slowly: one lab tosses its coins and becomes a dot. Then the others arrive."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import CLEAR, MUTED, PAPER, SERIES, tint
from replicability_app.drawing.marks import Floats, Motion
from replicability_app.drawing.plot import Plot
from replicability_app.engine.view import Button, Change, Panel, Part, Play
from replicability_app.scenes.home.model import LABS, Model

STORY = "story"  # the clock
WATCH = Button("watch", "▶ Watch one lab", play=Play(STORY, 0, 1, 6.5, afresh=True), more=True)
TOSSED, PLACED, ZOOMED, ARRIVED = 0.46, 0.6, 0.7, 0.88  # when each stage ends
_STOPS, _BATCHES = 20, 12
_CIRCLE = np.exp(2j * np.pi * np.arange(40) / 40).view(np.float64).reshape(-1, 2)


@dataclass(frozen=True)
class Opening(Part):
    """Its panel covers the others while the first button's clock is below 1. On a first visit, the
    buttons press themselves in turn."""

    module = "stage/opening.js"

    buttons: Sequence[Button]
    panel: Panel | None
    request: Change  # brings the panel


@dataclass(frozen=True)
class _Square:
    """The shares from `low` to `low + width`, drawn from `corner` to `corner + side`."""

    low: Floats
    width: float
    corner: Floats
    side: float

    def place(self, shares: Floats) -> Floats:
        return self.corner + (shares - self.low) * self.side / self.width

    @property
    def outline(self) -> Floats:
        return np.asarray(self.low + self.width * np.array([[0, 0], [1, 0], [1, 1], [0, 1]]))

    def draw(self, plot: Plot, coins: int, motion: Motion) -> None:
        plot.polygons([self.place(self.outline)], edge=tint(MUTED, 0.6), motion=motion)
        decimals = text.decimals_for(10 * self.width)
        for axis, along in enumerate(np.eye(2)[:coins]):
            low, high = (f"{round(self.low[axis] + k * self.width, decimals):g}" for k in (0, 1))
            places = self.corner - 0.012 * along[::-1] + np.outer([0, 0.5, 1], along) * self.side
            words = [low, f"coin {axis + 1}", high]
            plot.labels(places, words, MUTED, 16, "left" if axis else "bottom", motion=motion)


_WHOLE = _Square(np.zeros(2), 1, np.array([-0.2, -0.43]), 0.4)


def _around(dots: Floats) -> _Square:
    """The close-up: a square of possible shares that holds every dot."""
    width = min(1.0, 1.15 * float(np.ptp(dots, axis=0).max()) + 1e-3)
    middle = (dots.min(axis=0) + dots.max(axis=0)) / 2
    return _Square(np.clip(middle - width / 2, 0, 1 - width), width, np.array([-0.34, -0.4]), 0.76)


def _pairs(shares: Floats) -> Floats:
    """The first two coins' shares. A lone coin's dots lie along the middle."""
    return np.pad(shares, [(0, 0), (0, 1)], constant_values=0.5)[:, :2]


def _during(start: float, end: float, to: Floats | None = None) -> Motion:
    return Motion(STORY, to, during=(start, end), only=True)


def _toss(plot: Plot, model: Model) -> None:
    """The first lab's coins and tallies, and its dot as it settles."""
    rng = np.random.default_rng([model.seed, 3])
    tosses, heads = model.simulations["grid"].history(0, rng=rng)
    stops = np.unique(np.linspace(0, len(tosses) - 1, _STOPS).round().astype(int))
    tosses, heads = tosses[stops], heads[stops, :2]
    # The last toss before each stop, given the counts at that stop and the one before.
    new = np.diff(heads, axis=0, prepend=0) / np.diff(tosses, prepend=0)[:, None]
    faces = np.where(rng.random(new.shape) < new, "H", "T")
    centers = np.array([[-0.25, 0.28], [0.25, 0.28]] if model.d > 1 else [[0, 0.28]])
    for radius, fill in [(0.125, tint(SERIES[1], 0.55)), (0.105, CLEAR)]:
        plot.polygons(
            centers[:, None] + radius * _CIRCLE, fill, SERIES[1], 3, motion=_during(0, PLACED)
        )
    path = _WHOLE.place(_pairs(heads / tosses[:, None]))
    times = [*np.linspace(0, TOSSED, len(stops)), PLACED]
    for i, n in enumerate(tosses.tolist()):
        now = _during(times[i], times[i + 1])
        plot.labels(centers, faces[i].tolist(), size=44, bold=True, motion=now)
        plot.labels(centers - (0, 0.17), [f"{k:,} of {n:,}" for k in heads[i]], size=20, motion=now)
        plot.labels(
            centers - (0, 0.235), [f"{k / n:.3f}" for k in heads[i]], size=24, bold=True, motion=now
        )
        plot.line(path[max(i - 4, 0) : i + 1], tint(SERIES[0], 0.4), 2, motion=now)
        plot.dots(path[i], SERIES[0], 16, motion=now)
    _WHOLE.draw(plot, model.d, _during(0, PLACED))


def _arrive(plot: Plot, model: Model) -> None:
    """The square around the first dot grows, and the other labs land in it."""
    dots = _pairs(model.simulations["grid"].estimates)
    close, first = _around(dots), dots[:1]
    growing = _during(PLACED, ZOOMED, close.place(close.outline))
    plot.polygons([_WHOLE.place(close.outline)], edge=MUTED, motion=growing)
    plot.dots(
        _WHOLE.place(first), SERIES[0], 16, motion=_during(PLACED, ZOOMED, close.place(first))
    )
    close.draw(plot, model.d, _during(ZOOMED, 1))
    for i, batch in enumerate(np.array_split(close.place(dots[1:]), _BATCHES)):
        start = ZOOMED + (ARRIVED - ZOOMED) * i / _BATCHES
        appearing = Motion(STORY, during=(start, start + 0.03), opacity=(0, 1))
        plot.dots(batch, tint(MUTED, 0.8), 10, motion=appearing)
    plot.dots(close.place(first), SERIES[0], 16, edge=PAPER, motion=_during(ZOOMED, 1))


@lru_cache(maxsize=8)
def story(model: Model) -> Panel:
    plot = Plot((-1, 1), (-0.5, 0.5), square=True, x_ticks={}, y_ticks={}, framed=False, core=1)
    _toss(plot, model)
    _arrive(plot, model)
    which = text.counted(model.d, "coin") if model.d <= 2 else f"{model.d} coins (two shown)"
    answers = text.counted(model.ways["unrounded"].answers.seen, "answer")
    for words, start, end in [
        (f"One lab tosses {which}", 0, TOSSED),
        ("Its shares of heads are one dot", TOSSED, PLACED),
        ("Look closer", PLACED, ZOOMED),
        (f"{LABS} labs do the same: {answers}", ZOOMED, 1),
    ]:
        plot.labels([0, 0.46], [words], size=22, bold=True, motion=_during(start, end))
    told = f"One lab tosses {which}, and its shares of heads become one dot among {LABS}."
    return Panel("coins", "", told, plot.figure())
