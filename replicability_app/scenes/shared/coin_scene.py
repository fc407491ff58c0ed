"""What the pages that toss coins have in common."""

from collections.abc import Iterator, Sequence
from typing import Self

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, SERIES
from replicability_app.drawing.marks import Floats
from replicability_app.engine.actions import action
from replicability_app.engine.scene import M, Scene
from replicability_app.engine.settings import Auto, Camera, Integer, Point, Typed
from replicability_app.engine.view import Button, Cell, Key, Panel, Readout
from replicability_app.figures.answers import Answers
from replicability_app.figures.bars import MAX_BARS, answer_bars
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared.coin_model import truth_seed
from replicability_app.scenes.shared.lens import lens_setting
from replicability_app.scenes.shared.settings import resized, seed_setting
from replicability_core import Rounding, coins

NEW_DATA = Button("new-data", "New data", {"add": {"seed": 1}})
BANDS_KEY: Key = (
    ("■", SERIES[0], "below the truth"),
    ("■", SERIES[5], "above the truth"),
    ("≡", INK, "one row a lab"),
)
OUTSIDE_KEY = (("○", ALERT, "outside the ε₀-box"),)


def keys_alone(landing: Landing, **panels: bool) -> dict[str, Key]:
    """The keys of the bars, and of these pictures, each with whether it shows the ε₀-box."""
    cloud = [
        ("●", INK, "labs, in their output's color"),
        ("A", INK, "an output"),
        ("+", INK, "the true bias"),
    ]
    keys: dict[str, Key] = {"bars": [("■", MUTED, "share of the labs"), ("|", INK, "exact chance")]}
    return keys | {
        name: [*cloud, *OUTSIDE_KEY * bool(boxed and landing.outside.any())]
        for name, boxed in panels.items()
    }


class Tossing(Scene[M]):
    """A scene whose truth can be random. New data leaves that truth as it is."""

    seed = seed_setting()
    draw = Auto(Typed("Seed of a random bias", 0, 2**32 - 1, 1), "seed")

    @action("new-data")
    def new_data(self) -> Self:
        return self.replace(seed=(self.seed + 1) % 2**32, draw=truth_seed(self.seed, self.draw)[0])

    @action("new-bias")
    def new_bias(self) -> Self:
        return self.replace(draw=(truth_seed(self.seed, self.draw)[0] + 1) % 2**32)

    @staticmethod
    def drawing_buttons(truth: object) -> list[Button]:
        another = [Button("new-bias", "New bias", {"act": "new-bias"})] if truth == "random" else []
        return [Button("new-data", "New data", {"act": "new-data"}), *another]


class CoinScene(Tossing[M]):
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

    def normalized(self) -> Self:
        lens = "follow" if isinstance(self.bias, str) else self.lens
        return self.replace(bias=resized(self.bias, self.d, 0.5), lens=lens)


def bias_titles(d: int) -> list[str]:
    return ["bias"] if d == 1 else [f"coin {axis + 1}" for axis in range(min(d, 3))]


def flat_title(d: int) -> str:
    """Name both axes in one title, where a figure is too narrow for two."""
    return "bias" if d == 1 else "coin 1 across, coin 2 up"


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
