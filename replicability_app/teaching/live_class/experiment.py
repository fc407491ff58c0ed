"""A round of the class's experiment: its truth, its tosses, and each lab's answer."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from replicability_app.drawing.marks import Floats, Ints
from replicability_app.figures.answers import Answers, distinct_rows
from replicability_app.teaching.rooms.snapshot import Counts, Roster, Round, Secret, Setup, Way
from replicability_core import CertificateRounding, ListRounding, Rounding, coins

WAYS: dict[Way, str] = {
    "raw": "Raw",
    "grid": "Grid",
    "bricks": "Bricks",
    "bits": "Drawing the certificate",
    "certificate": "Certificate",
}
CERTIFYING: tuple[Way, ...] = ("bits", "certificate")  # these have bits, and the longer tosses


def bricks(plan: Setup) -> ListRounding:
    return ListRounding(plan.d, epsilon=plan.epsilon)


def grid(plan: Setup) -> ListRounding:
    return ListRounding(plan.d, epsilon=plan.epsilon, block_size=1)


def certified(plan: Setup, certificate: int = 0) -> CertificateRounding:
    return CertificateRounding(
        plan.d, epsilon=plan.epsilon, delta=plan.delta, certificate=certificate
    )


@lru_cache(maxsize=64)
def tosses_for(plan: Setup) -> tuple[int, int]:
    """Return the tosses per coin for bricks, which the grid gets too, and for a certificate."""
    first, longer = bricks(plan), certified(plan)
    return coins.sample_size(first, delta=plan.delta), coins.sample_size(longer, delta=plan.delta)


def secret_for(plan: Setup, truth: tuple[float, ...] | None, rng: np.random.Generator) -> Secret:
    """Unless it is given, the truth is a hardest point of the bricks. Every cell has some, so it
    is drawn among them. The grid is then slid until it has one there too."""
    aside = bricks(plan).tolerance * rng.uniform(-0.25, 0.25, plan.d)
    if truth is not None:
        return Secret(np.array(truth), None, truth + aside)
    hardest = bricks(plan).hardest_point(rng.uniform(0.3, 0.7, plan.d))
    return Secret(hardest, (hardest - grid(plan).hardest_point(hardest)).round(12), hardest + aside)


def toss(
    round_: Round, labs: int, rng: np.random.Generator
) -> tuple[coins.Simulation, Counts, Counts]:
    """Return so many labs' first tosses, their counts, and the counts once they have tossed on."""
    rounding, truth = bricks(round_.plan), round_.secret.truth
    n, total = tosses_for(round_.plan)
    first = coins.simulate(rounding, truth, tosses=n, runs=labs, rng=rng)
    rest = coins.simulate(rounding, truth, tosses=total - n, runs=labs, rng=rng)
    heads, more = (np.rint(each.estimates * each.tosses).astype(np.int64) for each in (first, rest))
    every = np.ones(labs, np.int64)
    return first, Counts(n * every, heads), Counts(total * every, heads + more)


def frequencies(counts: Counts) -> Floats:
    return counts.heads / counts.tosses[:, None]


@dataclass(frozen=True)
class Cells:
    """A rounding's cells, slid."""

    rounding: Rounding
    slide: tuple[float, ...] | float = 0

    @property
    def side(self) -> float:
        return self.rounding.side

    def round(self, points: Floats) -> Floats:
        return self.rounding.round(points - self.slide) + self.slide


def cells_of(round_: Round, way: Way) -> Cells | None:
    plan, slide = round_.plan, round_.secret.slide
    if way == "grid":
        return Cells(grid(plan), 0 if slide is None else tuple(slide.tolist()))
    if way == "certificate" and round_.certificate is not None:
        return Cells(certified(plan, round_.certificate))
    return Cells(bricks(plan)) if way == "bricks" else None


@dataclass(frozen=True)
class Outcome:
    """What every lab reports in one way, removed labs included.

    Letters go by first appearance. So they tell nothing of the truth, and a letter that is held
    up stays right when another lab comes or goes.
    """

    estimates: Floats
    outputs: Floats
    letters: Ints  # places in the alphabet and the palette

    def among(self, labs: Roster) -> Answers:
        """Return the answers of the labs that have not been removed."""
        kept = ~labs.removed
        names, first, of_run = np.unique(self.letters[kept], return_index=True, return_inverse=True)
        return Answers(self.outputs[kept][first], names.tolist(), of_run)


def outcome_of(round_: Round, labs: Roster, way: Way) -> Outcome:
    estimates = frequencies(labs.longer if way in CERTIFYING else labs.first)
    cells = cells_of(round_, way)
    outputs = cells.round(estimates).clip(0, 1) if cells else estimates
    return Outcome(estimates, outputs, distinct_rows(outputs)[1])


def rehearsal(
    plan: Setup,
    way: Way,
    revealed: bool,
    labs: int,
    seed: int,
    truth: tuple[float, ...] | None = None,
) -> tuple[Round, Roster]:
    """Return a round that simulated labs have played."""
    rng = np.random.default_rng(seed)
    secret, certificate = secret_for(plan, truth, rng), int(rng.integers(2 ** certified(plan).bits))
    round_ = Round(1, plan, secret, way, certificate, seed, revealed)
    _, first, longer = toss(round_, labs, rng)
    names = [f"S{number}" for number in range(1, labs + 1)]
    return round_, Roster(names, ["simulated"] * labs, np.zeros(labs, bool), first, longer)
