"""What the pages that toss coins have in common."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, SERIES
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Camera, Integer, Point, Typed
from replicability_app.engine.view import Button, Cell, Key, Panel, Readout
from replicability_app.figures.answers import Answers, tally
from replicability_app.figures.bars import MAX_BARS, answer_bars
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared.lens import lens_setting
from replicability_app.scenes.shared.settings import resized, seed_setting
from replicability_core import ListRounding, Rounding, coins

NEW_DATA = Button("new-data", "New data", {"add": {"seed": 1}})
CLOUD_KEY: Key = (
    ("⊕", INK, "true bias"),
    ("●", MUTED, "one lab's estimate"),
    ("○", INK, "output"),
    ("□", INK, "ε₀-box"),
    ("- -", INK, "ε-box"),
)
BANDS_KEY: Key = (
    ("■", SERIES[0], "below the truth"),
    ("■", SERIES[5], "above the truth"),
    ("≡", INK, "one row a lab"),
)
EXACT_KEY: Key = (("|", INK, "exact probability"),)
STRAY_KEY: Key = (("●", ALERT, "off the list"),)
OUTSIDE_KEY: Key = (("○", ALERT, "outside the ε₀-box"),)


@lru_cache(maxsize=256)
def hardest_bias(rounding: Rounding) -> Floats:
    """Kept, since it takes a walk along every axis, and most drags leave the rounding alone."""
    bias = coins.hardest_bias(rounding)
    bias.flags.writeable = False
    return bias


class Tossing(Scene):
    """A scene whose truth can be random. New data leaves that truth as it is."""

    seed = seed_setting()
    draw = Auto(Typed("Seed of a random bias", 0, 2**32 - 1, 1), "seed")

    @property
    def truth_seed(self) -> list[int]:
        return [self.seed if self.draw is None else self.draw, 1]

    def act(self, action: str, argument: Any) -> Self:
        if action == "new-data":
            return self.replace(seed=(self.seed + 1) % 2**32, draw=self.truth_seed[0])
        if action == "new-bias":
            return self.replace(draw=(self.truth_seed[0] + 1) % 2**32)
        return super().act(action, argument)

    @staticmethod
    def drawing_buttons(truth: object) -> list[Button]:
        another = [Button("new-bias", "New bias", {"act": "new-bias"})] if truth == "random" else []
        return [Button("new-data", "New data", {"act": "new-data"}), *another]


class CoinScene(Tossing):
    d: Integer
    bias = Point(
        "True bias",
        0,
        1,
        {"hardest": "Hardest", "random": "Random"},
        help="Each coin's chance of heads. Type it, or drag the ring in the picture.",
    )
    runs = Integer("Labs", 1, 1000, 300, marks=[1, 300], help="Independent runs of the algorithm.")
    lens = lens_setting()
    camera = Camera()

    def settled(self) -> Self:
        lens = "follow" if isinstance(self.bias, str) else self.lens
        return self.replace(bias=resized(self.bias, self.d, 0.5), lens=lens)

    def truth(self, rounding: Rounding) -> Floats:
        if self.bias == "hardest":
            return hardest_bias(rounding)
        if self.bias == "riskiest":
            return coins.riskiest_bias(rounding)
        if self.bias == "random":
            return np.random.default_rng(self.truth_seed).random(self.d)
        return np.array(self.bias)

    def truth_code(self) -> str:
        if self.bias in ("hardest", "riskiest"):
            return f"coins.{self.bias}_bias(rounding)"
        if self.bias == "random":
            return f"np.random.default_rng({self.truth_seed}).random({self.d})"
        return str(list(self.bias))


def bias_titles(d: int) -> list[str]:
    return ["bias"] if d == 1 else [f"coin {axis + 1}" for axis in range(min(d, 3))]


def flat_title(d: int) -> str:
    """Name both axes in one title, where a figure is too narrow for two."""
    return "bias" if d == 1 else "coin 1 across, coin 2 up"


def landing_of(runs: coins.Simulation) -> Landing:
    """Letter the runs' answers. A short list takes its letters from the partition's colors,
    so that a cell keeps its letter while the truth moves."""
    rounding = runs.rounding
    if isinstance(rounding, ListRounding) and rounding.list_size <= MAX_BARS:
        listed = coins.possible_outputs(rounding, runs.bias)
        names = rounding.partition.color(rounding.round(listed) / rounding.side)
        answers = tally(runs.outputs, listed, names.tolist())
    else:
        answers = tally(runs.outputs, tally(runs.outputs[runs.on_list]).points)
    return Landing(rounding, runs.bias, runs.estimates, answers, ~runs.within_tolerance)


def exact_shares(runs: coins.Simulation, answers: Answers, most: int | None = None) -> Floats:
    points = answers.points[:most]
    return coins.output_probabilities(runs.rounding, points, runs.bias, tosses=runs.tosses)


def bars_panel(answers: Answers, exact: Floats | None, off_list: float = 0) -> Panel:
    counts = zip(answers.letters, answers.counts[: min(answers.listed, 12)], strict=False)
    told = ", ".join(f"{letter} {count}" for letter, count in counts)
    title = "Labs per output" + (f" (first {MAX_BARS})" if answers.listed > MAX_BARS else "")
    description = f"Bars of how many labs gave each output: {told}; off the list {answers.strays}."
    return Panel("bars", title, description, answer_bars(answers, exact, off_list), weight=0.55)


def seen_readout(answers: Answers) -> Readout:
    label = f"{text.noun(answers.seen, 'output')} from {text.counted(len(answers.of_run), 'lab')}"
    return Readout("distinct-outputs", label, answers.seen)


def answer_rows(answers: Answers, exact: Floats | None = None) -> Iterator[Sequence[Cell]]:
    coordinates = [f"x{axis + 1}" for axis in range(answers.points.shape[1])]
    yield ["output", "runs", *([] if exact is None else ["exact probability"]), *coordinates]
    for i, (letter, count) in enumerate(zip(answers.letters, answers.counts, strict=True)):
        probability = [] if exact is None else [float(exact[i])]
        name = letter if i < answers.listed else "off the list"
        yield [name, int(count), *probability, *answers.points[i].tolist()]


def sample_size_formula(rounding: Rounding, delta: float) -> str:
    n = coins.sample_size(rounding, delta=delta)
    return (
        f"n = ⌈ln(2d/δ) / (2ε₀²)⌉ = ⌈ln({2 * rounding.d}/{delta:g}) / "
        f"(2 · {text.number(rounding.tolerance, 4)}²)⌉ = {text.count(n)}"
    )
