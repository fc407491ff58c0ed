"""Try to beat it: `coins.audit` at work on an algorithm for two coins, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, series, tint
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Panel, Readout
from replicability_app.figures import black_box
from replicability_app.figures.answers import Answers, tally
from replicability_app.figures.bars import bars
from replicability_app.figures.cells import flat_plot
from replicability_app.scenes.lower_bound.challengers import NAMES, challenger, meeting_point
from replicability_app.scenes.shared import painting
from replicability_app.scenes.shared.coin_scene import bias_titles
from replicability_core import coins, sperner

TOSSES, DOTS = 2000, 600
OTHERS = "rest"


@lru_cache(maxsize=32)
def _audit(name: str, seed: int, board: str, delta: float) -> coins.Audit:
    algorithm = challenger(name, seed, board)
    start = meeting_point(board) if name == "board" else None
    return coins.audit(algorithm, 2, tosses=TOSSES, delta=delta, start=start, rng=seed)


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
    def path(self) -> Floats:
        """Each bias that was tried, and its blur. On a board the search is told where to start, and
        the picture glides there."""
        if self.rival != "board":
            return self.found.path
        return np.vstack([np.linspace([0.5, 0.5, 0.1], self.found.path[0], 16), self.found.path])

    @property
    def accurate(self) -> bool:
        if self.rival == "board":
            return not sperner.spanning_colors(painting.decode(self.board))
        return self.found.error < 0.5

    @cached_property
    def place(self) -> tuple[Floats, float]:
        """The bias that is being tried, and the spread of the runs around it."""
        steps = np.linspace(0, 1, len(self.path))
        *bias, blur = (np.interp(self.search, steps, column) for column in self.path.T)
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

    @cached_property
    def shares(self) -> dict[str, float]:
        """By letter: those of the dots, and at the end those of the fresh runs, which decide."""
        listed = self.answers.listed
        every = self.found.probabilities if self.search == 1 else self.answers.counts / DOTS
        shares = dict(zip(self.answers.letters[:listed], every.tolist(), strict=False))
        rest = float(every[listed:].sum())
        return shares | ({OTHERS: rest} if rest >= 0.005 else {})

    @property
    def split(self) -> str:
        return ", ".join(f"{name} {text.percent(share)}" for name, share in self.shares.items())


def panels(attack: Attack) -> list[Panel]:
    bias, spread = attack.place
    reach = min(0.5, 0.02 + 5 * spread)
    center = bias.clip(reach, 1 - reach)
    low, high = center - reach, center + reach
    plot = flat_plot(low, high, bias_titles(2))
    black_box.draw_walls(plot, black_box.sampled(attack.algorithm, low, high, 200)[1], low, high)
    passed = attack.path[: int(attack.search * (len(attack.path) - 1)) + 1, :2]
    x, y = np.vstack([passed, bias]).T
    plot.curve(x, y, tint(INK, 0.7))
    black_box.draw_runs(plot, attack.cloud, attack.answers, bias)
    story, shares = f"Runs around {text.vector(bias)} split {attack.split}.", attack.shares
    colors = [ALERT if name == OTHERS else series(i) for i, name in enumerate(shares)]
    captions = list(map(text.percent, shares.values()))
    figure = bars(list(shares), colors, np.array([*shares.values()]), captions)
    title = f"{NAMES[attack.rival]}: the search for a bad bias"
    return [
        Panel("search", title, story, plot.figure(), main=True, weight=1.7),
        Panel("shares", "Share of the runs", story, figure),
    ]


def readouts(attack: Attack) -> list[Readout]:
    """A search that finds less than the theorem promises has found nothing."""
    size = attack.found.list_size
    is_found = attack.search == 1 and (size > 2 or attack.delta >= 1 / 3 or not attack.accurate)
    label = f"{text.noun(size if is_found else 0, 'output')} needed, at least"
    return [Readout("list-size", label, size, "" if is_found else "?")]


def verdict(attack: Attack) -> str:
    found = attack.found
    if attack.rival == "board" and attack.board == painting.BLANK:
        return "Your board is still blank. Paint one on the Sperner page, and come back."
    if not attack.accurate:
        return (
            "This algorithm is not accurate: a color reaches from one side to the other, so at one "
            "of them it is off by 1/2 or more."
        )
    if attack.search < 1:
        how = "sees only outputs. It blurs the bias, moves to where three kinds of output are"
        if attack.rival == "board":
            how = "goes straight to a point where colors meet, makes their outputs"
        return f"The search {how} equally common, and sharpens. Red dots have other outputs."
    said = f"At {text.vector(found.bias)}, {found.runs:,} fresh runs split {attack.split}."
    if found.list_size > 2:
        return f"{said} So this algorithm needs a list of at least {found.list_size}."
    if attack.delta >= 1 / 3:
        return f"{said} With δ at least 1/3, the theorem allows a list of two."
    return (
        f"{said} The theorem says that some bias needs three. This search missed it: try "
        "another seed, or a smaller δ."
    )


def code(attack: Attack) -> str:
    return f"""\
import numpy as np
from replicability_core import coins, sperner

def algorithm(frequencies):  # put your own here: from shape (runs, 2) to the same
    return np.round(frequencies, 1)

print(coins.audit(algorithm, 2, tosses={TOSSES}, delta={attack.delta}, rng={attack.seed}))"""
