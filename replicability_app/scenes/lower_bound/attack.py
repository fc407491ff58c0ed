"""Try to beat it: `coins.audit` at work on an algorithm for two coins, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK, tint
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Panel, Part, Readout
from replicability_app.figures import black_box
from replicability_app.figures.answers import Answers, tally
from replicability_app.figures.bars import answer_bars
from replicability_app.figures.cells import flat_plot
from replicability_app.scenes.lower_bound.challengers import NAMES, challenger
from replicability_app.scenes.shared import painting
from replicability_app.scenes.shared.coin_scene import bias_titles
from replicability_core import coins

TOSSES, DOTS = 2000, 600


@dataclass(frozen=True)
class Borrowed(Part):
    """Takes a setting from another page, as this tab left it."""

    module = "stage/borrowed.js"

    page: str
    setting: str
    blank: str


@lru_cache(maxsize=32)
def _audit(name: str, seed: int, board: str, delta: float) -> coins.Audit:
    return coins.audit(challenger(name, seed, board), 2, tosses=TOSSES, delta=delta, rng=seed)


@dataclass(frozen=True)
class Attack:
    rival: str
    seed: int
    board: str
    delta: float
    search: float  # how far it has been played, from 0 to 1

    @property
    def algorithm(self) -> Callable[[Floats], Floats]:
        return challenger(self.rival, self.seed, self.board)

    @property
    def found(self) -> coins.Audit:
        return _audit(self.rival, self.seed, self.board, self.delta)

    @cached_property
    def place(self) -> tuple[Floats, float]:
        """The bias that is being tried, and the spread of the runs around it."""
        path = self.found.path
        steps = np.linspace(0, 1, len(path))
        *bias, blur = (np.interp(self.search, steps, column) for column in path.T)
        return np.array(bias), float(np.hypot(blur, 0.5 / np.sqrt(TOSSES)))

    @cached_property
    def cloud(self) -> Floats:
        """The same dots at every step, so that they glide."""
        bias, spread = self.place
        return (bias + spread * np.random.default_rng(self.seed).normal(size=(DOTS, 2))).clip(0, 1)

    @cached_property
    def answers(self) -> Answers:
        """Those of the end keep their letters throughout."""
        outputs = self.algorithm(self.cloud)
        return tally(outputs, self.found.outputs[: min(self.found.list_size, 8)])


def panels(attack: Attack) -> list[Panel]:
    bias, spread = attack.place
    reach = min(0.5, 0.02 + 5 * spread)
    center = bias.clip(reach, 1 - reach)
    low, high = center - reach, center + reach
    plot = flat_plot(low, high, bias_titles(2))
    black_box.draw_walls(plot, black_box.sampled(attack.algorithm, low, high, 200)[1], low, high)
    passed = attack.found.path[: int(attack.search * (len(attack.found.path) - 1)) + 1, :2]
    x, y = np.vstack([passed, bias]).T
    plot.curve(x, y, tint(INK, 0.7))
    black_box.draw_runs(plot, attack.cloud, attack.answers, bias)
    story = f"Runs around {text.vector(bias)} give {text.counted(attack.answers.seen, 'output')}."
    title = f"{NAMES[attack.rival]}: the search for a bad bias"
    return [
        Panel("search", title, story, plot.figure(), main=True, weight=1.7),
        Panel("shares", "Runs per output", story, answer_bars(attack.answers)),
    ]


def readouts(attack: Attack) -> list[Readout]:
    size = attack.found.list_size
    return [
        Readout("list-size", "outputs needed, at least", size, "" if attack.search == 1 else "?")
    ]


def verdict(attack: Attack) -> str:
    found = attack.found
    if attack.rival == "board" and attack.board == painting.BLANK:
        return "Your board is still blank. Paint one on the Sperner page, and come back."
    if found.error >= 0.5:
        return (
            f"This algorithm is not accurate: at the bias {text.vector(found.error_bias)} it is "
            "off by 1/2. A color must not reach from one side to the other."
        )
    if attack.search < 1:
        return (
            "The search sees only outputs. It blurs the bias, moves to where three kinds of output "
            "are equally common, and sharpens. Red dots have other outputs."
        )
    shares = ", ".join(f"{share:.0%}" for share in found.probabilities[: min(found.list_size, 6)])
    said = f"At {text.vector(found.bias)}, fresh runs split {shares}."
    if found.list_size > 2:
        return f"{said} So this algorithm needs a list of at least {found.list_size}."
    if attack.delta >= 1 / 3:
        return f"{said} With δ at least 1/3, the theorem allows a list of two."
    return f"{said} This search failed, which proves nothing: try another seed."


def code(attack: Attack) -> str:
    return f"""\
import numpy as np
from replicability_core import coins

def algorithm(frequencies):  # put your own here: from shape (runs, 2) to the same
    return np.round(frequencies, 1)

print(coins.audit(algorithm, 2, tosses={TOSSES}, delta={attack.delta}, rng={attack.seed}))"""
